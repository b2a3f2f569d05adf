"""The `timezone` option, for every command that has one."""

import asyncio
from typing import TypeAlias

from discord.app_commands import Choice, Range

from bot.commands.game import Interaction, services
from bot.times import when, zones

# A time, a zone or days, as typed. Discord lets nobody send more.
Typed: TypeAlias = Range[str, 1, when.LONGEST]


async def suggest(interaction: Interaction, current: str) -> list[Choice[str]]:
    now = services(interaction).clock()
    labels = await asyncio.to_thread(zones.suggestions, current, now)
    return [Choice(name=label, value=zone) for zone, label in labels.items()]


async def read(text: str) -> str:
    return await asyncio.to_thread(zones.zone, text)
