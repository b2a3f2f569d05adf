"""/mydata export and /mydata delete."""

import asyncio
from datetime import timedelta

from discord import app_commands

from bot.commands.game import Interaction, services
from bot.commands.places import anywhere
from bot.commands.responding import respond
from bot.games.names import Names
from bot.store import privacy
from bot.views import mydata as views
from bot.views.reply import Reply
from solver.phrases import N_

mydata = anywhere(
    app_commands.Group(name="mydata", description=N_("What the bot stores about you"))
)


@mydata.command(description=N_("Download all your data"))
async def export(interaction: Interaction) -> None:
    async def work() -> Reply:
        await services(interaction).one(Names).save(settling=timedelta())
        async with services(interaction).database.read() as db:
            tables = await privacy.export_user(db, interaction.user.id)
        return await asyncio.to_thread(views.export, tables)

    await respond(interaction, work())


@mydata.command(description=N_("Delete your data, everywhere"))
async def delete(interaction: Interaction) -> None:
    await respond(interaction, views.ask)


async def confirm(interaction: Interaction) -> None:
    async def work() -> Reply:
        async with services(interaction).database.write() as db:
            await privacy.erase_user(db, interaction.user.id)
        return views.deleted()

    await respond(interaction, work(), "in place")


async def keep(interaction: Interaction) -> None:
    await respond(interaction, views.kept, "in place")
