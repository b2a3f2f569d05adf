"""/leaderboard and /stats."""

from typing import cast

import discord
from discord import app_commands

from bot.commands.places import in_servers
from bot.commands.responding import Interaction, guild_id, respond
from bot.games.daily import standings
from bot.games.daily.scoring import Period
from bot.views import standings as views
from bot.views.reply import Reply
from solver.phrases import N_

PERIODS = [app_commands.Choice(name=name, value=key) for key, name in views.PERIODS.items()]


@in_servers
@app_commands.command(description=N_("Who leads the daily challenge"))
@app_commands.describe(period=N_("Which rounds count (default: this week)"))
@app_commands.choices(period=PERIODS)
async def leaderboard(interaction: Interaction, period: str = "week") -> None:
    await respond(interaction, _board(interaction, cast(Period, period)), "public")


@in_servers
@app_commands.command(description=N_("Points, streaks and wins"))
@app_commands.describe(player=N_("Whose to show (default: yours)"))
async def stats(interaction: Interaction, player: discord.User | None = None) -> None:
    async def work() -> Reply:
        user = player or interaction.user
        return views.stats(
            await standings.stats(interaction.client.services, guild_id(interaction), user.id)
        )

    await respond(interaction, work(), "public")


async def show_board(interaction: Interaction, *_post: str) -> None:
    await respond(interaction, _board(interaction, "week"))


async def _board(interaction: Interaction, period: Period) -> Reply:
    user_id = interaction.user.id
    return views.leaderboard(
        await standings.board(interaction.client.services, guild_id(interaction), user_id, period)
    )
