"""Taps on the board: the CPU time of one, and hundreds a second beside answers."""

import asyncio
import random
import statistics
from collections import deque
from collections.abc import AsyncIterator
from functools import cache
from pathlib import Path
from typing import Any

from benchmarks import load_rig as rig
from benchmarks.load_rig import Crowd, Row, stored
from bot.games.board import position_after
from bot.views.board import HINT, TAP, TYPE_IT, read_back
from bot.views.reply import SEPARATOR
from tests.loopback import Discord, Player, payloads
from tests.loopback.interactions import Interaction

TAPS_A_SECOND, ANSWERS_A_SECOND, SECONDS = 300, 50, 30
MOST_CPU = 2  # milliseconds for a tap
BATCHES, BATCH = 15, 40
TAPPERS = 200


class Tappers:
    """Players who take turns to tap at random, and never finish."""

    def __init__(self) -> None:
        self.chance = random.Random(1)
        self.boards: deque[tuple[Player, dict[str, Any]]] = deque()

    async def seat(self, discord: Discord, count: int, **options: object) -> None:
        for number in range(count):
            player = Player(discord, discord.guilds[number % len(discord.guilds)])
            self.boards.append((player, await (await player.slash("play", **options)).reply()))

    async def tap(self) -> Interaction:
        self.boards.rotate()
        player, message = self.boards[0]
        ids = [
            button["custom_id"] for button in payloads.buttons(message) if not button["disabled"]
        ]
        self.chance.shuffle(ids)
        return await player.press(message, next(filter(_only_redraws, ids)))


async def run(url: str, folder: Path) -> AsyncIterator[Row]:
    async with rig.running(url, folder) as (discord, database, bot):
        for options in {"game": "24"}, {"cards": 5}, {"game": "countdown"}, {"game": "komachi"}:
            await (few := Tappers()).seat(discord, 5, **options)
            costs = []
            for _ in range(BATCHES):
                start = bot.cpu_seconds()
                for _ in range(BATCH):
                    await (await few.tap()).reply()
                costs.append(1000 * (bot.cpu_seconds() - start) / BATCH)
            cost = statistics.median(costs)
            yield cost < MOST_CPU, f"a tap, {options}: {cost:.1f} ms of CPU ({MOST_CPU})"

        await (many := Tappers()).seat(discord, TAPPERS)
        crowd, before = Crowd(discord, lambda: discord.guilds), await stored(database)
        done = rig.after(SECONDS)
        taps, answers = await asyncio.gather(
            rig.stream(many.tap, TAPS_A_SECOND, done),
            rig.stream(crowd.answer, ANSWERS_A_SECOND, done),
        )
        await rig.settle(discord)
        quick, times = rig.response_times(taps)
        refused = sum(rig.says(each, "not saved") for each in taps)
        yield (
            quick and not refused,
            f"taps: {len(taps) / SECONDS:.0f}/s, {refused} refused; {times}",
        )
        yield rig.answers_row("answers amid taps", answers, await stored(database) - before)
        yield rig.errors_row(bot, discord.violations)


@cache
def _only_redraws(custom_id: str) -> bool:
    name, *state = custom_id.split(SEPARATOR)
    if name != TAP or custom_id.endswith((HINT, TYPE_IT)):
        return False
    board = read_back(*state)
    return position_after(board.puzzle, board.moves).answer is None
