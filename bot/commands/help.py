"""/help."""

from discord import app_commands

from bot.commands import options
from bot.commands.places import anywhere
from bot.commands.responding import Interaction, respond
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
    await respond(interaction, lambda: views.page(page, in_server, admin), "sitting")
