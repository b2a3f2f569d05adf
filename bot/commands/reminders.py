"""The buttons that switch a player's reminders on and off."""

from bot.commands.responding import Interaction, guild_id, respond
from bot.games.daily import reminders
from bot.views import reminders as views
from bot.views.reply import Reply

WISHES = {"on": True, "off": False, "toggle": None}


async def switch(interaction: Interaction, wish: str, *_day: str) -> None:
    async def work() -> Reply:
        services, server = interaction.client.services, guild_id(interaction)
        now = await reminders.switch(services, server, interaction.user.id, WISHES[wish])
        return views.setting(now)

    await respond(interaction, work(), "sitting")
