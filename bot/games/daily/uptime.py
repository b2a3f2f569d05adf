"""When the bot was up. A round that it mostly missed breaks no streak."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from bot.services import Clock
from bot.store import rounds
from bot.store.database import Database

UPTIME_KEPT = timedelta(days=90)
LONGEST_BEAT = timedelta(hours=1)  # a longer gap means that the machine slept, or the clock moved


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
        unbroken = self._since if abs(now - self._last_beat) <= LONGEST_BEAT else {}
        since = {shard: unbroken.get(shard, now) for shard in connected}
        self._since = {}  # if the write fails, answers are failing too, and the spans end
        if since:
            async with self.database.write() as db:
                await rounds.save_uptime(db, shard_count, since, now)
                await rounds.drop_uptime_before(db, now - UPTIME_KEPT)
        self._since, self._last_beat = since, now


def time_up(
    spans: Iterable[rounds.Span], guild_id: int, start: datetime, end: datetime
) -> timedelta:
    """For how long between `start` and `end` some process was serving this server."""
    total = timedelta()
    for shard_count, shard_id, since, until in spans:
        since, until = max(since, start), min(until, end)
        if shard_of(guild_id, shard_count) == shard_id and since < until:
            total += until - since
            start = until  # overlapping processes count once
    return total
