"""/leaderboard and /stats, to which each game adds its own."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.commands.game import Command, Game, Interaction, context, services
from bot.commands.places import anywhere, in_servers
from bot.commands.responding import respond
from bot.games import exclusion
from bot.games.names import Names
from bot.views import places as views
from bot.views.errors import UnknownActionError
from bot.views.reply import Reply
from solver.phrases import N_


def leaderboard_of(games: Sequence[Game]) -> Command:
    @in_servers
    @app_commands.command(description=N_("Who leads in this server"))
    @app_commands.describe(period=N_("Which rounds count (default: this week)"))
    @app_commands.choices(
        period=[app_commands.Choice(name=name, value=key) for key, name in _periods(games).items()]
    )
    async def leaderboard(interaction: Interaction, period: str = "week") -> None:
        await respond(interaction, _leaderboard(interaction, period), "public")

    return leaderboard


@anywhere
@app_commands.command(description=N_("Points, streaks, wins and a calendar"))
@app_commands.describe(player=N_("Whose to show (default: yours)"))
async def stats(interaction: Interaction, player: discord.User | None = None) -> None:
    user, server = player or interaction.user, interaction.guild_id
    services(interaction).one(Names).note(server, user.id, user.display_name)

    async def work() -> Reply:
        excluded = await exclusion.is_excluded(services(interaction), server, user.id)
        if excluded and user.id != interaction.user.id:
            return views.stats(user.id, [])
        games = context(interaction).games
        parts = [await game.stats(interaction, user.id) for game in games if game.stats]
        return views.told_if(excluded, views.stats(user.id, list(filter(None, parts))))

    await respond(interaction, work(), "public")


async def show_week(interaction: Interaction, *_post: str) -> None:
    await show_period(interaction, "week")


async def show_period(interaction: Interaction, period: str) -> None:
    await respond(interaction, _leaderboard(interaction, period), "sitting")


async def _leaderboard(interaction: Interaction, period: str) -> Reply:
    games, who = context(interaction).games, (interaction.guild_id, interaction.user.id)
    for game in games:
        if ranking := game.rankings.get(period):
            reply = views.leaderboard(await ranking.show(interaction), period, _periods(games))
            return views.told_if(await exclusion.is_excluded(services(interaction), *who), reply)
    raise UnknownActionError(period)


def _periods(games: Sequence[Game]) -> dict[str, str]:
    return {key: each.name for game in games for key, each in game.rankings.items()}
