"""/race, and the buttons of a race."""

import asyncio

from discord import app_commands
from discord.app_commands import Range

from bot.commands import options
from bot.commands.places import in_servers, postable_channel
from bot.commands.responding import Interaction, ask, respond, typed
from bot.games.race import rules, timeline
from bot.store.races import Race
from bot.views import race as views
from bot.views import verdicts
from bot.views.reply import Reply
from solver import check
from solver.phrases import N_


@in_servers
@app_commands.command(description=N_("Start a match that anyone in this channel can join"))
@app_commands.describe(
    game=N_("Which game (default: the 24 game)"),
    rounds=N_("How many rounds (default: 5)"),
    seconds=N_("The time for each round (default: 60, and 90 in Countdown)"),
    large=N_("In Countdown: how many of the six tiles are large (default: 1)"),
)
@app_commands.choices(game=[each for each in options.GAME_CHOICES if each.value in rules.FORMATS])
async def race(
    interaction: Interaction,
    game: str = "24",
    rounds: Range[int, 1, 10] = 5,
    seconds: Range[int, 15, 300] | None = None,
    large: Range[int, 0, 4] | None = None,
) -> None:
    if large is not None and game != "countdown":
        return await respond(interaction, views.only_for_countdown)
    length = seconds or rules.FORMATS[game].seconds
    return await _start(interaction, game, rounds, length, 1 if large is None else large)


async def rematch(interaction: Interaction, game: str, *settings: str) -> None:
    await _start(interaction, game, *map(int, settings))


async def open_form(interaction: Interaction, race_id: str, number: str) -> None:
    running = _open_round(interaction, race_id, number)
    await ask(interaction, views.form(running, verdicts.typed_in(interaction.message)))


async def submit_form(interaction: Interaction, race_id: str, number: str) -> None:
    async def work() -> Reply:
        running, text = _open_round(interaction, race_id, number), typed(interaction)
        verdict = await asyncio.to_thread(check, rules.puzzle_of(running), text)
        races, user_id = interaction.client.races, interaction.user.id
        result = await races.enter(running, user_id, interaction.id, verdict)
        return views.feedback(running, result, verdict, text)

    await respond(interaction, work())


async def stop(interaction: Interaction, race_id: str) -> None:
    races, user_id = interaction.client.races, interaction.user.id
    running = races.running.get(interaction.channel_id or 0)
    if running is None or running.race_id != int(race_id):
        return await respond(interaction, lambda: views.cannot_stop(running=False))
    moderator = interaction.permissions.manage_messages or interaction.permissions.manage_guild
    if not (moderator or user_id == running.starter_id):
        return await respond(interaction, lambda: views.cannot_stop(running=True))

    async def work() -> Reply:
        await races.stop(running.channel_id, running.race_id)
        return views.stopped(user_id)

    return await respond(interaction, work(), "public")


async def _start(interaction: Interaction, game: str, *settings: int) -> None:
    bot, channel = interaction.client, await postable_channel(interaction)
    if running := bot.races.running.get(channel.id):
        return await respond(interaction, lambda: views.already_running(running))

    async def work() -> Reply:
        ids = channel.id, channel.guild.id, interaction.id, interaction.user.id
        rounds, seconds, large = settings
        wanted = Race(*ids, game, rounds, seconds, large, bot.races.clock() + timeline.LEAD_IN)
        started = await bot.races.start(wanted)
        mine = started.race_id == wanted.race_id
        return views.opening(started) if mine else views.already_running(started)

    return await respond(interaction, work(), "public")


def _open_round(interaction: Interaction, race_id: str, number: str) -> Race:
    races = interaction.client.races
    return races.open_round(interaction.channel_id or 0, int(race_id), int(number))
