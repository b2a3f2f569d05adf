"""A private practice puzzle, in one message. That and its buttons hold all there is to know."""

from collections.abc import Sequence
from dataclasses import dataclass

from discord import ButtonStyle

from bot.games.practice import Wish
from bot.games.solving import Page
from bot.views import board, solutions, verdicts
from bot.views.board import Board
from bot.views.reply import Button, Form, Panel, Reply, action, lines
from bot.views.solutions import game_name, rules
from bot.views.words import _, told
from solver import Puzzle, Verdict
from solver.dealing import DIFFICULTIES
from solver.hints import HINTS
from solver.phrases import Phrase

HOST = "p"
LAMP = "💡"


@dataclass(frozen=True)
class Practice:
    puzzle: Puzzle
    level: str = ""  # a place in DIFFICULTIES, if one was asked for
    numbers: str = ""  # the range that it was dealt from, if one was asked for
    moves: str = ""

    @property
    def state(self) -> tuple[object, ...]:
        """What a button's id holds, for `read_back`."""
        puzzle = self.puzzle
        return puzzle.game, puzzle, int(puzzle.rules.whole), self.level, self.numbers

    @property
    def board(self) -> Board:
        return Board(HOST, f"{self.level},{self.numbers}", self.puzzle, self.moves)

    @property
    def wish(self) -> Wish:
        """For another like it."""
        puzzle = self.puzzle
        if puzzle.game != "24":
            return Wish(puzzle.game)
        difficulty = DIFFICULTIES[int(self.level)] if self.level else None
        target, cards = int(puzzle.target), len(puzzle.numbers)
        return Wish("24", difficulty, target, cards, puzzle.rules.whole, self.numbers or None)


def dealt_for(wish: Wish, puzzle: Puzzle) -> Practice:
    level = str(DIFFICULTIES.index(wish.difficulty)) if wish.difficulty else ""
    return Practice(puzzle, level, wish.numbers or "")


def read_back(game: str, text: str, whole: str, *rest: str) -> Practice:
    return Practice(Puzzle.parse(text, game, whole=whole == "1"), *rest)


def hosting(shown: Board) -> Practice:
    level, numbers = shown.reference.split(",")
    return Practice(shown.puzzle, level, numbers, shown.moves)


def task(puzzle: Puzzle) -> str:
    return lines(board.goal(puzzle), f"-# {rules(puzzle)}")


def playing(practice: Practice, hints: Sequence[str] = (), note: str = "") -> Reply:
    """The `hints` stay above the board, and the `note` is gone with the next tap."""
    state, panel, typing = practice.state, board.drawn(practice.board, note), []
    if panel is None:
        panel = Panel(lines(board.goal(practice.puzzle), note))
        typing.append(Button(_("Type it"), action("play.form", *state), ButtonStyle.primary))
        if len(hints) < HINTS:
            typing.append(Button(_("Hint"), action("play.hint", len(hints) + 1, *state)))
    onward = [_solutions(practice), _next(practice)]
    return Reply(lines(*hints), panel, typing, onward, f"-# {rules(practice.puzzle)}")


def hint_line(hint: Phrase) -> str:
    return f"{LAMP} {told(hint)}"


def hints_in(message: Reply) -> list[str]:
    texts = (each for each in message.blocks if isinstance(each, str))
    return next((text.splitlines() for text in texts if text.startswith(LAMP)), [])


def no_more_hints() -> str:
    return _("That was the last hint. Make a step and ask again, or press **Show solutions**.")


def form(practice: Practice, typed: str) -> Form:
    puzzle, submit = practice.puzzle, action("play.answer", *practice.state, practice.moves)
    return Form(game_name(puzzle.game), submit, task(puzzle), typed, puzzle.game)


def wrong(practice: Practice, hints: Sequence[str], verdict: Verdict, text: str) -> Reply:
    """The form opens again with the text, until the next tap."""
    return playing(practice, hints, lines(*verdicts.wrong(verdict, text).texts()))


def solved(practice: Practice, verdict: Verdict) -> Reply:
    panel = Panel(lines(board.goal(practice.puzzle), f"✅ {told(verdict.phrase)}"))
    return Reply(panel, [_next(practice, ButtonStyle.primary), _solutions(practice)])


def revealed(practice: Practice, found: Page) -> Reply:
    page = solutions.page(practice.puzzle, found, 0)
    buttons = [_next(practice, ButtonStyle.primary)]
    if found.status == "more":
        buttons.append(Button(_("More"), action("play.more", *practice.state)))
    return Reply(*(each for each in page.blocks if not isinstance(each, list)), buttons)


def none_found() -> Reply:
    text = _("I found no such hand that makes the target. Try another target or numbers.")
    return Reply(text, private=True)  # so that after Next, the last puzzle stays


def only_for_24(options: Sequence[str]) -> Reply:
    return Reply(_("Only the 24 game takes {options}.", options=tuple(f"`{o}`" for o in options)))


def _next(practice: Practice, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(_("Next"), action("play.next", *practice.state), style)


def _solutions(practice: Practice) -> Button:
    return Button(_("Show solutions"), action("play.solutions", *practice.state))
