"""A game for the bot to find in its database when it starts."""

import json
from datetime import UTC, datetime

from bot.games.daily import schedule
from bot.store import deals, schema
from bot.store.database import put
from bot.store.records import Deal, Round, Server

from .payloads import text
from .players import Player

HANDS = (2, 4, 6, 8), (1, 4, 4, 10), (1, 3, 4, 6)
HARD_ANSWER = "6/(1-3/4)"  # worth 30 points
HOPELESS = "101 103 107 109 113 127 131 137 139 149 151 157 = 999999999989/999999999961"


async def set_up(database, guilds):
    """Open a round of a day's length in each guild, as `/setup daily` would, not yet posted."""
    now = datetime.now(UTC)
    minute, day = now.hour * 60 + now.minute, schedule.today(Server(0), now)
    servers = [Server(int(g.id), int(g.channel_id), minute=minute, due_at=now) for g in guilds]
    opened = [Round(each.guild_id, day, now, schedule.closing(each, day)) for each in servers]
    async with database.write() as db:
        for dealt in range(day - 1, day + 5):
            await deals.keep_first(db, Deal(dealt, json.dumps(HANDS)))
        await put(db, schema.servers, *map(vars, servers))
        await put(db, schema.rounds, *map(vars, opened))


async def ask(who, command, /, **options):
    """The text of the reply to a command."""
    return text(await (await who.slash(command, **options)).reply())


async def answer(discord, guild=0):
    """What a new player is told on solving the hard hand."""
    return await ask(Player(discord, discord.guilds[guild]), "answer", expression=HARD_ANSWER)
