"""/daily, /answer, and the buttons of the daily challenge."""

import asyncio

from discord import app_commands

from bot.commands.places import in_servers, may_write
from bot.commands.responding import PATIENCE, Interaction, ask, guild_id, respond, typed
from bot.games.daily import playing
from bot.store.records import Round
from bot.views import daily as views
from bot.views import race, verdicts
from bot.views.errors import cannot_write
from bot.views.pictures import picture
from bot.views.reply import Reply, action
from solver import check
from solver.phrases import N_


@in_servers
@app_commands.command(description=N_("Today's hands, your progress and hints"))
async def daily(interaction: Interaction) -> None:
    async def work() -> Reply:
        now = await _progress(interaction, None)
        return views.progress(now, await picture(*(hand.cards for hand in now.hands)))

    await respond(interaction, work())


@in_servers
@app_commands.command(description=N_("Answer one of today's hands"))
@app_commands.describe(expression=N_("Such as 8/(3-8/3), or worked steps"))
async def answer(interaction: Interaction, expression: str) -> None:
    async def work() -> Reply:
        for raced in interaction.client.races.puzzles(interaction.guild_id):
            if (await asyncio.to_thread(check, raced, expression)).correct:
                return race.wrong_way_in(expression)
        return await _answer(interaction, None, expression)

    await respond(interaction, work())


async def open_form(interaction: Interaction, day: str) -> None:
    # A form cannot be deferred. The open round's hands are in memory, and need no wait.
    async with asyncio.timeout(2 * PATIENCE):
        hands = await interaction.client.daily.hands(int(day))
    await ask(interaction, views.form(int(day), hands, verdicts.typed_in(interaction.message)))


async def submit_form(interaction: Interaction, day: str) -> None:
    await respond(interaction, _answer(interaction, day, typed(interaction)))


async def score(interaction: Interaction, round: Round, level: int | None, text: str) -> Reply:
    game = interaction.client.daily
    judged = await playing.judge(await game.hands(round.day), text, level)
    if not judged.verdict.correct:
        return verdicts.wrong(judged.verdict, text, action("daily.form", round.day))
    return views.outcome(
        await playing.submit(interaction.client.services, game, round, interaction.user.id, judged),
        judged.others,
    )


async def show_progress(interaction: Interaction, day: str) -> None:
    async def work() -> Reply:
        return views.progress(await _progress(interaction, day))

    await respond(interaction, work())


async def take_hint(interaction: Interaction, day: str, level: str, hint: str) -> None:
    async def work() -> Reply:
        game, round = interaction.client.daily, await _round(interaction, day)
        now = await playing.take_hint(
            interaction.client.services, game, round, interaction.user.id, int(level), int(hint)
        )
        return views.progress(now)

    await respond(interaction, work(), "in place")


async def share(interaction: Interaction, day: str) -> None:
    if not may_write(interaction):
        return await respond(interaction, cannot_write)

    async def work() -> Reply:
        return views.share(await _progress(interaction, day), interaction.user.id)

    return await respond(interaction, work(), "public")


async def give_up(interaction: Interaction, day: str, level: str) -> None:
    async def work() -> Reply:
        game, round = interaction.client.daily, await _round(interaction, day)
        return views.given_up(
            await playing.give_up(
                interaction.client.services, game, round, interaction.user.id, int(level)
            )
        )

    await respond(interaction, work(), "in place")


async def _answer(interaction: Interaction, day: str | None, text: str) -> Reply:
    return await score(interaction, await _round(interaction, day), None, text)


async def _progress(interaction: Interaction, day: str | None) -> playing.Progress:
    round = await _round(interaction, day)
    return await playing.progress(
        interaction.client.services, interaction.client.daily, round, interaction.user.id
    )


async def _round(interaction: Interaction, day: str | None) -> Round:
    return await interaction.client.daily.round(guild_id(interaction), int(day) if day else None)
