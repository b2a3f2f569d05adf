"""/race, the buttons of a race, and its racers' answers."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands import options, router
from bot.commands.game import Answerable, Game, Host, Interaction, context, services
from bot.commands.places import in_servers, moderates, must_write, postable_channel
from bot.commands.responding import ask, fail, guild_id, respond, typed
from bot.crowd import budgets
from bot.delivery.gate import InPlay
from bot.delivery.race_posts import RacePosts
from bot.games.dealing import Wish
from bot.games.errors import RefusedError
from bot.games.judging import Judged
from bot.games.race import rules, timeline
from bot.games.race.service import RaceOverError, Races
from bot.services import Services
from bot.store.database import StoreError
from bot.store.races import Race
from bot.views import layout, racer, verdicts
from bot.views import race as views
from bot.views.board import Board
from bot.views.reply import Reply
from bot.views.words import speaking, translated
from solver import Verdict, check
from solver.phrases import N_, Phrase

LATE_ROUNDS = 5  # of a server, to which a right answer is still called right


@in_servers
@app_commands.command(description=N_("Start a match that anyone in this channel can join"))
@app_commands.describe(
    game=N_("Which game (default: the 24 game)"),
    rounds=N_("How many rounds (default: 5)"),
    seconds=N_("The time for each round (default: 60, and 90 in Countdown)"),
    large=N_("In Countdown: how many of the six tiles are large (default: 1)"),
    numbers=N_("In the 24 game: the numbers to deal from, such as 1..9 (default: 1..13)"),
)
@app_commands.choices(game=[each for each in options.GAME_CHOICES if each.value in rules.FORMATS])
async def race(
    interaction: Interaction,
    game: str = "24",
    rounds: Range[int, 1, 10] = 5,
    seconds: Range[int, 15, 300] | None = None,
    large: Range[int, 0, 4] | None = None,
    numbers: options.OptionText | None = None,
) -> None:
    if large is not None and game != "countdown":
        return await respond(interaction, views.only_for_countdown)
    settings = rounds, seconds or rules.FORMATS[game].seconds, 1 if large is None else large
    return await _start(
        interaction, game, *settings, numbers and Wish.typed(game, numbers=numbers).numbers
    )


async def rematch(
    interaction: Interaction, game: str, rounds: str, seconds: str, large: str, *more: str
) -> None:
    numbers = more[0] if more else None
    await _start(interaction, game, int(rounds), int(seconds), int(large), numbers)


async def stop(interaction: Interaction, race_id: str) -> None:
    running, user_id = _running(interaction, race_id), interaction.user.id
    if not (moderates(interaction) or user_id == running.starter_id):
        raise RefusedError(Phrase("Only the race's starter or a moderator can stop it."))

    async def work() -> Reply:
        await _races(interaction).stop(running)
        return views.stopped(user_id)

    await respond(interaction, work(), "public")


async def open_board(interaction: Interaction, race_id: str, number: str) -> None:
    """If that round has yet to start, the reply turns into its board when it does."""
    bot, guild_id, wanted = context(interaction), interaction.guild_id, int(number)

    def next_round(running: Race) -> int:
        playing = timeline.takes_answers(running, running.number, bot.services.clock())
        return max(wanted, running.number + (not playing))

    async def work() -> Reply:
        running = _running(interaction, race_id)
        if (upcoming := next_round(running)) == running.number:
            best = await _races(interaction).join(running, interaction.user.id, interaction.id)
            return racer.playing(running, best)
        if not timeline.has_more_rounds(running):
            raise RaceOverError
        bot.scheduler[RacePosts].on_next_round(running, interaction.user.id, show_board)
        return racer.waiting(running, upcoming)

    async def show_board() -> None:
        try:
            async with replying:
                with speaking(interaction.locale):
                    reply = await bot.gate.for_asker(await _unless_over(work), guild_id)
                await interaction.edit_original_response(**layout.to_edit(reply))
        except discord.NotFound:
            pass  # they have dismissed the message
        except Exception as error:
            await fail(interaction, error)

    replying = asyncio.Lock()  # so that the board cannot overtake the note that it will come
    async with replying:
        await respond(interaction, _unless_over(work), "sitting")


async def open_form(interaction: Interaction, race_id: str, number: str, moves: str = "") -> None:
    running = _running(interaction, race_id)
    if timeline.takes_answers(running, int(number), interaction.created_at):
        await ask(interaction, racer.form(running, moves, verdicts.typed_in(interaction.message)))
    else:
        await respond(interaction, lambda: racer.round_over(running, int(number)), "sitting")


async def type_it(interaction: Interaction, board: Board) -> None:
    race_id, number = racer.round_of(board)
    await open_form(interaction, race_id, number, board.moves)


async def submit_form(interaction: Interaction, race_id: str, number: str, moves: str = "") -> None:
    await _submit(interaction, race_id, number, typed(interaction), moves)


async def submit_board(interaction: Interaction, board: Board, answer: str) -> None:
    race_id, number = racer.round_of(board)
    await _submit(interaction, race_id, number, answer, board.moves)


async def _open(interaction: Interaction) -> list[Answerable]:
    async def hand_in(running: Race, judged: Judged) -> Reply:
        entry = running, running.number, judged.verdict, judged.text
        return await _unless_over(_enter, interaction, *entry)

    return [
        Answerable(rules.puzzle_of(each), partial(hand_in, each), rules.is_sealed(each))
        for each in _races(interaction).in_server(interaction.guild_id)
        if timeline.takes_answers(each, each.number, interaction.created_at)
    ]


async def _just_closed(interaction: Interaction) -> list[Answerable]:
    rounds = _races(interaction).rounds_in(interaction.guild_id)[:LATE_ROUNDS]
    return [router.late(rules.puzzle_of(each)) for each in rounds]


def _in_play(services: Services, guild_id: int | None) -> list[InPlay]:
    why = N_("Only you can see this, because it could give away a puzzle being raced here.")
    return [InPlay(each, why, views.withheld) for each in services.one(Races).puzzles(guild_id)]


async def _stats(interaction: Interaction, user_id: int) -> Reply | None:
    wins = await _races(interaction).wins(interaction.guild_id or 0, user_id)
    return views.wins(wins) if wins else None


async def _start(
    interaction: Interaction, game: str, rounds: int, seconds: int, large: int, numbers: str | None
) -> None:
    bot = context(interaction)
    ids = interaction.channel_id or 0, guild_id(interaction), interaction.id, interaction.user.id
    wanted = Race(*ids, game, rounds, seconds, large, bot.services.clock(), numbers=numbers or None)

    async def work() -> Reply:
        await postable_channel(interaction)
        must_write(interaction)
        await _races(interaction).admit(
            wanted, [each.puzzle for each in bot.gate.in_play(wanted.guild_id)]
        )
        bot.budgets.charge(budgets.RACES, wanted.guild_id)
        return views.opening(await _races(interaction).start(wanted))

    await respond(interaction, work(), "public")
    # Without its id, the opening merely keeps its buttons after the end.
    with suppress(discord.HTTPException, OSError, StoreError, RaceOverError):
        await _races(interaction).note_opening(wanted, (await interaction.original_response()).id)


async def _submit(
    interaction: Interaction, race_id: str, number: str, text: str, moves: str
) -> None:
    async def work() -> Reply:
        running = _running(interaction, race_id)
        verdict = await asyncio.to_thread(check, rules.puzzle_of(running), text)
        return await _enter(interaction, running, int(number), verdict, text, moves)

    await respond(interaction, _unless_over(work), "sitting")


async def _enter(
    interaction: Interaction, seen: Race, number: int, verdict: Verdict, text: str, moves: str = ""
) -> Reply:
    races, user_id = _races(interaction), interaction.user.id
    result = await races.enter(seen, number, user_id, interaction.id, verdict)
    return racer.feedback(result, verdict, text, moves)


async def _unless_over(work: Callable[..., Awaitable[Reply]], *arguments: object) -> Reply:
    """So that the end of the race takes the place of a racer's board."""
    try:
        return await work(*arguments)
    except RaceOverError as over:
        return Reply(translated(over.phrase))


def _running(interaction: Interaction, race_id: str) -> Race:
    if running := _races(interaction).find(interaction.guild_id, int(race_id)):
        return running
    raise RaceOverError


def _races(interaction: Interaction) -> Races:
    return services(interaction).one(Races)


GAME = Game(
    [race],
    N_("`/race` starts a live match."),
    actions={
        "race.board": open_board,
        "race.form": open_form,
        "race.answer": submit_form,
        "race.stop": stop,
        "race.again": rematch,
    },
    hosts={racer.HOST: Host(submit_board, type_it)},
    stats=_stats,
    posts=RacePosts,
    in_play=_in_play,
    open=_open,
    just_closed=_just_closed,
)
