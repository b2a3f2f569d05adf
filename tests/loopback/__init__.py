"""A Discord on 127.0.0.1, for running the bot as a real process.

    async with Discord(guilds=1) as discord, BotProcess(discord, folder) as bot:
        await bot.ready()
        ada = Player(discord, discord.guilds[0], locale="ja")
        asked = await ada.slash("solve", puzzle="3 3 8 8")
        print(text(await asked.reply()))

It models what was read in Discord's documentation and schema, and was never compared with the
live service.
"""

from .payloads import as_read, buttons, text
from .players import Player
from .process import BotProcess, free_port, skew, skip, until
from .server import HANG, Discord

__all__ = [
    "HANG",
    "BotProcess",
    "Discord",
    "Player",
    "as_read",
    "buttons",
    "free_port",
    "skew",
    "skip",
    "text",
    "until",
]
