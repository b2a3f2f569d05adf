"""The options of a puzzle and those of a deal, each defined once for all commands."""

from collections.abc import Callable, Mapping
from inspect import Parameter, signature
from typing import Any

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands.game import Interaction
from bot.views.hands import LEVELS
from bot.views.solutions import GAME_NAMES
from solver.dealing import DIFFICULTIES, OPTIONS
from solver.front_end import (
    GAMES,
    MAX_ANSWER_LENGTH,
    MAX_OPTION_LENGTH,
    MAX_PUZZLE_LENGTH,
    SWITCHES,
)
from solver.phrases import N_

AnswerText = Range[str, None, MAX_ANSWER_LENGTH]
PuzzleText = Range[str, None, MAX_PUZZLE_LENGTH]
OptionText = Range[str, None, MAX_OPTION_LENGTH]

GAME_CHOICES = [Choice(name=GAME_NAMES.get(game, game), value=game) for game in GAMES]
PRIVATE = N_("Show the reply only to you")
DESCRIPTIONS = {
    "game": N_("Whose rules to start from (default: the 24 game)"),
    "target": N_("The number to make, if it is not in the puzzle"),
    "operators": N_("All that may be used, out of + - * / ^ square sqrt ! !! neg"),
    "unary": N_("How often square, sqrt, !, !! and neg are used: exactly (1) or a range (0-2)"),
    "subset": N_("Numbers may be left out"),
    "whole": N_("Every step must be a whole number, and not negative"),
    "ordered": N_("The numbers keep their order"),
    "join": N_("Digits may be joined, as in 123"),
    "brackets": N_("Brackets are allowed"),
    "leading_minus": N_("In Komachi, the first number may have a minus sign"),
    "recurring": N_("In four fours and the year game, a last decimal may recur: .4... is 4/9"),
}
OPERATOR_SETS = ("+ - * /", "+ -", "+ - *", "+ - * / ^", "+ - * / square", "+ - * / ^ sqrt ! neg")
UNARY_COUNTS = ("0", "1", "2", "0-1", "0-2", "0-4")
LONGEST_CHOICE = 100


def puzzle_options(callback: Callable[..., object]) -> Any:
    """Gives a command the options of a puzzle, which it takes as keywords."""
    kinds = dict.fromkeys(DESCRIPTIONS, OptionText) | dict.fromkeys(SWITCHES, bool) | {"game": str}
    _add(callback, kinds, DESCRIPTIONS)
    app_commands.choices(game=GAME_CHOICES)(callback)
    return app_commands.autocomplete(operators=_operator_sets, unary=_unary_counts)(callback)


def dealing_options(callback: Callable[..., object]) -> Any:
    """The same for the options of a deal, which `Wish.typed` reads."""
    kinds = {
        "difficulty": str,
        "target": Range[int, 0, 9999],
        "cards": Range[int, 3, 6],
        "whole": bool,
        "numbers": OptionText,
        "operators": OptionText,
        "large": Range[int, 0, 4],
    }
    _add(callback, kinds, OPTIONS | {"target": N_("Another number to make")})
    levels = [Choice(name=name, value=key) for name, key in zip(LEVELS, DIFFICULTIES, strict=True)]
    app_commands.choices(difficulty=levels)(callback)
    return app_commands.autocomplete(operators=_operator_sets)(callback)


def _add(callback: Callable[..., object], kinds: Mapping[str, Any], texts: dict[str, str]) -> None:
    """In place of its `**` parameter, and before its keyword-only ones."""
    added = [
        Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=kind)
        for name, kind in kinds.items()
    ]
    own = [p for p in signature(callback).parameters.values() if p.kind is not p.VAR_KEYWORD]
    ordered = sorted([*own, *added], key=lambda each: each.kind)
    vars(callback)["__signature__"] = signature(callback).replace(parameters=ordered)
    app_commands.describe(**texts)(callback)


def given(rules: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in rules.items() if value is not None}


def suggest(current: str, usual: tuple[str, ...]) -> list[Choice[str]]:
    """What has been typed comes first, or pressing Enter would swap it for a suggestion."""
    texts = dict.fromkeys((current.strip(), *usual))
    return [Choice(name=text, value=text) for text in texts if 0 < len(text) <= LONGEST_CHOICE]


async def _operator_sets(interaction: Interaction, current: str) -> list[Choice[str]]:
    return suggest(current, OPERATOR_SETS)


async def _unary_counts(interaction: Interaction, current: str) -> list[Choice[str]]:
    return suggest(current, UNARY_COUNTS)
