"""The puzzle options that /solve and /check share."""

from discord.app_commands import Choice

from bot.commands.responding import Interaction
from bot.views.solutions import GAME_NAMES
from solver import Puzzle
from solver.games import GAMES, SWITCHES
from solver.phrases import N_

GAME_CHOICES = [Choice(name=GAME_NAMES.get(game, game), value=game) for game in GAMES]
DESCRIPTIONS = {
    "game": N_("Whose rules to start from (default: the 24 game)"),
    "target": N_("The number to make, if it is not in the puzzle"),
    "operators": N_("Any of + - * / ^ square sqrt ! neg"),
    "unary": N_("How often square, sqrt, ! and neg are used: exactly (1) or a range (0-2)"),
    "subset": N_("Numbers may be left out"),
    "whole": N_("Every step must be a whole number, and not negative"),
    "ordered": N_("The numbers keep their order"),
    "join": N_("Digits may be joined, as in 123"),
    "brackets": N_("Brackets are allowed"),
    "leading_minus": N_("In Komachi, the first number may have a minus sign"),
    "private": N_("Show the reply only to you"),
}
OPERATOR_SETS = ("+ - * /", "+ -", "+ - *", "+ - * / ^", "+ - * / square", "+ - * / ^ sqrt ! neg")
UNARY_COUNTS = ("0", "1", "2", "0-1", "0-2", "0-4")
LONGEST_CHOICE = 100


def given(interaction: Interaction) -> dict[str, object]:
    names = ("game", "target", "operators", "unary", *SWITCHES)
    return {name: value for name, value in interaction.namespace if name in names}


def read_puzzle(interaction: Interaction, text: str) -> Puzzle:
    options = given(interaction)
    return Puzzle.parse(text, str(options.pop("game", "24")), **options)


async def operator_sets(interaction: Interaction, current: str) -> list[Choice[str]]:
    return suggest(current, OPERATOR_SETS)


async def unary_counts(interaction: Interaction, current: str) -> list[Choice[str]]:
    return suggest(current, UNARY_COUNTS)


def suggest(current: str, usual: tuple[str, ...]) -> list[Choice[str]]:
    """What has been typed comes first, or pressing Enter would swap it for a suggestion."""
    texts = dict.fromkeys((current.strip(), *usual))
    return [Choice(name=text, value=text) for text in texts if 0 < len(text) <= LONGEST_CHOICE]
