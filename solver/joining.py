"""Numbers made by joining digits: 123, and where a game has decimals, .4 and 4.4."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from solver.games import Rules

T = TypeVar("T")


def orders(items: Sequence[T]) -> Iterator[tuple[T, ...]]:
    """Each distinct order of the items, lazily."""
    if not items:
        yield ()
    for first in dict.fromkeys(items):
        rest = list(items)
        rest.remove(first)
        for order in orders(rest):
            yield (first, *order)


def is_joined(text: str, rules: Rules) -> bool:
    """Whether the rules let digits make this number. It cannot start like 05."""
    pattern = r"(?:0|[1-9]\d*)?(?:\.\d+)?" if rules.decimals else r"[1-9]\d*"
    return rules.join and len(text) > 1 and bool(re.fullmatch(pattern, text))


def joined(digits: str, rules: Rules) -> Iterator[str]:
    """The numbers that these digits make in this order."""
    texts = [digits]
    if rules.decimals:
        texts += [f"{digits[:point]}.{digits[point:]}" for point in range(len(digits))]
    return (text for text in texts if is_joined(text, rules))


def spellings(top: int, bottom: int, length: int) -> Iterator[str]:
    """The ways to write top/bottom in exactly `length` digits."""
    for places in range(length + 1):
        scaled, rest = divmod(top * 10**places, bottom)
        if not rest and 0 <= scaled < 10**length:
            digits = str(scaled).zfill(length)
            yield f"{digits[:-places]}.{digits[-places:]}" if places else digits
