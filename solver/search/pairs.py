"""Arithmetic on (numerator, denominator) pairs, several times faster than on Fractions."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from solver.operators import ADD, DIVIDE, MULTIPLY, SUBTRACT, OnPairs, Operator
from solver.powers import Pair as Pair

ZERO: Pair = (0, 1)
Shortcut = Callable[[Pair, Pair], Pair]
Candidates = Callable[..., list[Pair] | None]


def add(a: Pair, b: Pair) -> Pair:
    top, bottom = a[0] * b[1] + b[0] * a[1], a[1] * b[1]
    if bottom == 1:
        return top, 1
    common = gcd(top, bottom)
    return top // common, bottom // common


def subtract(a: Pair, b: Pair) -> Pair:
    top, bottom = a[0] * b[1] - b[0] * a[1], a[1] * b[1]
    if bottom == 1:
        return top, 1
    common = gcd(top, bottom)
    return top // common, bottom // common


def multiply(a: Pair, b: Pair) -> Pair:
    top, bottom = a[0] * b[0], a[1] * b[1]
    if bottom == 1:
        return top, 1
    common = gcd(top, bottom)
    return top // common, bottom // common


def divide(a: Pair, b: Pair) -> Pair:
    """The divisor must not be 0."""
    top, bottom = a[0] * b[1], a[1] * b[0]
    common = gcd(top, bottom) if bottom > 0 else -gcd(top, bottom)
    return top // common, bottom // common


def sums(a: Pair, b: Pair) -> list[Pair]:
    """a + b, a − b and b − a, for little more than the price of one."""
    left, right, bottom = a[0] * b[1], b[0] * a[1], a[1] * b[1]
    if bottom == 1:
        return [(left + right, 1), (left - right, 1), (right - left, 1)]
    plus, minus = gcd(left + right, bottom), gcd(left - right, bottom)
    gap, below = (left - right) // minus, bottom // minus
    return [((left + right) // plus, bottom // plus), (gap, below), (-gap, below)]


def products(a: Pair, b: Pair) -> list[Pair]:
    """a × b, a ÷ b and b ÷ a, as far as they exist."""
    top, bottom, left, right = a[0] * b[0], a[1] * b[1], a[0] * b[1], b[0] * a[1]
    if not top:
        return [ZERO]
    times, over = gcd(top, bottom), gcd(left, right)
    left, right = left // over, right // over
    if top < 0:
        left, right = abs(left), abs(right)
        return [(top // times, bottom // times), (-left, right), (-right, left)]
    if left < 0:
        left, right = -left, -right
    return [(top // times, bottom // times), (left, right), (right, left)]


def everything(a: Pair, b: Pair) -> list[Pair]:
    return sums(a, b) + products(a, b)


def wholes(a: Pair, b: Pair) -> list[Pair]:
    """Of `everything`, at least what is whole and not negative."""
    x, y = a[0], b[0]
    if x < y:
        x, y = y, x
    if y <= 0 or a[1] != 1 or b[1] != 1:
        return everything(a, b)
    if x % y:
        return [(x + y, 1), (x - y, 1), (x * y, 1)]
    return [(x + y, 1), (x - y, 1), (x * y, 1), (x // y, 1)]


# For each basic operator: its function, and the inverses that find its left and its right operand.
# While neither the result nor the known operand is 0, each inverse gives the one exact answer.
_FAST: dict[Operator, tuple[Callable[[Pair, Pair], Pair | None], tuple[Shortcut, ...]]] = {
    ADD: (add, (subtract, subtract)),
    SUBTRACT: (subtract, (add, lambda result, a: subtract(a, result))),
    MULTIPLY: (multiply, (divide, divide)),
    DIVIDE: (lambda a, b: divide(a, b) if b[0] else None, (multiply, lambda r, a: divide(a, r))),
}


class Step(NamedTuple):
    """An operator at work on pairs. If `swapped`, it takes its two operands the other way round."""

    operator: Operator
    swapped: bool
    apply: Callable[..., Pair | None]
    shortcuts: tuple[Shortcut, ...]
    # For each operand: given the result and the others, what it could be. None is "anything".
    candidates: tuple[Candidates, ...]


def step_for(operator: Operator, swapped: bool = False) -> Step:
    apply, shortcuts = _FAST.get(operator) or (_function(operator), ())
    candidates = tuple(_inverse(operator, place) for place in range(operator.arity))
    if swapped:
        return Step(operator, True, lambda a, b: apply(b, a), shortcuts[::-1], candidates[::-1])
    return Step(operator, False, apply, shortcuts, candidates)


def _function(operator: Operator) -> Callable[..., Pair | None]:
    def by_fractions(*operands: Pair) -> Pair:
        return operator.apply(*[Fraction(*each) for each in operands]).as_integer_ratio()

    function = operator.function.raw if isinstance(operator.function, OnPairs) else by_fractions

    def apply(*operands: Pair) -> Pair | None:
        try:
            return function(*operands)
        except ArithmeticError:
            return None

    return apply


def _inverse(operator: Operator, place: int) -> Candidates:
    if not operator.inverses:
        return lambda *_: None
    inverse = operator.inverses[place]

    def by_fractions(*values: Pair) -> list[Pair] | None:
        try:
            found = inverse(*[Fraction(*each) for each in values])
        except (ArithmeticError, ValueError):
            return None
        if found is None:
            return None
        numbers = found if isinstance(found, Sequence) else [found]
        return list(dict.fromkeys(operator.exact(each).as_integer_ratio() for each in numbers))

    return inverse.raw if isinstance(inverse, OnPairs) else by_fractions
