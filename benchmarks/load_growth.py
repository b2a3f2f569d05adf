"""The cost of one answer in a server of 500 players, and in one of 50,000."""

import statistics
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks import load_rig as rig
from bot.store import rounds
from tests.loopback import Player, game

SIZES = 500, 50_000
REPEATS = 300
MOST_GROWTH = 1.5


async def run(url: str, folder: Path) -> AsyncIterator[rig.Row]:
    async with rig.running(url, folder, len(SIZES)) as (discord, database, _):
        for guild, size in zip(discord.guilds, SIZES, strict=True):
            async with database.read() as db:
                round = await rounds.latest(db, int(guild.id))
            await game.populate(database, [round], size, remind=True)
        times: list[list[float]] = [[] for _ in SIZES]
        for _ in range(REPEATS):
            for guild, taken in zip(discord.guilds, times, strict=True):
                asked = await Player(discord, guild).slash("answer", expression=game.HARD_ANSWER)
                await asked.reply()
                assert rig.confirmed([asked])
                taken.append(1000 * asked.seconds)
        small, large = map(statistics.mean, times)
        figures = f"{small:.1f} ms among {SIZES[0]} players, {large:.1f} ms among {SIZES[1]:,}"
        growth = large / small
        yield growth <= MOST_GROWTH, f"an answer: {figures}; {growth:.2f} times ({MOST_GROWTH})"
