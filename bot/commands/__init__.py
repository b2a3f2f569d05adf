"""Slash commands and buttons: each reads its options, calls a game or worker, and sends a view."""

from typing import TYPE_CHECKING, Any, cast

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
    reminders,
    setup,
    solve,
    standings,
)
from bot.commands.responding import Handler, Interaction, fail, typed
from bot.crowd import budgets
from bot.views.errors import UnknownActionError
from bot.views.layout import FRESH
from bot.views.reply import SEPARATOR
from bot.views.words import speaking

if TYPE_CHECKING:
    from bot.client import Make24

COMMANDS: list[app_commands.Command[Any, ..., None] | app_commands.Group] = [
    solve.solve,
    check.check,
    help.help,
    daily.daily,
    daily.answer,
    standings.leaderboard,
    standings.stats,
    play.play,
    race.race,
    challenge.challenge,
    mydata.mydata,
    setup.setup,
]
# What can be run, such as "setup daily".
PATHS = {each.qualified_name for top in COMMANDS for each in getattr(top, "commands", [top])}

# These names are on messages already posted, so each must stay, with its arguments.
ACTIONS: dict[str, Handler] = {
    "solve.page": solve.turn_page,
    "solve.steps": solve.show_steps,
    "daily.form": daily.open_form,
    "daily.answer": daily.submit_form,
    "daily.progress": daily.show_progress,
    "daily.play": daily.play,
    "daily.recap": daily.show_recap,
    "daily.hint": daily.take_hint,
    "daily.share": daily.share,
    "daily.give_up": daily.give_up,
    "board": standings.show_board,
    "board.period": standings.show_period,
    "remind": reminders.switch,
    "tap": board.tap,
    "play.form": play.open_form,
    "play.answer": play.submit_form,
    "play.hint": play.take_hint,
    "play.solutions": play.show_solutions,
    "play.next": play.deal_next,
    "play.more": play.more_solutions,
    "race.board": race.open_board,
    "race.form": race.open_form,
    "race.answer": race.submit_form,
    "race.stop": race.stop,
    "race.again": race.rematch,
    "challenge.play": challenge.play,
    "challenge.form": challenge.open_form,
    "challenge.answer": challenge.submit_form,
    "challenge.end": challenge.ask_to_end,
    "challenge.end_now": challenge.end,
    "challenge.how": challenge.explain,
    "help": help.show,
    "mydata.delete": mydata.confirm,
    "mydata.keep": mydata.keep,
}


class Tree(app_commands.CommandTree["Make24"]):
    def __init__(self, client: "Make24") -> None:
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
    if not await _within_budget(interaction, budgets.TAPS if name == "tap" else budgets.REQUESTS):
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
    if not (granted := interaction.client.budgets.take(allowance, interaction.user.id, cost)):
        await fail(interaction, budgets.SlowDownError())
    return granted
