"""Why steps that add up are still not an answer, in terms of what the player typed."""

from collections import Counter
from dataclasses import replace

from solver.checking.faults import cards_used, form_fault, numbers_fault
from solver.checking.matching import Matcher, last_first
from solver.expression import Expression
from solver.limits import MAX_NUMBERS
from solver.notation import printing
from solver.phrases import Phrase
from solver.puzzle import Puzzle


def pieces(matcher: Matcher) -> tuple[int, list[Expression]]:
    """The final step; its likeliest reading, and the other steps that do more than explain it.

    Steps may come in any order, so the final one is the last that draws on the most numbers.
    """
    everything, tried = (1 << len(matcher.steps)) - 1, []
    for index in list(last_first(everything))[:MAX_NUMBERS]:
        main, unused = matcher.likeliest(index, everything, cards := list(matcher.hand))
        tried.append((_count_numbers(main), index, main, unused, cards))
        if tried[-1][0] >= (len(matcher.hand) or MAX_NUMBERS):
            break
    _, final, main, unused, cards = max(tried)
    found, results = [main], {part.value for part in main.parts() if part.operator}
    for index in list(last_first(unused & matcher.working))[:MAX_NUMBERS]:
        if unused >> index & 1:
            piece, unused = matcher.likeliest(index, unused, left := cards.copy())
            if piece.value not in results or len(cards) - len(left) >= _count_numbers(piece):
                found.append(piece)
                cards = left
    return final, found


def _count_numbers(expression: Expression) -> int:
    return sum(not part.operator for part in expression.parts())


def so_far(found: list[Expression], puzzle: Puzzle) -> Phrase | None:
    """The numbers that are left, if the pieces keep the rules and there is more to do."""
    rules = replace(puzzle.rules, subset=True, unary=range(puzzle.rules.unary.stop))
    lenient = replace(puzzle, rules=rules)
    used = Counter(card for each in found for card in cards_used(each, lenient))
    hand = Counter(puzzle.numbers)
    left = [*map(printing.result, found[::-1]), *map(printing.number, (hand - used).elements())]
    if len(left) == 1 or not used <= hand or any(each.value == puzzle.target for each in found):
        return None
    if any(numbers_fault(each, lenient) or form_fault(each, lenient) for each in found):
        return None
    return Phrase("Right so far. That leaves {numbers}.", numbers=tuple(left))


def loose_end(found: list[Expression], puzzle: Puzzle) -> Phrase | None:
    """A step that is not joined to the rest, unless the rest has a wrong number anyway."""
    lenient = replace(puzzle, rules=replace(puzzle.rules, subset=True))
    if len(found) == 1 or numbers_fault(found[0], lenient):
        return None
    loose = next((each for each in found if each.value != puzzle.target), found[1])
    step = printing.step(loose) if loose.operator else str(loose)
    return Phrase("{step} is not joined to the rest.", step=step)
