"""/leaderboard and /stats."""

from typing import cast

import discord
from discord import app_commands

from bot.commands.places import anywhere, in_servers
from bot.commands.responding import Interaction, guild_id, respond
from bot.games.daily import standings
from bot.games.daily.scoring import Period
from bot.store.records import PERSONAL
from bot.views import standings as views
from bot.views.reply import Reply
from solver.phrases import N_

PERIODS = [app_commands.Choice(name=name, value=key) for key, name in views.PERIODS.items()]


@in_servers
@app_commands.command(description=N_("Who leads the daily challenge"))
@app_commands.describe(period=N_("Which rounds count (default: this week)"))
@app_commands.choices(period=PERIODS)
async def leaderboard(interaction: Interaction, period: str = "week") -> None:
    await respond(interaction, _board(interaction, period), "public")


@anywhere
@app_commands.command(description=N_("Points, streaks, wins and a calendar"))
@app_commands.describe(player=N_("Whose to show (default: yours)"))
async def stats(interaction: Interaction, player: discord.User | None = None) -> None:
    await respond(interaction, _stats(interaction, player or interaction.user), "public")


async def show_board(interaction: Interaction, *_post: str) -> None:
    await show_period(interaction, "week")


async def show_period(interaction: Interaction, period: str) -> None:
    await respond(interaction, _board(interaction, period), "sitting")


async def _board(interaction: Interaction, period: str) -> Reply:
    services, server = interaction.client.services, guild_id(interaction)
    board = await standings.board(services, server, interaction.user.id, cast(Period, period))
    return views.leaderboard(board)


async def _stats(interaction: Interaction, user: discord.User | discord.Member) -> Reply:
    bot, server, own = interaction.client, interaction.guild_id, user.id == interaction.user.id
    bot.names.note(server, user.id, user.display_name)
    if (home := await bot.daily.home(server)) != PERSONAL:
        return await views.stats(await standings.stats(bot.services, home, user.id), own)
    if own:
        return await views.stats(await standings.personal_stats(bot.services, server, user.id), own)
    return views.races_only(user.id, await standings.race_wins(bot.services, server, user.id))
