"""A private practice puzzle, in one message. Its buttons hold all there is to know."""

from dataclasses import dataclass, replace

from discord import ButtonStyle

from bot.games.coaching import Review
from bot.games.dealing import Wish
from bot.games.hands import assemble
from bot.games.solving import Page
from bot.views import board, coach, rating, solutions, verdicts
from bot.views.board import Board
from bot.views.reply import Button, Form, Panel, Reply, action, lines
from bot.views.solutions import game_name, rules
from bot.views.words import _, told
from solver import Puzzle, Verdict
from solver.coach import HINTS, IDEAS, Hints

HOST = "p"
PLAIN = "r"  # the code of /play with no options. While a hand is rated, the rating follows it.


@dataclass(frozen=True)
class Practice:
    puzzle: Puzzle
    code: str = ""  # of the wish that it was dealt for, or PLAIN
    moves: str = ""
    hints: int = 0  # taken so far

    @property
    def is_plain(self) -> bool:
        return self.code.startswith(PLAIN)

    @property
    def rating(self) -> int | None:
        """The player's, if it is at stake."""
        return int(self.code[1:]) if self.is_plain and self.code != PLAIN else None

    @property
    def finished(self) -> "Practice":
        """With nothing at stake, so that its buttons cannot lose a hand that was solved."""
        return replace(self, code=PLAIN) if self.is_plain else self

    @property
    def state(self) -> tuple[object, ...]:
        """What a button's id holds, for `read_back`. The board has the rest."""
        puzzle = self.puzzle
        return puzzle.game, puzzle, int(puzzle.rules.whole), self.code

    @property
    def board(self) -> Board:
        return Board(HOST, f"{self.code};{self.hints}", self.puzzle, self.moves)

    @property
    def wish(self) -> Wish:
        """For another like it. Older ids leave the 24 game's options to the puzzle."""
        puzzle, wish = self.puzzle, _wish(self.puzzle.game, self.code)
        if puzzle.game != "24":
            return wish
        target, cards = int(puzzle.target), len(puzzle.numbers)
        return replace(wish, target=target, cards=cards, whole=puzzle.rules.whole)


def read_back(message: Reply, game: str, text: str, whole: str, *rest: str) -> Practice:
    """From the id of one of the message's buttons. Older ids have the code in two parts."""
    code = ",".join(rest[:2])
    operators = _wish(game, code).operators
    numbers, target = text.replace("−", "-").split(" = ")
    puzzle = assemble(
        numbers.split(), target, game, {"whole": whole == "1", "operators": operators}
    )
    shown = board.shown_in(message)
    return on_board(shown) if shown and shown.puzzle == puzzle else Practice(puzzle, code)


def _wish(game: str, code: str) -> Wish:
    return Wish() if code.startswith(PLAIN) else Wish.from_code(game, code)


def on_board(shown: Board) -> Practice:
    code, _, hints = shown.reference.partition(";")
    return Practice(shown.puzzle, code, shown.moves, int(hints or 0))


def statement(puzzle: Puzzle) -> str:
    return lines(board.goal(puzzle), f"-# {rules(puzzle)}")


def playing(practice: Practice, hints: Hints | None = None, note: str = "") -> Reply:
    """The hints that were taken stay above the board, and the `note` is gone with the next tap."""
    note = note or (coach.on_course(hints) if hints else "")
    state, panel, typing = practice.state, board.drawn(practice.board, note), []
    if panel is None:
        panel = Panel(lines(board.goal(practice.puzzle), note))
        typing.append(Button(_("Type it"), action("play.form", *state), ButtonStyle.primary))
        if practice.hints < HINTS:
            typing.append(Button(_("Hint"), action("play.hint", practice.hints + 1, *state)))
    taken = coach.ladder(hints, practice.hints) if hints else None
    onward = [_solutions(practice), _next(practice)]
    return Reply(_heading(practice), taken, panel, typing, onward, f"-# {rules(practice.puzzle)}")


def _heading(practice: Practice) -> str:
    if practice.rating:
        return rating.at_stake(practice.rating)
    idea = practice.wish.idea
    return _("🧠 Practising **{idea}**", idea=told(IDEAS[idea])) if idea else ""


def form(practice: Practice, typed: str) -> Form:
    puzzle, submit = practice.puzzle, action("play.answer", *practice.state)
    return Form(game_name(puzzle.game), submit, statement(puzzle), typed, puzzle.game)


def wrong(practice: Practice, shown: Reply, verdict: Verdict, text: str) -> Reply:
    """The message as it was `shown`, with the verdict. The form opens again with the text."""
    note = lines(*verdicts.wrong(verdict, text).texts())
    panel = board.drawn(practice.board, note) or Panel(lines(board.goal(practice.puzzle), note))
    if not any(isinstance(each, Panel) for each in shown.blocks):  # the first release had none
        return playing(practice, note=note)
    return Reply(*(panel if isinstance(each, Panel) else each for each in shown.blocks))


def solved(practice: Practice, verdict: Verdict, review: Review | None, counted: str) -> Reply:
    text = lines(board.goal(practice.puzzle), f"✅ {told(verdict.phrase)}", coach.review(review))
    return Reply(Panel(text), counted, [_next(practice, ButtonStyle.primary), _solutions(practice)])


def revealed(practice: Practice, found: Page, hints: Hints, counted: str) -> Reply:
    page = solutions.page(practice.puzzle, replace(found, explanation=None), 0)
    buttons = [_next(practice, ButtonStyle.primary)]
    if found.status == "more":
        buttons.append(Button(_("More"), action("play.more", *practice.state)))
    listed = (each for each in page.blocks if not isinstance(each, list))
    return Reply(coach.lesson(hints), *listed, counted, buttons)


def _next(practice: Practice, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(_("Next"), action("play.next", *practice.state), style)


def _solutions(practice: Practice) -> Button:
    return Button(_("Show solutions"), action("play.solutions", *practice.state))
