"""The daily, a server's or a personal one: /daily, its buttons, and how it plugs in."""

import asyncio
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from bot.commands import router, setup, zones
from bot.commands.game import Answerable, Game, Host, Interaction, Ranking, context, services
from bot.commands.places import anywhere, must_write
from bot.commands.responding import PATIENCE, ask, guild_id, respond, typed
from bot.delivery.daily_posts import DailyPosts
from bot.delivery.gate import InPlay
from bot.games.daily import personal, playing, recap, reminders, standings
from bot.games.daily.scoring import Period
from bot.games.daily.service import Daily, NoRoundError
from bot.games.judging import Judged
from bot.services import Services
from bot.store.database import StoreError
from bot.store.records import PERSONAL, Round
from bot.times.zones import zone_name
from bot.views import daily as views
from bot.views import layout, verdicts
from bot.views import reminders as reminder_views
from bot.views import standings as standings_views
from bot.views.board import Board, moves_in
from bot.views.pictures import picture
from bot.views.recap import in_full
from bot.views.reply import Reply
from bot.views.words import escaped
from solver.phrases import N_

WHY_PRIVATE = N_("Only you can see this, because it could give away one of today's puzzles.")


@anywhere
@app_commands.command(description=N_("Today's hands, your progress and hints"))
@app_commands.describe(timezone=N_("For your personal daily: type your city (default: UTC)"))
@app_commands.autocomplete(timezone=zones.suggest)
async def daily(interaction: Interaction, timezone: zones.Typed | None = None) -> None:
    async def work() -> Reply:
        zone = await zones.read(timezone) if timezone else None
        skipped = (
            await personal.set_zone(services(interaction), interaction.user.id, zone)
            if zone
            else []
        )
        now = await _progress(interaction, await _round(interaction))
        cards = await picture(*(hand.cards for hand in now.hands if not hand.kind))
        note = views.whose_daily(now.round, zone and escaped(zone_name(zone)), skipped)
        return views.overview(now, cards, note)

    await respond(interaction, work())


async def show_progress(interaction: Interaction, round_id: str = "") -> None:
    async def work() -> Reply:
        return views.overview(await _progress(interaction, await _round(interaction, round_id)))

    await respond(interaction, work(), "sitting")


async def play(interaction: Interaction, round_id: str, level: str) -> None:
    await take_hint(interaction, round_id, level, "0")


async def take_hint(
    interaction: Interaction, round_id: str, level: str, hint: str, moves: str = ""
) -> None:
    async def work() -> Reply:
        round = await _round(interaction, round_id)
        hints = await _daily(interaction).hints(round, int(level), moves)  # before it is paid for
        if int(hint):
            who = round, interaction.user.id, int(level)
            await playing.take_hint(services(interaction), *who, int(hint))
        return views.hand(await _progress(interaction, round), int(level), hints, moves)

    await respond(interaction, work(), "sitting")


async def give_up(interaction: Interaction, round_id: str, level: str) -> None:
    async def work() -> Reply:
        round, moves = (
            await _round(interaction, round_id),
            moves_in(layout.read(interaction.message)),
        )
        hints = await _daily(interaction).hints(round, int(level), moves)
        await playing.give_up(services(interaction), round, interaction.user.id, int(level))
        return views.solutions(await _progress(interaction, round), int(level), hints)

    await respond(interaction, work(), "sitting")


async def open_form(interaction: Interaction, round_id: str, level: str = "") -> None:
    # A form cannot be deferred. A server's open round is in memory, and needs no wait.
    async with asyncio.timeout(2 * PATIENCE):
        round = await _round(interaction, round_id)
        hands = await _daily(interaction).hands(round)
    is_open, text = (
        round.is_open(services(interaction).clock()),
        verdicts.typed_in(interaction.message),
    )
    await ask(interaction, views.form(round, is_open, hands, int(level) if level else None, text))


async def submit_form(interaction: Interaction, round_id: str, level: str = "") -> None:
    await _submit(interaction, round_id, level, typed(interaction))


async def share(interaction: Interaction, round_id: str) -> None:
    must_write(interaction)
    bot, user_id = context(interaction), interaction.user.id
    first: Round | None = None

    async def work() -> Reply:
        nonlocal first
        now = await _progress(interaction, await _round(interaction, round_id))
        reply = views.share(now, user_id)
        earlier = await playing.claim_share(bot.services, now, interaction.guild_id, user_id)
        if earlier is None:
            first = now.round
            return reply
        if not (earlier.channel_id and earlier.message_id):
            return views.shared_already(updated=False)
        where = interaction.guild_id or PERSONAL, earlier.channel_id, earlier.message_id
        return views.shared_already(await bot.courier.edit(*where, reply))

    await respond(interaction, work(), "public")
    with suppress(discord.HTTPException, OSError, StoreError):  # then it merely stays as it is
        if first:
            posted = await interaction.original_response()
            await playing.note_share(bot.services, first, user_id, (posted.channel.id, posted.id))


