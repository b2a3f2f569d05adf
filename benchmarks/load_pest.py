"""One user sends a costly command 50 times a second, while others answer."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

from benchmarks import load_rig as rig
from benchmarks.load_rig import Crowd, Row, stored
from benchmarks.speed_text import SLOW_ANSWERS, slowest
from solver import Puzzle, check
from solver.limits import MAX_ANSWER_LENGTH
from tests.loopback import Player, game

RATE, SECONDS = 50, 10


async def run(url: str, folder: Path) -> AsyncIterator[Row]:
    texts = [each[:MAX_ANSWER_LENGTH] for each in SLOW_ANSWERS]
    _, text = slowest([partial(check, Puzzle.parse(game.HANDS[2]))], texts)
    commands = {
        "check": {"expression": text},
        "answer": {"expression": text},
        "solve": {"puzzle": game.HOPELESS},
        "stats": {},
        "mydata export": {},
    }
    async with rig.running(url, folder) as (discord, database, bot):
        crowd = Crowd(discord, lambda: discord.guilds)
        for command, options in commands.items():
            pest = partial(Player(discord, discord.guilds[0]).slash, command, **options)
            before, done = await stored(database), rig.after(SECONDS)
            answers, _ = await asyncio.gather(
                rig.stream(crowd.answer, RATE, done), rig.stream(pest, RATE + 0.1, done)
            )
            await rig.settle(discord)
            yield rig.answers_row(f"beside /{command}", answers, await stored(database) - before)
        yield rig.errors_row(bot, discord.violations)
