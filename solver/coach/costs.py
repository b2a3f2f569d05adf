"""What it costs a person to think of a number or a step. A solution costs the sum of its parts."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from solver.coach.chains import last_real_step
from solver.expression import Expression
from solver.games import Rules
from solver.joining import RECURS
from solver.operators import ADD, DIVIDE, DOUBLE_FACTORIAL, MULTIPLY, SUBTRACT, SUMS, Operator
from solver.search.pairs import ZERO, Pair
from solver.simplifying import effort

UNUSUAL = 7  # an operator that is not listed below
_OPERATORS = {ADD: 0, SUBTRACT: 1, MULTIPLY: 1, DIVIDE: 1.5, DOUBLE_FACTORIAL: 12}
_JOINED = 6  # 44, unless the digits stand in a row and joining them is the game
_POINT = 9  # .4, and as much again for .4̅
_REGROUPED = 0.5
_NEGATIVE = 2
_FRACTION = 4
_SIZE = 0.6  # times the log of the result
_PAST_THE_TABLES = 2.5  # times the log of how far a factor is beyond the times tables
_TABLES = 12
_CLOSE = 1e-6  # the last bit of a logarithm must not choose between equals
_NEUTRAL = {ADD: ZERO, SUBTRACT: ZERO, MULTIPLY: (1, 1), DIVIDE: (1, 1)}


class Option(NamedTuple):
    cost: float
    expression: Expression


def number_cost(digits: str, rules: Rules) -> float:
    joined = sum(map(str.isdigit, digits)) > 1 and not rules.ordered
    return joined * _JOINED + (digits.count(".") + digits.count(RECURS)) * _POINT


def step_cost(operator: Operator, operands: Sequence[Pair], result: Pair) -> float:
    top, bottom = result
    cost = _OPERATORS.get(operator, UNUSUAL)
    if result in operands and _NEUTRAL.get(operator) in operands:
        return cost / 2  # it changes nothing, so there is nothing to work out
    if operator in (MULTIPLY, DIVIDE):
        factors = operands if operator is MULTIPLY else (result, operands[1])
        beyond = (max(_plain(abs(each)), _TABLES) / _TABLES for each, _ in factors)
        cost += _PAST_THE_TABLES * sum(map(math.log, beyond))
    size = math.log(bottom + _plain(abs(top))) - math.log(bottom)
    return cost + _SIZE * size + _NEGATIVE * (top < 0) + _FRACTION * (bottom > 1)


def _grouping_cost(step: Expression) -> float:
    """For a − (b − c) or (a + b) + (c + d): people go from left to right."""
    inner = step.operands if step.operator is ADD else step.operands[1:]
    return _REGROUPED * (step.operator in SUMS and all(each.operator in SUMS for each in inner))


def cost(solution: Expression, rules: Rules) -> float:
    if solution.operator is None:
        return number_cost(solution.digits, rules)
    values = [each.value.as_integer_ratio() for each in solution.operands]
    last = step_cost(solution.operator, values, solution.value.as_integer_ratio())
    return last + _grouping_cost(solution) + sum(cost(each, rules) for each in solution.operands)


def combined(
    operator: Operator, operands: Sequence[Option], value: Fraction, cost: float
) -> Option:
    """The operands, and a last step whose `step_cost` is known."""
    paid, parts = zip(*operands, strict=True)
    last = Expression(value, operator, parts)
    return Option(cost + sum(paid) + _grouping_cost(last), last)


def cheaper(best: Option | None, rival: Option) -> Option:
    if best and math.isclose(best.cost, rival.cost, abs_tol=_CLOSE):
        return min(best, rival, key=_clumsiness)
    return best if best and best.cost < rival.cost else rival


def _clumsiness(option: Option) -> tuple[object, ...]:
    """Between equals: the simpler writing, and then the one whose last step does real work."""
    return effort(option.expression), last_real_step(option.expression) is not option.expression


def _plain(number: int) -> int:
    """A round number is as easy as a small one: 650 is 13 fifties."""
    for unit in 100, 50, 25, 10:
        if number >= max(unit, 25) and number % unit == 0:
            return max(number // unit, 10)
    return number
