"""/play, and the buttons of a practice puzzle."""

from dataclasses import replace
from secrets import randbits
from typing import Any

from discord import app_commands

from bot.commands import options, solve
from bot.commands.game import Game, Host, Interaction, context, services
from bot.commands.places import anywhere
from bot.commands.responding import ask, respond, typed
from bot.games import coaching, dealing, solving
from bot.games.daily.deals import Deals
from bot.games.dealing import Wish
from bot.games.errors import RefusedError
from bot.games.judging import judge
from bot.views import layout, verdicts
from bot.views import practice as views
from bot.views.board import Board
from bot.views.practice import Practice
from bot.views.reply import Reply
from solver import Puzzle
from solver.coach import HINTS, Hints
from solver.dealing import DEALS, none_dealt
from solver.phrases import N_


@anywhere
@app_commands.command(description=N_("Practise on a private puzzle"))
@app_commands.describe(game=N_("Which game (default: the 24 game)"))
@app_commands.choices(game=[choice for choice in options.GAME_CHOICES if choice.value in DEALS])
@options.dealing_options
async def play(interaction: Interaction, game: str = "24", **wanted: Any) -> None:
    wish = Wish.typed(game, **options.given(wanted))
    await respond(interaction, _deal(interaction, wish, wish.code))


async def deal_next(interaction: Interaction, *state: str) -> None:
    last = _read_back(interaction, state)
    await respond(interaction, _deal(interaction, last.wish, last.code, last.puzzle), "sitting")


async def open_form(interaction: Interaction, *state: str) -> None:
    await _ask(interaction, _read_back(interaction, state))


async def type_it(interaction: Interaction, board: Board) -> None:
    await _ask(interaction, views.on_board(board))


async def submit_form(interaction: Interaction, *state: str) -> None:
    await _judge(interaction, _read_back(interaction, state), typed(interaction))


async def submit_board(interaction: Interaction, board: Board, answer: str) -> None:
    await _judge(interaction, views.on_board(board), answer)


async def take_hint(interaction: Interaction, count: str, *state: str) -> None:
    await _hint(interaction, replace(_read_back(interaction, state), hints=int(count) - 1))


async def hint_on_board(interaction: Interaction, board: Board) -> None:
    await _hint(interaction, views.on_board(board))


async def show_solutions(interaction: Interaction, *state: str) -> None:
    current = _read_back(interaction, state)
    puzzle, run = current.puzzle, services(interaction).workers.run

    async def work() -> Reply:
        found = await run(interaction.user.id, puzzle.quick, solving.search, puzzle, 0)
        return views.revealed(current, found, await _advice(interaction, current))

    if not await _is_withheld(interaction, puzzle):
        await respond(interaction, work(), "sitting")


async def more_solutions(interaction: Interaction, *state: str) -> None:
    await solve.show_page(interaction, _read_back(interaction, state).puzzle, 1, "private")


async def _deal(interaction: Interaction, wish: Wish, code: str, *past: Puzzle) -> Reply:
    bot = context(interaction)
    playing = [each.puzzle for each in bot.gate.in_play(interaction.guild_id)]
    barred = await bot.services.one(Deals).barred([*playing, *past])
    job = dealing.deal, wish, barred, randbits(64), 1
    puzzles, in_time = await bot.services.workers.run(interaction.user.id, wish.quick, *job)
    if not puzzles:
        raise RefusedError(none_dealt(proved=in_time))
    return views.playing(Practice(puzzles[0], code))


async def _ask(interaction: Interaction, current: Practice) -> None:
    await ask(interaction, views.form(current, verdicts.typed_in(interaction.message)))


async def _judge(interaction: Interaction, current: Practice, text: str) -> None:
    async def work() -> Reply:
        [judged] = await judge([current.puzzle], text)
        if not (verdict := judged.verdict).correct:
            return views.wrong(current, layout.read(interaction.message), verdict, text)
        job = coaching.review, current.puzzle, verdict.expression
        return views.solved(current, verdict, await services(interaction).workers.chore(*job))

    await respond(interaction, work(), "sitting")


async def _hint(interaction: Interaction, current: Practice) -> None:
    """One more hint. After the last, they are all given again for the board as it stands."""

    async def work() -> Reply:
        hinted = replace(current, hints=min(current.hints + 1, HINTS))
        return views.playing(hinted, await _advice(interaction, current))

    if not await _is_withheld(interaction, current.puzzle):
        await respond(interaction, work(), "sitting")


async def _advice(interaction: Interaction, current: Practice) -> Hints:
    job = coaching.advise, current.puzzle, current.moves
    return await services(interaction).workers.run(interaction.user.id, current.puzzle.quick, *job)


async def _is_withheld(interaction: Interaction, puzzle: Puzzle) -> bool:
    """A puzzle from another day may have come into play since. The player is then told so."""
    if kept_back := solve.withheld(interaction, puzzle):
        await respond(interaction, lambda: kept_back[puzzle.target])
    return bool(kept_back)


def _read_back(interaction: Interaction, state: tuple[str, ...]) -> Practice:
    return views.read_back(layout.read(interaction.message), *state)


GAME = Game(
    [play],
    N_("`/play` deals a puzzle any time."),
    actions={
        "play.form": open_form,
        "play.answer": submit_form,
        "play.hint": take_hint,
        "play.solutions": show_solutions,
        "play.next": deal_next,
        "play.more": more_solutions,
    },
    hosts={views.HOST: Host(submit_board, type_it, hint_on_board)},
)
