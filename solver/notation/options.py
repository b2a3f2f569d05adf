"""Text in: the game and its options."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from solver.games import GAMES, SWITCHES, Rules
from solver.limits import MAX_UNARY
from solver.notation.cleaning import clean, excerpt
from solver.operators import (
    ADD,
    ALWAYS_READ,
    BUILT_IN,
    DIVIDE,
    MULTIPLY,
    NEGATE,
    POWER,
    SUBTRACT,
    Operator,
)
from solver.phrases import Phrase, PuzzleError

# Beside each operator's own name and symbol.
_ALSO = {
    ADD: ("plus", "加"),
    SUBTRACT: ("minus", "减", "減"),
    MULTIPLY: ("x", "times", "乘", "乘以"),
    DIVIDE: (":", "div", "divided by", "over", "除以"),
    POWER: ("**",),
}


def spellings(operators: Iterable[Operator] = ()) -> dict[str, Operator]:
    """How the built-in operators and these may be typed, after cleaning. "-" is subtraction."""
    known = {word: operator for operator, words in _ALSO.items() for word in words}
    for operator in (*reversed(ALWAYS_READ), *operators):
        known[operator.name.lower()] = operator
        if operator is not NEGATE:
            known[clean(operator.symbol).lower()] = operator
    return known


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words that fits."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def read_game(game: object) -> str:
    name = clean(str(game)).lower()
    if name not in GAMES:
        raise PuzzleError(
            Phrase(
                "There is no game “{text}”. The games are {games}.",
                text=excerpt(name),
                games=tuple(GAMES),
            )
        )
    return name


def read_rules(game: str, options: Mapping[str, Any]) -> Rules:
    given = {name: value for name, value in options.items() if value is not None}
    if not given:
        return GAMES[game]
    for name, value in given.items():
        if name not in (*SWITCHES, "operators", "unary"):
            raise PuzzleError(Phrase("There is no option “{text}”.", text=excerpt(name)))
        if name in SWITCHES and value not in (True, False):
            raise PuzzleError(Phrase("The option {name} is either true or false.", name=name))
    if "operators" in given:
        given["operators"] = _operators(given["operators"])
    if "unary" in given:
        given["unary"] = _unary(str(given["unary"]))
    rules = replace(GAMES[game], **given)
    if given.get("unary", range(1))[-1] and all(each.arity > 1 for each in rules.operators):
        raise PuzzleError(
            Phrase(
                "The option unary counts operators such as {names}. Add one to the operators.",
                names=tuple(name for name, each in BUILT_IN.items() if each.arity == 1),
            )
        )
    if rules.leading_minus and (not rules.ordered or NEGATE in rules.operators):
        raise PuzzleError(
            Phrase(
                "The option leading_minus is for numbers that keep their order, as in Komachi, "
                "and not beside the operator neg. Here, use neg alone."
            )
        )
    return rules


def _operators(given: str | Operator | Iterable[str | Operator]) -> tuple[Operator, ...]:
    chosen: list[Operator] = []
    for item in [given] if isinstance(given, str | Operator) else given:
        chosen += [item] if isinstance(item, Operator) else _named(item)
    if not chosen:
        raise PuzzleError(Phrase("Give at least one operator, such as + - * /."))
    # One order, however they were listed, so that the solutions come in one order too.
    return tuple(each for each in dict.fromkeys([*BUILT_IN.values(), *chosen]) if each in chosen)


def _named(text: str) -> Iterator[Operator]:
    # 除 is not for answers, where 3除6 may mean 6 ÷ 3.
    known = spellings(BUILT_IN.values()) | {"除": DIVIDE}
    # The comma keeps "* + *" from being cleaned as Markdown's italics.
    for word in re.findall(rf"{any_of(known)}|\w+|[^\s,;'\"]", clean(f",{text}").lower()):
        if word not in known:
            raise PuzzleError(
                Phrase(
                    "There is no operator “{text}”. Choose from {names}.",
                    text=excerpt(word),
                    names=" ".join(BUILT_IN),
                )
            )
        yield known[word]


def _unary(text: str) -> range:
    counts = re.fullmatch(r"(\d{1,9})(?:\s*(?:-|\.\.|~|to)\s*(\d{1,9}))?", clean(text))
    uses = range(int(counts[1]), int(counts[2] or counts[1]) + 1) if counts else None
    if not uses:
        raise PuzzleError(Phrase("Write unary as a count such as 1, or a range such as 0-2."))
    if uses[-1] > MAX_UNARY:
        raise PuzzleError(
            Phrase("A solution can use at most {limit} unary operators.", limit=MAX_UNARY)
        )
    return uses
