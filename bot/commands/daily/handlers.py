"""/daily, and the buttons of a server's daily or a personal one."""

import asyncio
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from bot.commands import router, zones
from bot.commands.game import Answerable, Interaction, context, services
from bot.commands.places import anywhere, must_write
from bot.commands.responding import PATIENCE, ask, guild_id, respond, typed
from bot.games.daily import personal, playing, recap, reminders
from bot.games.daily.service import Daily
from bot.games.judging import Judged
from bot.store.database import StoreError
from bot.store.records import PERSONAL, Round
from bot.times.zones import zone_name
from bot.views import daily as views
from bot.views import layout, verdicts
from bot.views import reminders as reminder_views
from bot.views.board import Board, moves_in
from bot.views.pictures import picture
from bot.views.recap import in_full
from bot.views.reply import Reply
from bot.views.words import escaped
from solver.phrases import N_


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
        now = await _progress(interaction, await round_of(interaction))
        cards = await picture(*(hand.cards for hand in now.hands if not hand.kind))
        note = views.whose_daily(now.round, zone and escaped(zone_name(zone)), skipped)
        return views.overview(now, cards, note)

    await respond(interaction, work())


async def show_progress(interaction: Interaction, round_id: str = "") -> None:
    async def work() -> Reply:
        return views.overview(await _progress(interaction, await round_of(interaction, round_id)))

    await respond(interaction, work(), "sitting")


async def play(interaction: Interaction, round_id: str, level: str) -> None:
    await take_hint(interaction, round_id, level, "0")


async def take_hint(
    interaction: Interaction, round_id: str, level: str, hint: str, moves: str = ""
) -> None:
    async def work() -> Reply:
        round = await round_of(interaction, round_id)
        hints = await _daily(interaction).hints(round, int(level), moves)  # before it is paid for
        if int(hint):
            who = round, interaction.user.id, int(level)
            await playing.take_hint(services(interaction), *who, int(hint))
        return views.hand(await _progress(interaction, round), int(level), hints, moves)

    await respond(interaction, work(), "sitting")


async def give_up(interaction: Interaction, round_id: str, level: str) -> None:
    async def work() -> Reply:
        round, moves = (
            await round_of(interaction, round_id),
            moves_in(layout.read(interaction.message)),
        )
        hints = await _daily(interaction).hints(round, int(level), moves)
        await playing.give_up(services(interaction), round, interaction.user.id, int(level))
        return views.solutions(await _progress(interaction, round), int(level), hints)

    await respond(interaction, work(), "sitting")


async def open_form(interaction: Interaction, round_id: str, level: str = "") -> None:
    # A form cannot be deferred. A server's open round is in memory, and needs no wait.
    async with asyncio.timeout(2 * PATIENCE):
        round = await round_of(interaction, round_id)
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
        now = await _progress(interaction, await round_of(interaction, round_id))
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
        round = await round_of(interaction, day)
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
        hands = await answerable(interaction, await round_of(interaction, round_id))
        return await router.submit(interaction, hands, text, int(level) if level else None)

    await respond(interaction, work(), "sitting")


async def answerable(interaction: Interaction, round: Round) -> list[Answerable]:
    game = _daily(interaction)

    async def hand_in(level: int, judged: Judged) -> Reply:
        if not judged.verdict.correct:
            return views.wrong(round, None if judged.guessed else level, judged)
        attempt = round, interaction.user.id, level, judged
        return views.scored(await playing.submit(services(interaction), game, *attempt))

    hands = enumerate(await game.hands(round))
    return [Answerable(hand.puzzle, partial(hand_in, level)) for level, hand in hands]


async def _progress(interaction: Interaction, round: Round) -> playing.Progress:
    return await playing.progress(
        services(interaction), _daily(interaction), round, interaction.user.id
    )


async def round_of(interaction: Interaction, round_id: str = "") -> Round:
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
