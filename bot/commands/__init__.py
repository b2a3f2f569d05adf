"""Slash commands and buttons: each reads its options, calls a game or worker, and sends a view."""

from collections.abc import Awaitable, Callable
from typing import cast

import discord
from discord import app_commands

from bot.commands import (
    board,
    challenge,
    check,
    daily,
    help,
    mydata,
    play,
    race,
    solve,
    sprint,
    standings,
)
from bot.commands.game import Command, Interaction, context
from bot.commands.responding import fail, typed
from bot.crowd import budgets
from bot.views.board import TAP
from bot.views.errors import UnknownActionError
from bot.views.layout import FRESH
from bot.views.reply import SEPARATOR
from bot.views.words import speaking

GAMES = (
    daily.GAME,
    play.GAME,
    sprint.GAME,
    race.GAME,
    challenge.GAME,
)

COMMANDS: list[Command] = [
    *(solve.solve, check.check, check.answer, help.help, mydata.mydata, standings.stats),
    standings.leaderboard_of(GAMES),
    *(command for game in GAMES for command in game.commands),
]
# What can be run, such as "setup daily".
PATHS = {each.qualified_name for top in COMMANDS for each in getattr(top, "commands", [top])}

# These names are on messages already posted, so each must stay, with its arguments.
ACTIONS: dict[str, Callable[..., Awaitable[None]]] = {
    TAP: board.tap,
    "solve.page": solve.turn_page,
    "solve.steps": solve.show_steps,
    "board": standings.show_week,
    "board.period": standings.show_period,
    "help": help.show,
    "mydata.delete": mydata.confirm,
    "mydata.keep": mydata.keep,
    **{name: handler for game in GAMES for name, handler in game.actions.items()},
}


class Tree(app_commands.CommandTree[discord.Client]):
    def __init__(self, client: discord.Client) -> None:
        super().__init__(client)
        for command in COMMANDS:
            self.add_command(command)
        self.add_command(check.check_this)

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        typing = interaction.type is discord.InteractionType.autocomplete
        return await _within_budget(interaction, budgets.TAPS if typing else budgets.REQUESTS)

    async def on_error(self, interaction: Interaction, error: Exception, /) -> None:
        await fail(interaction, error)


async def dispatch(interaction: Interaction) -> None:
    """Route a button or a form by its id. The command tree takes care of the rest."""
    kinds = discord.InteractionType
    if interaction.type not in (kinds.component, kinds.modal_submit):
        return
    custom_id = cast(dict[str, str], interaction.data)["custom_id"]
    if interaction.type is kinds.modal_submit:
        custom_id = custom_id.rsplit(FRESH, 1)[0]
    name, *arguments = custom_id.split(SEPARATOR)
    if not await _within_budget(interaction, budgets.TAPS if name == TAP else budgets.REQUESTS):
        return
    try:
        if name not in ACTIONS:
            raise UnknownActionError(name)
        with speaking(interaction.locale):
            await ACTIONS[name](interaction, *arguments)
    except Exception as error:
        await fail(interaction, error)


async def _within_budget(interaction: Interaction, allowance: budgets.Allowance) -> bool:
    """False if its sender has spent theirs, and been told so."""
    cost = 1 + len(typed(interaction)) // budgets.CHARACTERS
    if not (granted := context(interaction).budgets.take(allowance, interaction.user.id, cost)):
        await fail(interaction, budgets.SlowDownError())
    return granted
