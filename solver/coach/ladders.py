"""Three hints about what is left of one solution, each telling more than the last."""

from collections.abc import Sequence

from solver.coach import chains, clues, sentences
from solver.coach.boards import Sign, signs_in
from solver.coach.glosses import is_trick, legend, together, unsolved, with_meaning
from solver.coach.kinds import idea_of
from solver.coach.outlines import Outline
from solver.expression import Expression
from solver.notation import printing
from solver.phrases import Phrase
from solver.puzzle import Puzzle

HINTS = 3  # the length of a ladder
_SIGNS_TOLD = 2  # by one hint
Ladder = tuple[Phrase, Phrase, Phrase]


def for_steps(rest: Expression, puzzle: Puzzle, cards: int, begun: bool) -> Ladder:
    """Its idea, its last step, and the step to make next. The board has so many `cards`."""
    seen, steps = Outline(rest, puzzle.rules), chains.steps(rest)
    if not steps:
        return (
            Phrase("No step is needed."),
            Phrase("Look at how the digits can be joined.")
            if seen.joined
            else Phrase("The target is already there."),
            together(sentences.steps(seen), legend([rest])),
        )
    used = sorted(each.value for each in chains.numbers(rest))
    only = None
    if len(used) < cards and not seen.joined:
        only = Phrase("It needs only {numbers}.", numbers=tuple(map(printing.number, used)))
    if len(steps) == 1:
        return (
            together(Phrase("One step is enough."), sentences.joins(seen)),
            together(clues.last_sign(rest), only),
            together(_next([rest], begun), legend(rest.parts())),
        )
    real = chains.last_real_step(rest)
    untold = [step for step in steps if step is not rest and step is not real] or steps[:1]
    real = rest if real is untold[0] else real
    # One step is always left for the third hint, and if it can be, one that does something.
    tricks = [step for step in untold if is_trick(step)][: len(untold) - 1]
    news = min(untold, key=lambda step: (step in tricks, chains.last_real_step(step) is not step))
    shown = [*(each for each in seen.joined if each.digits.startswith(".")), *tricks]
    uses = Phrase("It uses {tricks}.", tricks=tuple(dict.fromkeys(map(with_meaning, shown))))
    return (
        together(sentences.joins(seen), uses if shown else idea_of(seen).clue(seen), only),
        together(_last_step(rest, real), legend([real], shown)),
        together(_next(chains.steps(news), begun), legend(news.parts(), [*shown, real])),
    )


def _next(steps: Sequence[Expression], begun: bool) -> Phrase:
    told: Phrase | str = printing.step(steps[0])
    for step in steps[1:]:
        told = Phrase("{step}, then {next}", step=told, next=printing.step(step))
    return Phrase("Try {step}.", step=told) if begun else Phrase("Start with {step}.", step=told)


def _last_step(rest: Expression, real: Expression) -> Phrase:
    if real is rest or not real.operator:
        return Phrase("The last step is {step}.", step=unsolved(rest))
    return Phrase(
        "Make {target} as {real}. The last step is then {step}.",
        target=printing.number(rest.value),
        real=unsolved(real),
        step=unsolved(rest),
    )


def for_signs(solution: Expression, puzzle: Puzzle, placed: Sequence[Sign]) -> Ladder:
    """Its biggest number, all that is joined, and how it begins, up to the next signs to place."""
    numbers, joined = chains.numbers(solution), Outline(solution, puzzle.rules).joined
    # The text is numbers and signs in turn, and a leading minus is part of its first word.
    words, signs = str(solution).split(), signs_in(solution)
    if joined:
        biggest = max(each.value for each in joined)
        first = Phrase("Place the big numbers first. The biggest is {number}.", number=biggest)
        second = Phrase("Join {numbers}, and no other digits.", numbers=tuple(map(str, joined)))
    else:
        first = Phrase("Join no digits: every gap gets a sign.")
        second = Phrase("It ends … {end}", end=" ".join(words[-2:]))
    missing = [count for count, sign in enumerate(signs) if sign not in placed][:_SIGNS_TOLD]
    shown = 2 * (missing[-1] + len(numbers) - len(signs)) + 1 if missing else len(words)
    if shown >= len(words):
        return first, second, Phrase("It is {solution}.", solution=str(solution))
    return first, second, Phrase("It begins {start} …", start=" ".join(words[:shown]))
