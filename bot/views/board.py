"""The tap board as one block of a private message, and its buttons' ids.

An id holds the whole board, so a tap needs nothing else. The game that hosts the board puts what
it likes above and below it, and names its handlers in its `hosts`.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from discord import ButtonStyle

from bot.games.board import (
    START_OVER,
    SUBMIT,
    UNDO,
    Key,
    Position,
    has_board,
    most_moves,
    position_after,
)
from bot.views.reply import LONGEST_ACTION, SEPARATOR, Button, Panel, Reply, action, lines, spaced
from bot.views.words import _, told
from solver import Puzzle
from solver.front_end import GAMES, SWITCHES, Rules, number, read_rules

TAP = "tap"
HINT, TYPE_IT = "?", '"'  # moves that the host answers
KEYS_A_ROW = 4  # more would wrap on a phone
HAND_ROOM = 14  # characters; a phone would break a longer hand in two
ITS_SHARE = 28  # of a message's 40; the rest are the host's


@dataclass(frozen=True)
class Board:
    host: str  # a key of its game's `hosts`
    reference: str  # tells the host which of its puzzles this is; short, and without |
    puzzle: Puzzle
    moves: str = ""
    hint: bool = True  # whether it has a Hint button
    submit: bool = False  # whether a number that misses the target can be handed in


def drawn(board: Board, note: str = "") -> Panel | None:
    """None if the puzzle is typed only. The `note` stands under the steps until the next tap."""
    return (
        panel(board, position_after(board.puzzle, board.moves, board.submit), note)
        if fits(board)
        else None
    )


def fits(board: Board) -> bool:
    """Whether the puzzle has a board, and every position of it is within Discord's limits."""
    if not has_board(board.puzzle):
        return False
    rows = _rows(board, position_after(board.puzzle, ""))
    longest_id = len(_id_start(board)) + most_moves(board.puzzle) + 1
    components = 2 + len(rows) + sum(map(len, rows))
    return longest_id <= LONGEST_ACTION and components <= ITS_SHARE


def panel(board: Board, position: Position, note: str = "") -> Panel:
    remark = f"⚠️ {told(position.remark)}" if position.remark else ""
    working = position.working
    if not position.moves:
        working += (f"-# {_how_to_tap(board)}",)
    return Panel(lines(goal(board.puzzle), *working, remark, note), *_rows(board, position))


def goal(puzzle: Puzzle) -> str:
    numbers = spaced(list(map(number, puzzle.numbers)))
    target = number(puzzle.target)
    if len(numbers) > HAND_ROOM:
        return _("Make **{target}** from\n**{numbers}**", target=target, numbers=numbers)
    return _("Make **{target}** from **{numbers}**", target=target, numbers=numbers)


def redrawn(message: Reply, board: Board, position: Position) -> Reply | None:
    """The message with the board in that position. None if it no longer shows this board."""
    start, blocks = _id_start(board), message.blocks
    for place, block in enumerate(blocks):
        if isinstance(block, Panel) and any(i.startswith(start) for i in Reply(block).actions()):
            return Reply(*blocks[:place], panel(board, position), *blocks[place + 1 :])
    return None


def shown_in(message: Reply) -> Board | None:
    """The board of a message, as it stands, for a button or a form that is not part of it."""
    ids = (each.split(SEPARATOR) for each in message.actions())
    state = next((state for name, *state in ids if name == TAP), None)
    shown = state and read_back(*state)
    return replace(shown, moves=shown.moves[:-1]) if shown else None


def moves_in(message: Reply) -> str:
    return shown.moves if (shown := shown_in(message)) else ""


def read_back(host: str, reference: str, rules: str, numbers: str, has: str, moves: str) -> Board:
    """The board of a button's id. Its last move is the button's own."""
    *hand, target = map(Fraction, numbers.split())
    puzzle = Puzzle(tuple(hand), target, _read_rules(rules), rules.partition(",")[0])
    return Board(host, reference, puzzle, moves, HINT in has, SUBMIT in has)


def _id_start(board: Board) -> str:
    puzzle, has = board.puzzle, HINT * board.hint + SUBMIT * board.submit
    numbers = spaced([*puzzle.numbers, puzzle.target])
    return action(TAP, board.host, board.reference, _rules_id(puzzle), numbers, has, "")


def _rules_id(puzzle: Puzzle) -> str:
    """The game, and what differs from its rules: operators, unary, and the switches by place."""
    options = puzzle.options
    flipped = "".join(str(place) for place, name in enumerate(SWITCHES) if name in options)
    parts = puzzle.game, options.get("operators", ""), options.get("unary", ""), flipped
    return ",".join(map(str, parts)).rstrip(",")


@lru_cache(maxsize=256)
def _read_rules(text: str) -> Rules:
    game, operators, unary, flipped, *_rest = [*text.split(","), "", "", ""]
    names = [SWITCHES[int(place)] for place in flipped]
    switches = {name: not getattr(GAMES[game], name) for name in names}
    return read_rules(game, {"operators": operators or None, "unary": unary or None, **switches})


def _how_to_tap(board: Board) -> str:
    if board.puzzle.rules.join:
        return _("Tap a gap to put a sign in it, and again to change the sign.")
    if board.submit:
        return _("Tap a number, a sign, a number. **Submit** seals the selected number.")
    return _("Tap a number, a sign, a number.")


def _rows(board: Board, position: Position) -> list[list[Button]]:
    start = _id_start(board) + position.moves

    def rows(keys: Sequence[Key], chosen: ButtonStyle) -> Iterator[list[Button]]:
        """As few as will do, and even: six keys stand three and three."""
        size = math.ceil(len(keys) / math.ceil(len(keys) / KEYS_A_ROW)) if keys else 1
        for first in range(0, len(keys), size):
            yield [
                Button(key.label, start + key.move, chosen if key.chosen else ButtonStyle.secondary)
                for key in keys[first : first + size]
            ]

    controls = [Button(_("Undo"), start + UNDO), Button(_("Start over"), start + START_OVER)]
    if board.hint:
        controls.append(Button(_("Hint"), start + HINT))
    controls.append(Button(_("Type it"), start + TYPE_IT))
    if board.submit:
        controls.append(Button(_("Submit"), start + SUBMIT, ButtonStyle.success))
    number_style = ButtonStyle.success if board.puzzle.rules.join else ButtonStyle.primary
    return [
        *rows(position.numbers, number_style),
        *rows(position.operators, ButtonStyle.success),
        controls,
    ]
