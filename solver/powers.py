"""Exact powers, roots and factorials, and their inverses. Sizes are tested before computing."""

import math
from fractions import Fraction
from itertools import count, takewhile

from solver.limits import CAP


class Factorial:
    """n × (n − stride) × (n − 2 × stride) …: n! for a stride of 1, and n!! for 2."""

    def __init__(self, stride: int) -> None:
        products = (math.prod(range(number, 0, -stride)) for number in count())
        self._values = list(takewhile(lambda value: value < CAP, products))

    def __call__(self, number: Fraction) -> int | None:
        if number.denominator != 1 or number.numerator < 0:
            return None
        if number.numerator >= len(self._values):
            raise OverflowError
        return self._values[number.numerator]

    def of_what(self, result: Fraction) -> list[int]:
        if result.denominator != 1 or result.numerator not in self._values:
            return []
        return [0, 1] if result == 1 else [self._values.index(result.numerator)]


factorial, double_factorial = Factorial(1), Factorial(2)


def power(base: Fraction, exponent: Fraction) -> Fraction | None:
    """None for 0^0 and for roots that are not rational. An odd root may be negative."""
    if not base:
        return base if exponent > 0 else None
    if exponent.denominator > 1:
        top = _root(base.numerator, exponent.denominator)
        bottom = _root(base.denominator, exponent.denominator)
        if top is None or bottom is None:
            return None
        base = Fraction(top, bottom)
    height = _height(base)
    if height == 1:
        return base ** (exponent.numerator % 2)
    if (height.bit_length() - 1) * abs(exponent.numerator) > CAP.bit_length():
        raise OverflowError
    return base**exponent.numerator


def square_root(number: Fraction) -> Fraction | None:
    return power(number, Fraction(1, 2))


def which_base(result: Fraction, exponent: Fraction) -> list[Fraction] | None:
    if not exponent:
        return None if result == 1 else []
    try:
        base = power(abs(result), 1 / exponent)
    except OverflowError:
        return []
    return [] if base is None else [base, -base]


def which_exponent(result: Fraction, base: Fraction) -> list[Fraction] | None:
    if _height(base) == 1:  # 0, 1 and −1 keep their size under any exponent
        return None if abs(result) == abs(base) else []
    exponent = _logarithm(_height(result), _height(base))
    return [] if exponent is None else [exponent, -exponent]


def _height(number: Fraction) -> int:
    return max(abs(number.numerator), number.denominator)


def _root(number: int, degree: int) -> int | None:
    """The whole root, if there is one, by Newton's method from above."""
    if number < 0:
        root = _root(-number, degree) if degree % 2 else None
        return root and -root
    if degree >= number.bit_length():
        return number if number < 2 else None
    root = 1 << -(-number.bit_length() // degree)
    while (better := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = better
    return root if root**degree == number else None


def _logarithm(number: int, base: int) -> Fraction | None:
    """The rational logarithm, if there is one: Euclid's algorithm on the exponents."""
    whole = 0
    while number % base == 0:
        number //= base
        whole += 1
    if number == 1:
        return Fraction(whole)
    rest = _logarithm(base, number) if number < base else None
    return rest and whole + 1 / rest
