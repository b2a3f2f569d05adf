"""Numbers made by joining digits: 123, and where a game has decimals, .4, 4.4 and .4̅."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

from solver.games import Rules

T = TypeVar("T")

RECURS = "\N{COMBINING OVERLINE}"  # after the last digit of a recurring decimal: .4̅ is 4/9


def orders(items: Sequence[T]) -> Iterator[tuple[T, ...]]:
    """Each distinct order of the items, lazily."""
    if not items:
        yield ()
    for first in dict.fromkeys(items):
        rest = list(items)
        rest.remove(first)
        for order in orders(rest):
            yield (first, *order)


def digits_of(text: str) -> str:
    """The digits that a joined number uses up: "44" for 4.4̅."""
    return text.replace(".", "").removesuffix(RECURS)


def value_of(text: str) -> Fraction:
    """The value of a written number, such as 123, .4 or 4.4̅."""
    if not text.endswith(RECURS):
        return Fraction(text)
    text = text.removesuffix(RECURS)
    places = len(text.partition(".")[2])
    return Fraction(text) + Fraction(int(text[-1]), 9 * 10**places)


def is_joined(text: str, rules: Rules) -> bool:
    """Whether the rules let digits make this number. It cannot start like 05."""
    bar = f"{RECURS}?" if rules.recurring else ""
    pattern = rf"(?:0|[1-9]\d*)?(?:\.\d+{bar})?" if rules.decimals else r"[1-9]\d*"
    return rules.join and len(text) > 1 and bool(re.fullmatch(pattern, text))


def joined(digits: str, rules: Rules) -> Iterator[str]:
    """The numbers that these digits make in this order."""
    texts = [digits]
    if rules.decimals:
        texts += [f"{digits[:point]}.{digits[point:]}" for point in range(len(digits))]
    if rules.recurring:
        texts += [text + RECURS for text in texts[1:]]
    return (text for text in texts if is_joined(text, rules))


def spellings(top: int, bottom: int, length: int, recurring: bool) -> Iterator[str]:
    """The ways to write top/bottom in exactly `length` digits."""
    for places in range(length + 1):
        scaled, rest = divmod(top * 10**places, bottom)
        if not rest and 0 <= scaled < 10**length:
            yield _pointed(scaled, length, places)
    for places in range(1, length + 1) if recurring else ():
        # With the point moved to just before it, a recurring digit d is worth d/9.
        ninths, rest = divmod(9 * top * 10 ** (places - 1), bottom)
        for last in () if rest else range(ninths % 9, 10, 9):  # 1.0̅ is also 0.9̅
            scaled = (ninths - last) // 9 * 10 + last
            if 0 <= scaled < 10**length:
                yield _pointed(scaled, length, places) + RECURS


def _pointed(scaled: int, length: int, places: int) -> str:
    digits = str(scaled).zfill(length)
    return f"{digits[:-places]}.{digits[-places:]}" if places else digits
