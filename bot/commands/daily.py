"""/daily, /answer, and the buttons of a server's daily or a personal one."""

import asyncio

from discord import app_commands

from bot.commands import challenge, options, race, zones
from bot.commands.places import anywhere, must_write
from bot.commands.responding import PATIENCE, Interaction, ask, guild_id, respond, typed
from bot.games.daily import personal, playing, recap
from bot.games.daily.service import NoRoundError
from bot.games.judging import Judged, judge
from bot.store.records import PERSONAL, Round
from bot.times.zones import zone_name
from bot.views import daily as views
from bot.views import verdicts
from bot.views.board import Board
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
        if zone:
            await personal.set_zone(interaction.client.services, interaction.user.id, zone)
        now = await _progress(interaction, await _round(interaction))
        cards = await picture(*(hand.cards for hand in now.hands if not hand.kind))
        note = views.whose_daily(now.round, zone and escaped(zone_name(zone)))
        return views.overview(now, cards, note)

    await respond(interaction, work())


@anywhere
@app_commands.command(description=N_("Answer one of today's hands, a race or a challenge"))
@app_commands.describe(expression=N_("Such as 8/(3-8/3), or worked steps"))
async def answer(interaction: Interaction, expression: options.AnswerText) -> None:
    async def work() -> Reply:
        return (
            await race.try_answer(interaction, expression)
            or await challenge.try_answer(interaction, expression)
            or await _answer(interaction, expression)
        )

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
        services, round = interaction.client.services, await _round(interaction, round_id)
        if int(hint):
            await playing.take_hint(services, round, interaction.user.id, int(level), int(hint))
        return views.hand(await _progress(interaction, round), int(level), moves)

    await respond(interaction, work(), "sitting")


async def give_up(interaction: Interaction, round_id: str, level: str) -> None:
    async def work() -> Reply:
        services, round = interaction.client.services, await _round(interaction, round_id)
        await playing.give_up(services, round, interaction.user.id, int(level))
        return views.solutions(await _progress(interaction, round), int(level))

    await respond(interaction, work(), "sitting")


async def open_form(interaction: Interaction, round_id: str, level: str = "") -> None:
    bot = interaction.client
    # A form cannot be deferred. A server's open round is in memory, and needs no wait.
    async with asyncio.timeout(2 * PATIENCE):
        round = await _round(interaction, round_id)
        hands = await bot.daily.hands(round)
    is_open, text = round.is_open(bot.services.clock()), verdicts.typed_in(interaction.message)
    await ask(interaction, views.form(round, is_open, hands, int(level) if level else None, text))


async def submit_form(interaction: Interaction, round_id: str, level: str = "") -> None:
    await _submit(interaction, round_id, level, typed(interaction))


async def share(interaction: Interaction, round_id: str) -> None:
    must_write(interaction)

    async def work() -> Reply:
        now = await _progress(interaction, await _round(interaction, round_id))
        await playing.claim_share(interaction.client.services, now, interaction.user.id)
        return views.share(now, interaction.user.id)

    await respond(interaction, work(), "public")


async def show_recap(interaction: Interaction, day: str) -> None:
    async def work() -> Reply:
        bot, round = interaction.client, await _round(interaction, day)
        return in_full(await recap.recap(bot.services, bot.daily, round))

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


async def score(interaction: Interaction, round: Round, level: int | None, text: str) -> Reply:
    judged = await judge(await interaction.client.daily.hands(round), text, level)
    return await _verdict(interaction, round, judged, level, text)


async def _submit(interaction: Interaction, round_id: str, level: str, text: str) -> None:
    async def work() -> Reply:
        round = await _round(interaction, round_id)
        return await score(interaction, round, int(level) if level else None, text)

    await respond(interaction, work(), "sitting")


async def _answer(interaction: Interaction, text: str) -> Reply:
    """An answer that fits no open hand may be meant for the round that has just closed."""
    game = interaction.client.daily
    try:
        round = await _round(interaction)
    except NoRoundError as error:
        if error.last and (late := await _if_correct(interaction, error.last, text)):
            return late
        raise
    judged = await judge(await game.hands(round), text)
    if judged.verdict.reason in ("wrong_numbers", "not_allowed"):
        before = await game.round_before(round, interaction.user.id)
        if before and (late := await _if_correct(interaction, before, text)):
            return late
    return await _verdict(interaction, round, judged, None, text)


async def _if_correct(interaction: Interaction, round: Round, text: str) -> Reply | None:
    judged = await judge(await interaction.client.daily.hands(round), text)
    return await _verdict(interaction, round, judged, None, text) if judged.fingerprints else None


async def _verdict(
    interaction: Interaction, round: Round, judged: Judged, level: int | None, text: str
) -> Reply:
    if not judged.verdict.correct:
        return views.wrong(round, level, judged.verdict, text)
    bot = interaction.client
    result = await playing.submit(bot.services, bot.daily, round, interaction.user.id, judged)
    return views.outcome(result, judged.others)


async def _progress(interaction: Interaction, round: Round) -> playing.Progress:
    bot = interaction.client
    return await playing.progress(bot.services, bot.daily, round, interaction.user.id)


async def _round(interaction: Interaction, round_id: str = "") -> Round:
    """The round that a button names, or else the one that is open to this player here."""
    game, user_id = interaction.client.daily, interaction.user.id
    if round_id.startswith(views.OWN):
        return await game.personal_round(user_id, int(round_id.removeprefix(views.OWN)))
    if round_id:
        return await game.round(guild_id(interaction), int(round_id))
    home = await game.home(interaction.guild_id)
    return await (game.personal_round(user_id) if home == PERSONAL else game.round(home))