async def show_recap(interaction: Interaction, day: str) -> None:
    async def work() -> Reply:
        round = await _round(interaction, day)
        summary = await recap.recap(services(interaction), _daily(interaction), round)
        return in_full(summary, await recap.finders(services(interaction), round))

    await respond(interaction, work())


async def board_answer(interaction: Interaction, board: Board, text: str) -> None:
    round_id, level, _ = board.reference.split(".")
    await _submit(interaction, round_id, level, text)


async def board_form(interaction: Interaction, board: Board) -> None:
    round_id, level, _ = board.reference.split(".")
    await open_form(interaction, round_id, level)


async def board_hint(interaction: Interaction, board: Board) -> None:
    round_id, level, hint = board.reference.split(".")
    await take_hint(interaction, round_id, level, hint, board.moves)


async def remind(interaction: Interaction, wish: str, *_day: str) -> None:
    async def work() -> Reply:
        who = guild_id(interaction), interaction.user.id
        now = await reminders.switch(services(interaction), *who, on=wish != "off")
        return reminder_views.setting(now)

    await respond(interaction, work(), "sitting")


async def _submit(interaction: Interaction, round_id: str, level: str, text: str) -> None:
    async def work() -> Reply:
        hands = await _answerable(interaction, await _round(interaction, round_id))
        return await router.submit(interaction, hands, text, int(level) if level else None)

    await respond(interaction, work(), "sitting")


async def _answerable(interaction: Interaction, round: Round) -> list[Answerable]:
    game = _daily(interaction)

    async def hand_in(level: int, judged: Judged) -> Reply:
        if not judged.verdict.correct:
            return views.wrong(round, None if judged.guessed else level, judged)
        attempt = round, interaction.user.id, level, judged
        return views.scored(await playing.submit(services(interaction), game, *attempt))

    hands = enumerate(await game.hands(round))
    return [Answerable(hand.puzzle, partial(hand_in, level)) for level, hand in hands]


async def _open(interaction: Interaction) -> list[Answerable]:
    try:
        return await _answerable(interaction, await _round(interaction))
    except NoRoundError:
        return []


async def _just_closed(interaction: Interaction) -> list[Answerable]:
    game = _daily(interaction)
    round = await game.last_closed(await game.home(interaction.guild_id), interaction.user.id)
    return await _answerable(interaction, round) if round else []


def _in_play(services: Services, guild_id: int | None) -> list[InPlay]:
    game = services.one(Daily)
    if (open_round := game.in_play(guild_id)) is None:
        return [InPlay(puzzle, WHY_PRIVATE) for puzzle in game.personal_puzzles(guild_id)]
    round, hands = open_round
    return [
        InPlay(hand.puzzle, WHY_PRIVATE, partial(views.withheld, round, level))
        for level, hand in enumerate(hands)
    ]


async def _ranking(period: Period, interaction: Interaction) -> Reply:
    who = guild_id(interaction), interaction.user.id
    return standings_views.leaderboard(
        await standings.leaderboard(services(interaction), *who, period)
    )


async def _stats(interaction: Interaction, user_id: int) -> Reply | None:
    """A personal daily is shown only by its player."""
    if (home := await _daily(interaction).home(interaction.guild_id)) != PERSONAL:
        figures = await standings.stats(services(interaction), home, user_id)
    elif user_id == interaction.user.id:
        figures = await standings.personal_stats(services(interaction), user_id)
    else:
        return None
    return await standings_views.stats(figures)


async def _progress(interaction: Interaction, round: Round) -> playing.Progress:
    return await playing.progress(
        services(interaction), _daily(interaction), round, interaction.user.id
    )


async def _round(interaction: Interaction, round_id: str = "") -> Round:
    """The round that a button names, or else the one that is open to this player here."""
    game, user_id = _daily(interaction), interaction.user.id
    if round_id.startswith(views.OWN):
        return await game.personal_round(user_id, int(round_id.removeprefix(views.OWN)))
    if round_id:
        return await game.round(guild_id(interaction), int(round_id))
    home = await game.home(interaction.guild_id)
    return await (game.personal_round(user_id) if home == PERSONAL else game.round(home))


def _daily(interaction: Interaction) -> Daily:
    return services(interaction).one(Daily)


GAME = Game(
    [daily, setup.setup],
    N_("`/daily` has today's three hands and a bonus. Start here."),
    actions={
        "daily.form": open_form,
        "daily.answer": submit_form,
        "daily.progress": show_progress,
        "daily.play": play,
        "daily.recap": show_recap,
        "daily.hint": take_hint,
        "daily.share": share,
        "daily.give_up": give_up,
        "remind": remind,
    },
    hosts={views.HOST: Host(board_answer, board_form, board_hint)},
    rankings={
        period: Ranking(name, partial(_ranking, period))
        for period, name in standings_views.PERIODS.items()
    },
    stats=_stats,
    posts=DailyPosts,
    in_play=_in_play,
    open=_open,
    just_closed=_just_closed,
)
