"""The three writes of a server's turn: claim it and open its round, record a try, release it.

Thousands of servers can be due in one minute, so each kind of write is batched.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.games import schedule, uptime
from bot.games.batching import Batcher
from bot.store import dockets, rounds
from bot.store.database import Connection, Database
from bot.store.dockets import Docket
from bot.store.records import Post, Round, Server

BINDING_UPTIME = timedelta(hours=12)
CLAIM = timedelta(minutes=2)
RETRY_SOON = timedelta(minutes=1)
RETRY_LATER = timedelta(minutes=30)
REST = 0.2  # seconds between two batches, which leaves the database to the answers

Ending = tuple[Server, Post | None, str | None]  # as claimed, what was sent, and any trouble


class Turns:
    def __init__(self, database: Database, clock: schedule.Clock) -> None:
        self.database = database
        self.clock = clock
        self._claims = Batcher(self._claim, REST)
        self._tries = Batcher(self._record_tries, REST)
        self._releases = Batcher(self._release, REST)

    async def claim(self, guild_id: int) -> Docket | None:
        """None if nothing is due, or if another process has the server."""
        return await self._claims.submit(guild_id, guild_id)

    async def record_try(self, post: Post) -> None:
        await self._tries.submit(post.guild_id, post)

    async def release(self, claimed: Server, sent: Post | None, trouble: str | None) -> None:
        await self._releases.submit(claimed.guild_id, (claimed, sent, trouble))

    async def finish(self) -> None:
        for batcher in self._claims, self._tries, self._releases:
            await batcher.finish()

    async def _claim(self, guild_ids: Sequence[int]) -> list[Docket | None]:
        async with self.database.write() as db:
            held, now = await dockets.lock(db, guild_ids, wait=False), self.clock()
            won = {each.server.guild_id: each for each in held if _is_claimable(each.server, now)}
            await settle(db, list(won.values()), now)
            changed: list[Server | Round] = []
            for docket in won.values():
                if docket.last and not docket.server.paused:
                    day, moment = schedule.upcoming(docket.server, docket.last, now)
                    if moment <= now:
                        open_round(docket, day, now)
                changed += replace(docket.server, claimed_until=now + CLAIM), *docket.rounds
            await dockets.save(db, changed)
        return list(map(won.get, guild_ids))

    async def _record_tries(self, posts: Sequence[Post]) -> list[None]:
        async with self.database.write() as db:
            await dockets.save(db, posts)
        return [None] * len(posts)

    async def _release(self, endings: Sequence[Ending]) -> list[None]:
        async with self.database.write() as db:
            held = await dockets.lock(db, [claimed.guild_id for claimed, _, _ in endings])
            changed: list[Server | Post] = []
            for docket, (claimed, sent, trouble) in zip(held, endings, strict=True):
                if sent:
                    # Players may have answered since the post was written.
                    stale = sent.kind == "challenge" and any(docket.solvers)
                    changed.append(replace(sent, stale=stale))
                server = replace(docket.server, claimed_until=None, trouble=trouble)
                # A different time means that an admin or a removal came in between, which stands.
                if server.due_at == claimed.due_at:
                    server = replace(server, due_at=_next_due(server, docket.last, self.clock()))
                changed.append(server)
            await dockets.save(db, changed)
        return [None] * len(endings)


async def settle(db: Connection, held: Sequence[Docket], now: datetime) -> None:
    """Once a round has closed, decide whether it can break streaks, and extend the server's."""
    closed = [
        (docket, round)
        for docket in held
        if (round := docket.last) and round.binding is None and round.closes_at <= now
    ]
    spans = await rounds.uptime_after(db, min((each.opens_at for _, each in closed), default=now))
    for docket, round in closed:
        binding = False
        if post := docket.posted(round, "challenge"):
            end = min(round.closes_at, docket.server.left_at or round.closes_at)
            binding = uptime.time_up(spans, round.guild_id, post.tried_at, end) >= BINDING_UPTIME
        streak = round.streak + 1 if any(docket.solvers) else 0 if binding else round.streak
        docket.rounds[0] = replace(round, binding=binding, streak=streak)


def open_round(docket: Docket, day: int, now: datetime) -> None:
    server, streak = docket.server, docket.last.streak if docket.last else 0
    round = Round(server.guild_id, day, now, schedule.closing(server, day), streak=streak)
    docket.rounds, docket.solvers = [round, *docket.rounds[:1]], [0, 0, 0]


def _is_claimable(server: Server, now: datetime) -> bool:
    claimed = server.claimed_until is not None and server.claimed_until > now
    return server.due_at is not None and server.due_at <= now and not claimed


def _next_due(server: Server, last: Round | None, now: datetime) -> datetime | None:
    moments = []
    if last and last.binding is None:
        moments.append(last.closes_at)
    elif last and (next_post := schedule.next_post(server, last, now)):
        moments.append(next_post)
    if server.trouble:
        moments.append(now + (RETRY_SOON if server.trouble == "discord" else RETRY_LATER))
    return min(moments, default=None)
