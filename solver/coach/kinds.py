"""The ideas: what a person notices about a solution. The first that fits is the solution's."""

from collections.abc import Callable
from dataclasses import dataclass

from solver.coach import chains, clues, sentences
from solver.coach.glosses import is_trick
from solver.coach.outlines import Outline
from solver.operators import BUILT_IN, DIVIDE, MULTIPLY, PRODUCTS, SUMS
from solver.phrases import Phrase


@dataclass(frozen=True)
class Idea:
    name: str  # buttons and stored games hold it, so it must never change
    title: Phrase
    fits: Callable[[Outline], object]
    sentence: Callable[[Outline], Phrase]
    clue: Callable[[Outline], Phrase] = clues.ending  # the first hint
    covers_all: bool = False  # its sentence also accounts for what changes nothing


def _has_no_idea(seen: Outline) -> bool:
    operators = {step.operator for step in chains.steps(seen.solution)}
    return not (operators and seen.solution.value) or not operators <= {*BUILT_IN.values()}


def _is_sum(seen: Outline) -> bool:
    return all(step.operator in SUMS for step in chains.steps(seen.core))


def _is_pair(seen: Outline) -> bool:
    return seen.uses_all and len(seen.spare) == 2 and seen.spare[0] == seen.spare[1] > 1


def _has_spare(seen: Outline) -> bool:
    """One spare 1 is no idea, unless it keeps a plain sum from being just that."""
    return seen.uses_all and len(seen.spare) > (not _is_sum(seen))


def _needs_fraction(seen: Outline) -> bool:
    """2 ÷ 6 × 9 does not: the same chain can be worked in whole numbers."""
    return seen.core.value.denominator == 1 and any(
        part.operator and part.value.denominator > 1
        for step in chains.steps(seen.core)
        for part, _ in chains.terms(step, SUMS if step.operator in SUMS else PRODUCTS)
    )


def _keeps_a_factor(seen: Outline) -> bool:
    """Whether just one of the numbers is a factor of the target as it stands."""
    if seen.last.operator is not MULTIPLY:
        return False
    plain = (
        part for part, under in chains.terms(seen.core, PRODUCTS) if not (under or part.operator)
    )
    return sum(seen.core.value % each.value == 0 for each in plain) == 1


def _is_two_products(seen: Outline) -> bool:
    return seen.last.operator in SUMS and all(e.operator in PRODUCTS for e in seen.last.operands)


_STEPS = Idea("steps", Phrase("Step by step"), _has_no_idea, sentences.steps, covers_all=True)
_IDEAS = (
    _STEPS,
    Idea(
        "join",
        Phrase("The big numbers first"),
        lambda seen: seen.in_a_row and seen.joined,
        sentences.join,
        covers_all=True,
    ),
    Idea(
        "signs",
        Phrase("Leave the signs for last"),
        lambda seen: (
            any(e.value < 0 for e in (seen.solution, *chains.numbers(seen.solution)))
            and seen.core.value > 0
        ),
        sentences.signs,
        covers_all=True,
    ),
    Idea(
        "cancel",
        Phrase("A pair cancels"),
        _is_pair,
        sentences.cancel,
        clues.cancel,
        covers_all=True,
    ),
    Idea(
        "spare", Phrase("Spare numbers"), _has_spare, sentences.spare, clues.spare, covers_all=True
    ),
    Idea(
        "backwards",
        Phrase("Work backwards"),
        lambda seen: is_trick(seen.core),
        sentences.backwards,
    ),
    Idea(
        "blocks",
        Phrase("Build a handy number"),
        lambda seen: seen.blocks,
        sentences.blocks,
    ),
    Idea(
        "fraction",
        Phrase("Through a fraction"),
        _needs_fraction,
        sentences.fraction,
        clues.fraction,
    ),
    Idea("sum", Phrase("Just add and subtract"), _is_sum, sentences.plain_sum, clues.plain_sum),
    Idea(
        "before",
        Phrase("Adjust before multiplying"),
        lambda seen: seen.adjusted,
        sentences.before,
        clues.before,
    ),
    Idea("keep", Phrase("Keep a factor"), _keeps_a_factor, sentences.factors),
    Idea(
        "factors",
        Phrase("Two factors"),
        lambda seen: seen.last.operator is MULTIPLY,
        sentences.factors,
    ),
    Idea(
        "divide",
        Phrase("Go over, then divide"),
        lambda seen: seen.last.operator is DIVIDE,
        sentences.divide,
    ),
    Idea(
        "products",
        Phrase("Two products"),
        _is_two_products,
        sentences.adjust,
    ),
    Idea(
        "adjust",
        Phrase("Get near, then adjust"),
        lambda seen: seen.last.operator in SUMS,
        sentences.adjust,
    ),
)

IDEAS = {idea.name: idea.title for idea in _IDEAS}
# Those that explain some hand of the 24 game, of four cards from 1 to 13.
FOUR_CARD_IDEAS = (
    "keep",
    "factors",
    "adjust",
    "products",
    "sum",
    "divide",
    "cancel",
    "spare",
    "fraction",
)


def idea_of(seen: Outline) -> Idea:
    return next((idea for idea in _IDEAS if idea.fits(seen)), _STEPS)
