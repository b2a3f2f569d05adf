"""Text in: the game and its options."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from solver.games import GAMES, SWITCHES, Rules
from solver.limits import MAX_OPTION_LENGTH, MAX_UNARY
from solver.notation.cleaning import clean, excerpt
from solver.notation.scanning import any_of
from solver.notation.vocabulary import OPERATOR_WORDS, SIGNS
from solver.operators import BUILT_IN, DIVIDE, MULTIPLY, NEGATE, Operator
from solver.phrases import Phrase, PuzzleError

# 除 is not for answers, where 3除6 may mean 6 ÷ 3.
_OPERATORS = {
    **{"x": MULTIPLY, ":": DIVIDE, "over": DIVIDE, "除": DIVIDE, "(-)": NEGATE},
    **SIGNS,
    **OPERATOR_WORDS,
    **BUILT_IN,
}
_OPERATOR = re.compile(rf"{any_of(_OPERATORS)}|\w+|[^\s,;'\"]")


def option_text(name: str, given: object) -> str:
    """An option's text, cleaned. Raises PuzzleError if it is too long."""
    text = str(given)
    if len(text) > MAX_OPTION_LENGTH:
        raise PuzzleError(
            Phrase(
                "The option {name} can be at most {limit} characters long.",
                name=name,
                limit=MAX_OPTION_LENGTH,
            )
        )
    return clean(text).lower()


def read_game(game: object) -> str:
    name = option_text("game", game)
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
        given["unary"] = _unary(option_text("unary", given["unary"]))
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
    if rules.recurring and not (rules.join and rules.decimals):
        raise PuzzleError(
            Phrase(
                "The option recurring needs joined digits with a decimal point, as in {games}.",
                games=tuple(name for name, each in GAMES.items() if each.decimals),
            )
        )
    return rules


def _operators(given: str | Operator | Iterable[str | Operator]) -> tuple[Operator, ...]:
    chosen: list[Operator] = []
    for item in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        chosen += [item] if isinstance(item, Operator) else _named(item)
    if not chosen:
        raise PuzzleError(Phrase("Give at least one operator, such as + - * /."))
    # One order, however they were listed, so that the solutions come in one order too.
    return tuple(each for each in dict.fromkeys([*BUILT_IN.values(), *chosen]) if each in chosen)


def _named(text: str) -> Iterator[Operator]:
    for word in _OPERATOR.findall(option_text("operators", text)):
        if word not in _OPERATORS:
            raise PuzzleError(
                Phrase(
                    "There is no operator “{text}”. Choose from {names}.",
                    text=excerpt(word),
                    names=" ".join(BUILT_IN),
                )
            )
        yield _OPERATORS[word]


def _unary(text: str) -> range:
    counts = re.fullmatch(r"(\d{1,9})(?:\s*(?:-|\.\.|~|to)\s*(\d{1,9}))?", text)
    uses = range(int(counts[1]), int(counts[2] or counts[1]) + 1) if counts else None
    if not uses:
        raise PuzzleError(Phrase("Write unary as a count such as 1, or a range such as 0-2."))
    if uses[-1] > MAX_UNARY:
        raise PuzzleError(
            Phrase("A solution can use at most {limit} unary operators.", limit=MAX_UNARY)
        )
    return uses
