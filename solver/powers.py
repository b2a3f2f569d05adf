"""Exact powers, roots and factorials, and their inverses. Sizes are tested before computing.

All work on (numerator, denominator) pairs, as the search does. An inverse gives a list of
candidates, or None if any value may do.
"""

import math
from itertools import count, takewhile

from solver.limits import CAP

Pair = tuple[int, int]  # in lowest terms, with a positive denominator

_CAP_BITS = CAP.bit_length()


class Factorial:
    """n × (n − stride) × (n − 2 × stride) …: n! for a stride of 1, and n!! for 2."""

    def __init__(self, stride: int) -> None:
        products = (math.prod(range(number, 0, -stride)) for number in count())
        self._values = list(takewhile(lambda value: value < CAP, products))
        self._sources: dict[Pair, list[Pair]] = {}
        for number, value in enumerate(self._values):
            self._sources.setdefault((value, 1), []).append((number, 1))

    def of(self, number: Pair) -> Pair | None:
        top, bottom = number
        if bottom != 1 or top < 0:
            return None
        if top >= len(self._values):
            raise OverflowError
        return self._values[top], 1

    def of_what(self, result: Pair) -> list[Pair]:
        return self._sources.get(result, [])


factorial, double_factorial = Factorial(1), Factorial(2)


def power(base: Pair, exponent: Pair) -> Pair | None:
    """None for 0^0 and for roots that are not rational. An odd root may be negative."""
    (top, bottom), (times, degree) = base, exponent
    if not top:
        return base if times > 0 else None
    if degree > 1:
        if (above := _root(top, degree)) is None or (below := _root(bottom, degree)) is None:
            return None
        top, bottom = above, below
    if times < 0:
        top, bottom, times = bottom if top > 0 else -bottom, abs(top), -times
    height = max(abs(top), bottom)
    if height == 1:
        return top if times % 2 else 1, 1
    if (height.bit_length() - 1) * times > _CAP_BITS:
        raise OverflowError
    return top**times, bottom**times


def square(number: Pair) -> Pair:
    return number[0] ** 2, number[1] ** 2


def square_root(number: Pair) -> Pair | None:
    return power(number, (1, 2))


def which_base(result: Pair, exponent: Pair) -> list[Pair] | None:
    times, degree = exponent
    if not times:
        return None if result == (1, 1) else []
    try:
        base = power((abs(result[0]), result[1]), (degree if times > 0 else -degree, abs(times)))
    except OverflowError:
        return []
    return [] if base is None else _either_sign(base)


def which_exponent(result: Pair, base: Pair) -> list[Pair] | None:
    height = max(abs(base[0]), base[1])
    if height == 1:  # 0, 1 and −1 keep their size under any exponent
        return None if (abs(result[0]), result[1]) == (abs(base[0]), 1) else []
    exponent = _logarithm(max(abs(result[0]), result[1]), height)
    return [] if exponent is None else _either_sign(exponent)


def _either_sign(number: Pair) -> list[Pair]:
    top, bottom = number
    return [number, (-top, bottom)] if top else [number]


def _root(number: int, degree: int) -> int | None:
    """The whole root, if there is one, by Newton's method from above."""
    if number < 0:
        root = _root(-number, degree) if degree % 2 else None
        return root and -root
    if degree >= number.bit_length():
        return number if number < 2 else None
    if degree % 2 == 0:
        root = math.isqrt(number)
        if root * root != number:
            return None
        return root if degree == 2 else _root(root, degree // 2)
    root = 1 << -(-number.bit_length() // degree)
    while (better := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = better
    return root if root**degree == number else None


def _logarithm(number: int, base: int) -> Pair | None:
    """The rational logarithm, if there is one: Euclid's algorithm on the exponents."""
    whole = 0
    while number % base == 0:
        number //= base
        whole += 1
    if number == 1:
        return whole, 1
    rest = _logarithm(base, number) if number < base else None
    return rest and (whole * rest[0] + rest[1], rest[0])
