"""A private practice puzzle. The ids of its buttons hold all there is to know about it."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.games.practice import Wish
from bot.views.reply import Button, Form, Reply, Upload, action, lines, spaced
from bot.views.solutions import game_name, rules
from bot.views.verdicts import answer_button
from bot.views.words import _, told
from solver import Puzzle
from solver.checking.verdicts import Verdict
from solver.phrases import Phrase

HINTS = 3


def task(puzzle: Puzzle) -> str:
    goal = _(
        "Make **{target}** from **{numbers}**", target=puzzle.target, numbers=spaced(puzzle.numbers)
    )
    return lines(goal, f"-# {rules(puzzle)}")


def dealt(
    puzzle: Puzzle, level: int | None, hints: Sequence[Phrase] = (), cards: Upload | None = None
) -> Reply:
    state = state_of(puzzle, level)
    buttons = [answer_button(action("play.form", *state))]
    if len(hints) < HINTS:
        buttons.append(Button(_("Hint"), action("play.hint", len(hints) + 1, *state)))
    buttons += [_solutions(state), Button(_("Next"), action("play.next", *state))]
    text = lines(task(puzzle), *(f"💡 {told(hint)}" for hint in hints))
    return Reply(text, cards, buttons)


def form(puzzle: Puzzle, level: int | None, typed: str) -> Form:
    submit = action("play.answer", *state_of(puzzle, level))
    return Form(game_name(puzzle.game), submit, task(puzzle), typed, puzzle.game)


def solved(verdict: Verdict, puzzle: Puzzle, level: int | None) -> Reply:
    state = state_of(puzzle, level)
    next_one = Button(_("Next"), action("play.next", *state), ButtonStyle.primary)
    return Reply(f"✅ {told(verdict.phrase)}", [next_one, _solutions(state)])


def none_found() -> Reply:
    return Reply(_("I found no hand that makes that target. Try a smaller one."))


def only_for_24(options: Sequence[str]) -> Reply:
    return Reply(_("Only the 24 game takes {options}.", options=tuple(f"`{o}`" for o in options)))


def state_of(puzzle: Puzzle, level: int | None) -> tuple[object, ...]:
    return puzzle.game, puzzle, int(puzzle.rules.whole), "" if level is None else level


def read_back(game: str, text: str, whole: str, level: str) -> tuple[Puzzle, Wish]:
    """The puzzle of `state_of`, and the wish for another like it."""
    puzzle = Puzzle.parse(text, game, whole=whole == "1")
    size, target = len(puzzle.numbers), int(puzzle.target)
    return puzzle, Wish(game, int(level) if level else None, target, size, puzzle.rules.whole)


def _solutions(state: tuple[object, ...]) -> Button:
    return Button(_("Show solutions"), action("play.solutions", *state))
