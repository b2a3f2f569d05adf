"""The solution that a person would most likely find: the one that costs least to think of.

Costs add up, so the cheapest way to make a value is made of cheapest parts.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from solver.coach import costs
from solver.coach.chains import last_real_step
from solver.expression import Expression
from solver.operators import ADD, SUMS
from solver.puzzle import Puzzle
from solver.search.backward import GaveUp, Search
from solver.search.deadline import Deadline
from solver.search.finder import Finder
from solver.search.pairs import Pair
from solver.search.parts import Part
from solver.simplifying import effort

PATIENCE = 4000  # questions, a few tenths of a second; after that, the best so far must do
_CLOSE = 1e-6  # the last bit of a logarithm must not choose between equals
_REGROUPED = 0.5  # a − (b − c): people go from left to right
_NAMED = 100  # off the cost of the last step that a player was told to aim for


class Option(NamedTuple):
    cost: float
    expression: Expression


def easiest(
    puzzle: Puzzle, deadline: Deadline, ending: Expression | None = None
) -> Expression | None:
    """It has at most one number more than it must, and if it can, the last step of `ending`."""
    finder = Finder(puzzle, deadline, puzzle.target < 0)
    if len(puzzle.numbers) > (6 if puzzle.rules.brackets else 9):  # too many solutions to compare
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
                named = ending is not None and same_ending(way, ending)
                best = _cheaper(best, Option(cost - _NAMED * named, way))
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
                paid, operands = zip(*map(self._cheapest, parts, values), strict=True)
                last = Expression(exact, step.operator, operands[::order])
                yield Option(cost + sum(paid) + _REGROUPED * _is_regrouped(last), last)

    def _cheapest(self, part: Part, value: Pair) -> Option:
        if (known := self._known.get((part, value))) is None:
            self._search.take_up_question()
            known = self._known[part, value] = reduce(_cheaper, self.options(part, value))
        return known


def _is_regrouped(step: Expression) -> bool:
    inner = step.operands if step.operator is ADD else step.operands[1:]
    return step.operator in SUMS and all(each.operator in SUMS for each in inner)


def same_ending(a: Expression, b: Expression) -> bool:
    """Whether their last steps work on the same values, to the same end."""
    first, second = (sorted(operand.value for operand in each.operands) for each in (a, b))
    return a.operator is b.operator and a.value == b.value and first == second


def _cheaper(best: Option | None, rival: Option) -> Option:
    if best and math.isclose(best.cost, rival.cost, abs_tol=_CLOSE):
        return min(best, rival, key=_clumsiness)
    return best if best and best.cost < rival.cost else rival


def _clumsiness(option: Option) -> tuple[object, ...]:
    """Between equals: the simpler writing, and then the one whose last step does real work."""
    return effort(option.expression), last_real_step(option.expression) is not option.expression
