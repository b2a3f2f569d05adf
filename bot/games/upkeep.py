"""Housekeeping: when the bot was up, which servers it is still in, and expiring their data."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from bot.games.daily import Daily
from bot.games.schedule import Clock
from bot.store import privacy, rounds, servers
from bot.store.database import Connection, Database

KEPT_AFTER_REMOVAL = timedelta(days=30)
UPTIME_KEPT = timedelta(days=90)
LONGEST_BEAT = timedelta(hours=1)  # a longer silence means that the machine was asleep


def shard_of(guild_id: int, shard_count: int) -> int:
    return (guild_id >> 22) % shard_count


class Uptime:
    """Records the spans in which each shard could take answers."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self.database = database
        self.clock = clock
        self._since: dict[int, datetime] = {}
        self._last_beat = clock()

    async def beat(self, shard_count: int, connected: Collection[int]) -> None:
        now = self.clock()
        unbroken = self._since if now - self._last_beat <= LONGEST_BEAT else {}
        since = {shard: unbroken.get(shard, now) for shard in connected}
        self._since = {}  # if the write fails, answers are failing too, and the spans end
        if since:
            async with self.database.write() as db:
                await rounds.save_uptime(db, shard_count, since, now)
                await rounds.drop_uptime_before(db, now - UPTIME_KEPT)
        self._since, self._last_beat = since, now


async def time_up(db: Connection, guild_id: int, start: datetime, end: datetime) -> timedelta:
    """For how long between `start` and `end` some process was serving this server."""
    total = timedelta()
    for shard_count, shard_id, since, until in await rounds.uptime_after(db, start):
        since, until = max(since, start), min(until, end)
        if shard_of(guild_id, shard_count) == shard_id and since < until:
            total += until - since
            start = until  # overlapping processes count once
    return total


async def roll_call(daily: Daily, ours: Callable[[int], bool], present: Collection[int]) -> None:
    """Note removals and returns. A server in an outage is still among those `present`."""
    now = daily.clock()
    async with daily.database.read() as db:
        known = await servers.presence(db)
    changed = [id for id, here in known.items() if ours(id) and here != (id in present)]
    async with daily.database.write() as db:
        await servers.mark(db, (id for id in changed if known[id]), left_at=now, due_at=None)
        await servers.mark(db, (id for id in changed if not known[id]), left_at=None, due_at=now)


async def purge(daily: Daily, still_gone: Callable[[int], bool]) -> None:
    async with daily.database.read() as db:
        expired = await servers.left_before(db, daily.clock() - KEPT_AFTER_REMOVAL)
    for guild_id in expired:
        erased = False
        while not erased and still_gone(guild_id):
            async with daily.database.write() as db:
                erased = await privacy.erase_server(db, guild_id)
