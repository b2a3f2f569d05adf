"""The solution that a person would most likely find.

In a small hand, that is the one whose paths weigh most in the difficulty model. Elsewhere, it is
the one that costs least to think of. Costs add up, so the cheapest way to make a value is made of
cheapest parts.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce

from solver.coach import costs
from solver.coach.costs import Option, cheaper
from solver.coach.weighing import heaviest
from solver.expression import Expression
from solver.puzzle import Puzzle
from solver.search.backward import GaveUp, Search
from solver.search.deadline import Deadline
from solver.search.finder import Finder
from solver.search.pairs import Pair
from solver.search.parts import Part

PATIENCE = 4000  # questions, a few tenths of a second; after that, the best so far must do
_STRAYING = 100  # from the last step that a player was told to aim for


def is_comparable(puzzle: Puzzle) -> bool:
    """A larger puzzle has too many solutions to compare, so its first is taken."""
    return len(puzzle.numbers) <= (6 if puzzle.rules.brackets else 9)


def easiest(
    puzzle: Puzzle, deadline: Deadline, ending: Expression | None = None
) -> Expression | None:
    """It has at most one number more than it must, and if it can, the last step of `ending`."""
    finder = Finder(puzzle, deadline, puzzle.target < 0)
    if puzzle.quick and not (ending or puzzle.rules.join or puzzle.rules.subset):
        return heaviest(finder)
    if not is_comparable(puzzle):
        return finder.first(puzzle.target)
    search, target = finder.search, puzzle.target.as_integer_ratio()
    chooser = _Chooser(search)
    best: Option | None = None
    found_in = None
    with suppress(GaveUp):
        for part in finder.roots():
            if found_in and len(part.hand) > len(found_in.hand) + (len(found_in.hand) > 2):
                break
            bound = best.cost if best else math.inf
            if part.unary * costs.UNUSUAL > bound:
                continue
            search.check()
            if not found_in and search.makes(part, target):
                found_in, search.patience = part, PATIENCE
            for cost, way in chooser.options(part, target, bound) if found_in else ():
                strays = ending is not None and not same_ending(way, ending)
                best = cheaper(best, Option(cost + _STRAYING * strays, way))
    search.patience = math.inf
    return best.expression if best else found_in and finder.first(puzzle.target)


class _Chooser:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._known: dict[tuple[Part, Pair], Option] = {}

    def options(self, part: Part, value: Pair, bound: float = math.inf) -> Iterator[Option]:
        """For each last step that costs no more than `bound`, the cheapest expression."""
        search, exact = self._search, Fraction(*value)
        for digits in search.grammar.spellings(part, value):
            yield Option(costs.number_cost(digits, search.rules), Expression(exact, digits=digits))
        for step, parts, values in search.ways(part, value, search.sieve_for(part, value, None)):
            order = -1 if step.swapped else 1
            cost = costs.step_cost(step.operator, values[::order], value)
            if cost <= bound:
                operands = list(map(self._cheapest, parts, values))
                yield costs.combined(step.operator, operands[::order], exact, cost)

    def _cheapest(self, part: Part, value: Pair) -> Option:
        if (known := self._known.get((part, value))) is None:
            self._search.take_up_question()
            known = self._known[part, value] = reduce(cheaper, self.options(part, value))
        return known


def same_ending(a: Expression, b: Expression) -> bool:
    """Whether their last steps work on the same values, to the same end."""
    first, second = (sorted(operand.value for operand in each.operands) for each in (a, b))
    return a.operator is b.operator and a.value == b.value and first == second
