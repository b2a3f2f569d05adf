"""What the buttons of /solve know: the rules from their ids, and the rest from their own message.

A large puzzle is too long for an id. Both formats are on posted messages, and must stay readable.
"""

import re

import discord

from bot.games.hands import assemble
from bot.views import layout
from bot.views.errors import UnknownActionError
from bot.views.reply import spaced
from solver import Puzzle
from solver.front_end import number

# The order of the flags in an id. A new switch goes at the end.
_FLAGS = ("subset", "whole", "ordered", "join", "brackets", "leading_minus", "recurring")


def rules_id(puzzle: Puzzle) -> tuple[object, ...]:
    operators = " ".join(each.name for each in puzzle.rules.operators)
    flags = "".join(str(int(getattr(puzzle.rules, name))) for name in _FLAGS)
    return puzzle.game, operators, puzzle.options.get("unary", ""), flags


def heading(puzzle: Puzzle, targets: range | None = None) -> str:
    if targets is None:
        return f"### {puzzle}"
    ends = f"{targets[0]}..{targets[-1]}".replace("-", "−")
    return f"### {spaced(list(map(number, puzzle.numbers)))} = {ends}"


def numbered(place: int, solution: str) -> str:
    return f"**{place}.** {solution}"


def read_back(
    message: discord.Message | None, game: str, operators: str, unary: str, flags: str, *_key: str
) -> tuple[Puzzle, range | None]:
    first_line = _text(message).splitlines()[0].removeprefix("### ").replace("−", "-")
    numbers, target = first_line.split(" = ")
    first, _, last = target.partition("..")
    switches = {name: flag == "1" for name, flag in zip(_FLAGS, flags, strict=False)}
    options = {"operators": operators, "unary": unary or None, **switches}
    puzzle = assemble(numbers.split(), first, game, options)
    low, high = sorted((int(first), int(last))) if last else (0, -1)
    return puzzle, range(low, high + 1) or None


def solutions_in(message: discord.Message | None) -> list[str]:
    return re.findall(r"^\*\*\d+\.\*\* (.+)$", _text(message), re.MULTILINE)


def _text(message: discord.Message | None) -> str:
    if not (texts := layout.read(message).texts()):  # a moderator has removed an old one's embed
        raise UnknownActionError
    return "\n".join(texts)
