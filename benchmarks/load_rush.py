"""More answers than the process can take: all at once, and for a while."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from benchmarks import load_rig as rig
from benchmarks.load_rig import Crowd, Row, confirmed, says, settle, stored
from tests.loopback import Player, game
from tests.loopback.interactions import Interaction

CROWD = 2500
ROUND_TRIP = 0.25  # seconds; it decides how many of a crowd can be acknowledged in time
SECONDS, RECOVERY = 20, 5
USUAL_RATE = 50
IN_FLIGHT = 150  # when finding the best rate: enough to fill the batches, and too few to be refused


async def at_once(url: str, folder: Path) -> AsyncIterator[Row]:
    async with rig.running(url, folder) as (discord, database, bot):
        discord.round_trip = ROUND_TRIP
        players = [Player(discord, discord.guilds[n % len(discord.guilds)]) for n in range(CROWD)]

        async def burst(command: str, **options: str) -> list[Interaction]:
            sent = [await player.slash(command, **options) for player in players]
            await settle(discord)
            return sent

        helped = _in_time(await burst("help"))
        before = await stored(database)
        sent = await burst("answer", expression=game.HARD_ANSWER)
        heard, new_rows = _in_time(sent), await stored(database) - before
        share = len(heard) / len(helped)
        figures = f"{len(heard)} answers and {len(helped)} /help: {share:.0%} (80%)"
        yield share >= 0.8, f"{CROWD} at once, a first response in 3 s: {figures}"
        yield _outcomes(heard, new_rows)
        yield rig.errors_row(bot)


async def sustained(url: str, folder: Path) -> AsyncIterator[Row]:
    async with rig.running(url, folder) as (discord, database, bot):
        crowd, done = Crowd(discord, lambda: discord.guilds), rig.after(SECONDS / 2)

        async def as_fast_as_it_goes() -> int:
            count = 0
            while not done():
                await (await crowd.answer()).reply()
                count += not done()
            return count

        counts = await asyncio.gather(*(as_fast_as_it_goes() for _ in range(IN_FLIGHT)))
        best, before = sum(counts) / (SECONDS / 2), await stored(database)
        memory: list[float] = []
        watching, start = asyncio.create_task(rig.watch_memory(bot, memory)), time.monotonic()
        flood = await rig.stream(crowd.answer, 2 * best, rig.after(SECONDS))
        rate = len(confirmed(flood)) / (time.monotonic() - start)
        watching.cancel()
        easing = await rig.stream(crowd.answer, USUAL_RATE, rig.after(RECOVERY))
        later = await rig.stream(crowd.answer, USUAL_RATE, rig.after(RECOVERY))
        await settle(discord)

        figures = f"{len(flood) / SECONDS:.0f} sent and {rate:.0f} confirmed a second"
        yield rate >= 0.7 * best, f"twice the best {best:.0f}: {figures}, {rate / best:.0%} (70%)"
        sent = [*flood, *easing, *later]
        yield _outcomes(_in_time(sent), await stored(database) - before, len(sent))
        middle, end = memory[len(memory) // 2], memory[-1]
        yield end < 1.05 * middle, f"memory: {memory[0]:.0f}, {middle:.0f}, {end:.0f} MB"
        quick, times = rig.response_times(later)
        yield quick and confirmed(later) == later, f"{RECOVERY} s later: {times}"
        yield rig.errors_row(bot)


def _in_time(sent: Sequence[Interaction]) -> list[Interaction]:
    return [each for each in sent if each.first]


def _outcomes(heard: Sequence[Interaction], new_rows: int, sent: int = CROWD) -> Row:
    """Each who heard anything hears the truth, and nothing is stored for the others."""
    told, refused = len(confirmed(heard)), sum(says(each, "not saved") for each in heard)
    figures = (
        f"{told} confirmed, {new_rows} stored, {refused} not saved, {sent - len(heard)} expired"
    )
    return told + refused == len(heard) and told == new_rows, figures
