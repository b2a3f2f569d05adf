"""Why steps that add up are still not an answer, in terms of what the player typed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from solver.checking.faults import cards_used, form_fault, numbers_fault
from solver.checking.matching import Matcher, last_first
from solver.checking.steps import Step, explains, numbers_in
from solver.expression import Expression
from solver.limits import MAX_NUMBERS
from solver.notation import printing
from solver.phrases import Phrase
from solver.puzzle import Puzzle


def final_step(steps: Sequence[Step], puzzle: Puzzle) -> int:
    """The last step that no other one works with, since steps may come in any order."""
    last = len(steps) - 1
    if not last or steps[last].value == puzzle.target:
        return last
    written = [{each.value for each in numbers_in(step.forms[0])} for step in steps]
    feeding: set[Fraction] = set()
    for index in range(last, -1, -1):
        step, earlier = steps[index], steps[:index]
        is_card = puzzle.has_card(step.value)
        if not (
            step.value in feeding
            or (not is_card and any(step.value in each for each in written[:index]))
            or any(_explains_part(step, each.forms[0]) for each in earlier[-4:])
        ):
            return index
        feeding |= written[index]
    return last


def _explains_part(step: Step, form: Expression) -> bool:
    return any(each.operator and explains(step, each) for each in form.operands)


def pieces(matcher: Matcher, final: int) -> list[Expression]:
    """The likeliest reading, and then whatever other steps are not joined to it."""
    cards = list(matcher.hand)
    main, unused = matcher.likeliest(final, (1 << len(matcher.steps)) - 1, cards)
    found = [main]
    for index in islice(last_first(unused), MAX_NUMBERS):
        if unused >> index & 1 and not explains(matcher.steps[index], main):
            piece, unused = matcher.likeliest(index, unused, cards)
            found.append(piece)
    return found


def unfinished(
    found: list[Expression], steps: Sequence[Step], puzzle: Puzzle
) -> tuple[Phrase | None, bool]:
    """What to say of pieces that are not yet one whole answer, and whether all is well so far."""
    rules = replace(puzzle.rules, subset=True, unary=range(puzzle.rules.unary.stop))
    so_far = replace(puzzle, rules=rules)
    off_target = [each for each in found if each.value != puzzle.target]
    is_afterthought = found[0] in off_target and off_target != found
    if numbers_fault(found[0], so_far) and not is_afterthought:
        return None, False
    used = Counter(card for each in found for card in cards_used(each, so_far))
    hand = Counter(puzzle.numbers)
    if off_target == found and steps[-1].has_result and used <= hand:
        left = [*map(printing.result, found[::-1]), *map(printing.number, (hand - used).elements())]
        if len(left) > 1 and not any(
            numbers_fault(e, so_far) or form_fault(e, so_far) for e in found
        ):
            return Phrase("Right so far. That leaves {numbers}.", numbers=tuple(left)), True
    if len(found) > 1:
        loose = (off_target or found[1:])[0]
        step = printing.step(loose) if loose.operator else str(loose)
        return Phrase("{step} is not joined to the rest.", step=step), False
    return None, False
