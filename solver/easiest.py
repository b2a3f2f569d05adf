"""The solution that a person would most likely find: the one that costs least to think of.

A step costs what it does in the difficulty model, and more by its operator. A number that has to
be joined costs too. Costs add up, so the cheapest way to make a value is made of cheapest parts.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from solver.expression import Expression
from solver.joining import RECURS
from solver.operators import ADD, DIVIDE, MULTIPLY, SUBTRACT
from solver.puzzle import Puzzle
from solver.rating import WEIGHTS
from solver.search.backward import GaveUp, Search
from solver.search.deadline import Deadline
from solver.search.finder import Finder
from solver.search.pairs import Pair
from solver.search.parts import Part
from solver.simplifying import effort

_OPERATORS = {ADD: 0, SUBTRACT: 1, MULTIPLY: 1, DIVIDE: 2}
_UNUSUAL = 7  # any other operator
_JOINED = 6  # 44, unless the digits stand in a row and joining them is the game
_POINT = 9  # .4, and as much again for .4̅
_NEGATIVE = 2  # a step whose result is below 0
_REGROUPED = 0.5  # (a + b) + (c + d): people go from left to right
_PATIENCE = 4000  # questions, a few tenths of a second; after that, the best so far must do


class Option(NamedTuple):
    cost: float
    expression: Expression


def easiest(puzzle: Puzzle, timeout: float | None = None) -> Expression | None:
    """Of the solutions with the fewest numbers. Raises TimeoutError like `solve`."""
    finder = Finder(puzzle, Deadline(timeout), puzzle.target < 0)
    if len(puzzle.numbers) > (6 if puzzle.rules.brackets else 9):  # too many solutions to compare
        return finder.first(puzzle.target)
    search, target = finder.search, puzzle.target.as_integer_ratio()
    chooser = _Chooser(search)
    best: Option | None = None
    found_in = None
    with suppress(GaveUp):
        for part in finder.roots():
            if found_in and len(part.hand) > len(found_in.hand):
                break
            if best and part.unary * _UNUSUAL > best.cost:
                continue
            search.check()
            if not found_in and search.makes(part, target):
                found_in, search.patience = part, _PATIENCE
            for option in chooser.options(part, target) if found_in else ():
                best = _cheaper(best, option)
    search.patience = math.inf
    return best.expression if best else found_in and finder.first(puzzle.target)


class _Chooser:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._known: dict[tuple[Part, Pair], Option] = {}

    def options(self, part: Part, value: Pair) -> Iterator[Option]:
        """For each last step that makes the value, the cheapest expression."""
        search, exact = self._search, Fraction(*value)
        for digits in search.grammar.spellings(part, value):
            joined = sum(map(str.isdigit, digits)) > 1 and not search.rules.ordered
            marks = digits.count(".") + digits.count(RECURS)
            yield Option(joined * _JOINED + marks * _POINT, Expression(exact, digits=digits))
        for step, parts, values in search.ways(part, value, search.sieve_for(part, value, None)):
            costs, operands = zip(*map(self._cheapest, parts, values), strict=True)
            last = Expression(exact, step.operator, operands[::-1] if step.swapped else operands)
            yield Option(sum(costs) + _step_cost(last), last)

    def _cheapest(self, part: Part, value: Pair) -> Option:
        if (part, value) not in self._known:
            self._search.take_up_question()
            self._known[part, value] = reduce(_cheaper, self.options(part, value))
        return self._known[part, value]


def _step_cost(step: Expression) -> float:
    assert step.operator
    top, bottom = step.value.as_integer_ratio()
    regrouped = step.operator is ADD and all(each.operator is ADD for each in step.operands)
    return (
        _OPERATORS.get(step.operator, _UNUSUAL)
        + _NEGATIVE * (top < 0)
        + _REGROUPED * regrouped
        + WEIGHTS.size * (math.log(bottom + abs(top)) - math.log(bottom))
        + WEIGHTS.fractions * (bottom > 1)
        + WEIGHTS.ones * any(each.value == 1 for each in step.operands)
    )


def _cheaper(best: Option | None, rival: Option) -> Option:
    """The last bit of a logarithm must not choose between equals: the simpler writing does."""
    if best and math.isclose(best.cost, rival.cost, abs_tol=1e-6):
        return min(best, rival, key=lambda option: effort(option.expression))
    return best if best and best.cost < rival.cost else rival
