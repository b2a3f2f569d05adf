"""Claims a server that is due, settling and opening its rounds, and releases it afterwards.

Thousands of servers can be due in one minute, so each kind of write is batched.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.games.batching import Batcher
from bot.games.daily import schedule, uptime
from bot.services import Clock
from bot.store import rounds, schedules
from bot.store.database import Connection, Database
from bot.store.records import Post, Round, Server
from bot.store.schedules import ServerSchedule

REQUIRED_UPTIME = timedelta(hours=12)
CLAIM = timedelta(minutes=2)
RETRY_SOON = timedelta(minutes=1)
RETRY_LATER = timedelta(minutes=30)
REST = 0.2  # seconds between two batches, which leaves the database to the answers

Ending = tuple[Server, Post | None, str | None]  # as claimed, what was sent, and any trouble


class Claims:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.database = database
        self.clock = clock
        self._claims = Batcher(self._claim, REST)
        self._releases = Batcher(self._release, REST)

    async def claim(self, guild_id: int) -> ServerSchedule | None:
        """None if nothing is due, or if another process has the server."""
        return await self._claims.submit(guild_id, guild_id)

    async def release(self, claimed: Server, sent: Post | None, trouble: str | None) -> None:
        await self._releases.submit(claimed.guild_id, (claimed, sent, trouble))

    async def finish(self) -> None:
        for batcher in self._claims, self._releases:
            await batcher.finish()

    async def _claim(self, guild_ids: Sequence[int]) -> list[ServerSchedule | None]:
        async with self.database.write() as db:
            held, now = await schedules.lock(db, guild_ids, wait=False), self.clock()
            won = {each.server.guild_id: each for each in held if _is_claimable(each.server, now)}
            await settle(db, list(won.values()), now)
            changed: list[Server | Round] = []
            for state in won.values():
                if state.last and not state.server.paused:
                    day, moment = schedule.upcoming(state.server, state.last, now)
                    if moment <= now:
                        open_round(state, day, now)
                changed += replace(state.server, claimed_until=now + CLAIM), *state.rounds
            await schedules.save(db, changed)
        return list(map(won.get, guild_ids))

    async def _release(self, endings: Sequence[Ending]) -> list[None]:
        async with self.database.write() as db:
            held = await schedules.lock(db, [claimed.guild_id for claimed, _, _ in endings])
            changed: list[Server | Post] = []
            for state, (claimed, sent, trouble) in zip(held, endings, strict=True):
                # Players may have answered since the post was written.
                if sent and sent.kind == "challenge" and any(state.solvers):
                    changed.append(replace(sent, stale=True))
                server = replace(state.server, claimed_until=None, trouble=trouble)
                # A different time means that an admin or a removal came in between, which stands.
                if server.due_at == claimed.due_at:
                    server = replace(server, due_at=_next_due(server, state.last, self.clock()))
                changed.append(server)
            await schedules.save(db, changed)
        return [None] * len(endings)


async def settle(db: Connection, held: Sequence[ServerSchedule], now: datetime) -> None:
    """Once a round has closed, decide whether it can break streaks, and extend the server's."""
    closed = [
        (state, round)
        for state in held
        if (round := state.last) and not round.settled and round.closes_at <= now
    ]
    spans = await rounds.uptime_after(db, min((each.opens_at for _, each in closed), default=now))
    for state, round in closed:
        breaks_streaks = False
        if post := state.posted(round, "challenge"):
            end = min(round.closes_at, state.server.left_at or round.closes_at)
            breaks_streaks = (
                uptime.time_up(spans, round.guild_id, post.tried_at, end) >= REQUIRED_UPTIME
            )
        streak = round.streak + 1 if any(state.solvers) else 0 if breaks_streaks else round.streak
        state.rounds[0] = replace(round, breaks_streaks=breaks_streaks, streak=streak)


def open_round(state: ServerSchedule, day: int, now: datetime) -> None:
    server, streak = state.server, state.last.streak if state.last else 0
    round = Round(
        server.guild_id, day, now, schedule.closing(server, day), streak=streak, bonus=server.bonus
    )
    state.rounds, state.solvers = [round, *state.rounds[:1]], [0] * round.levels


def _is_claimable(server: Server, now: datetime) -> bool:
    claimed = server.claimed_until is not None and server.claimed_until > now
    return server.due_at is not None and server.due_at <= now and not claimed


def _next_due(server: Server, last: Round | None, now: datetime) -> datetime | None:
    moments = []
    if last and not last.settled:
        moments.append(last.closes_at)
    elif last and (next_post := schedule.next_post(server, last, now)):
        moments.append(next_post)
    if server.trouble:
        moments.append(now + (RETRY_SOON if server.trouble == "discord" else RETRY_LATER))
    return min(moments, default=None)
