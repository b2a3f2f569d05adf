"""/help."""

from discord import app_commands

from bot.commands import options
from bot.commands.game import Interaction, context
from bot.commands.places import anywhere
from bot.commands.responding import respond
from bot.views import help as views
from solver.phrases import N_


@anywhere
@app_commands.command(description=N_("How to play, and what I can do"))
@app_commands.describe(game=N_("A game to read about"))
@app_commands.choices(game=options.GAME_CHOICES)
async def help(interaction: Interaction, game: str = "") -> None:
    await show(interaction, game)


async def show(interaction: Interaction, page: str = "") -> None:
    in_server = interaction.client.get_guild(interaction.guild_id or 0) is not None
    admin = interaction.permissions.manage_guild
    games = [
        g.help for g in context(interaction).games if in_server or not g.commands[0].guild_only
    ]
    await respond(interaction, lambda: views.page(page, games, in_server, admin), "sitting")
