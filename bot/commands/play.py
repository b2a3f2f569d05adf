"""/play, and the buttons of a practice puzzle."""

import asyncio
from collections.abc import Callable, Coroutine
from secrets import randbits
from typing import Any

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands import options, solve
from bot.commands.game import Game, Host, Interaction, context, services
from bot.commands.places import anywhere
from bot.commands.responding import ask, respond, typed
from bot.games import practice, solving
from bot.games.board import position_after
from bot.games.daily.deals import Deals
from bot.games.practice import Wish
from bot.views import layout, verdicts
from bot.views import practice as views
from bot.views.board import Board
from bot.views.hands import LEVELS
from bot.views.practice import Practice
from bot.views.reply import Reply, lines
from solver import Puzzle, check
from solver.dealing import DEALS, DIFFICULTIES
from solver.hints import HINTS
from solver.phrases import N_


@anywhere
@app_commands.command(description=N_("Practise on a private puzzle"))
@app_commands.describe(
    game=N_("Which game (default: the 24 game)"),
    difficulty=N_("In the 24 game: how hard (default: any)"),
    target=N_("In the 24 game: another number to make"),
    cards=N_("In the 24 game: four cards or five"),
    whole=N_("In the 24 game: whole numbers only, with no fractions or negative steps"),
    numbers=N_("In the 24 game: the numbers to deal from, such as 1..9 (default: 1..13)"),
)
@app_commands.choices(
    game=[choice for choice in options.GAME_CHOICES if choice.value in DEALS],
    difficulty=[Choice(name=n, value=v) for n, v in zip(LEVELS, DIFFICULTIES, strict=False)],
)
async def play(
    interaction: Interaction,
    game: str = "24",
    difficulty: str | None = None,
    target: Range[int, 0, 9999] | None = None,
    cards: Range[int, 4, 5] | None = None,
    whole: bool | None = None,
    numbers: options.OptionText | None = None,
) -> None:
    if game != "24" and (unused := [name for name, _ in interaction.namespace if name != "game"]):
        return await respond(interaction, lambda: views.only_for_24(unused))
    wish = Wish(game, difficulty, target, cards, whole, numbers and practice.card_range(numbers))
    return await respond(interaction, _deal(interaction, wish))


async def deal_next(interaction: Interaction, *state: str) -> None:
    last = views.read_back(*state)
    await respond(interaction, _deal(interaction, last.wish, last), "sitting")


async def open_form(interaction: Interaction, *state: str) -> None:
    await _ask(interaction, views.read_back(*state))


async def type_it(interaction: Interaction, board: Board) -> None:
    await _ask(interaction, views.hosting(board))


async def submit_form(interaction: Interaction, *state: str) -> None:
    await _judge(interaction, views.read_back(*state), typed(interaction))


async def submit_board(interaction: Interaction, board: Board, answer: str) -> None:
    await _judge(interaction, views.hosting(board), answer)


async def take_hint(interaction: Interaction, count: str, *state: str) -> None:
    await _hint(interaction, views.read_back(*state), int(count))


async def hint_on_board(interaction: Interaction, board: Board) -> None:
    await _hint(interaction, views.hosting(board), len(_hints_shown(interaction)) + 1)


async def show_solutions(interaction: Interaction, *state: str) -> None:
    current, workers = views.read_back(*state), services(interaction).workers

    async def work() -> Reply:
        return views.revealed(
            current,
            await workers.run(
                interaction.user.id, current.puzzle.quick, solving.search, current.puzzle, 0
            ),
        )

    await _help(interaction, current.puzzle, work)


async def more_solutions(interaction: Interaction, *state: str) -> None:
    await solve.show_page(interaction, views.read_back(*state).puzzle, 1, "private")


async def _deal(interaction: Interaction, wish: Wish, last: Practice | None = None) -> Reply:
    bot, user_id = context(interaction), interaction.user.id
    reserved, seed = await bot.services.one(Deals).reserved_cards(), randbits(64)
    if last:
        reserved = {*reserved, tuple(map(int, last.puzzle.numbers))}
    run = bot.services.workers.run
    if dealt := await run(user_id, wish.quick, practice.deal, wish, reserved, seed, 1):
        return views.playing(views.dealt_for(wish, dealt[0]))
    return views.none_found()


async def _ask(interaction: Interaction, current: Practice) -> None:
    await ask(interaction, views.form(current, verdicts.typed_in(interaction.message)))


async def _judge(interaction: Interaction, current: Practice, text: str) -> None:
    async def work() -> Reply:
        verdict = await asyncio.to_thread(check, current.puzzle, text)
        if verdict.correct:
            return views.solved(current, verdict)
        return views.wrong(current, _hints_shown(interaction), verdict, text)

    await respond(interaction, work(), "sitting")


async def _hint(interaction: Interaction, current: Practice, count: int) -> None:
    """The ladder's first `count` hints or, once the board has steps, what to make of those."""
    puzzle, user_id = current.puzzle, interaction.user.id
    run = services(interaction).workers.run

    async def from_the_ladder() -> Reply:
        ladder = await run(user_id, puzzle.quick, practice.ladder, puzzle)
        hints = list(map(views.hint_line, ladder[:count]))
        return views.playing(current, hints, views.no_more_hints() if count > HINTS else "")

    async def about_the_steps() -> Reply:
        advice = await run(user_id, puzzle.quick, practice.advice, puzzle, current.moves)
        note = views.hint_line(advice.outlook)
        asked_before = note in lines(*layout.read(interaction.message).texts())
        if asked_before and advice.next_step:
            note = lines(note, views.hint_line(advice.next_step))
        return views.playing(current, _hints_shown(interaction), note)

    begun = current.moves and position_after(puzzle, current.moves).begun
    await _help(interaction, puzzle, about_the_steps if begun else from_the_ladder)


async def _help(
    interaction: Interaction, puzzle: Puzzle, work: Callable[[], Coroutine[Any, Any, Reply]]
) -> None:
    """A puzzle from another day may have come into play since."""
    if kept_back := solve.withheld(interaction, puzzle):
        return await respond(interaction, lambda: kept_back[puzzle.target])
    return await respond(interaction, work(), "sitting")


def _hints_shown(interaction: Interaction) -> list[str]:
    return views.hints_in(layout.read(interaction.message))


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
