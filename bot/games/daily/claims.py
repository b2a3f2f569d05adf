"""Lets one process at a time serve a server that is due.

Claiming it also closes and opens its rounds, and releasing it sets when it is next due.
Thousands of servers can be due in one minute, so each kind of write is batched.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.games import retrying
from bot.games.batching import Batcher
from bot.games.daily import reminders, schedule, uptime, week
from bot.services import Clock
from bot.store import rounds, schedules
from bot.store.database import Connection, Database
from bot.store.records import Post, Round, Server
from bot.store.schedules import ServerSchedule

REQUIRED_UPTIME = timedelta(hours=12)
REST = 0.2  # seconds between two batches, which leaves the database to the answers

Release = tuple[Server, Post | None, str | None]  # as claimed, what was sent, and any trouble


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
            won = {
                each.server.guild_id: each
                for each in held
                if retrying.is_claimable(each.server.due_at, each.server.claimed_until, now)
            }
            await settle(db, list(won.values()), now)
            due = [(each, schedule.due_round(each.server, each.last, now)) for each in won.values()]
            await open_rounds(db, [(state, round) for state, round in due if round])
            changed: list[Server | Round] = []
            for state in won.values():
                await _follow_channel(db, state)
                changed += replace(state.server, claimed_until=now + retrying.CLAIM), *state.rounds
            await schedules.save(db, changed)
        return list(map(won.get, guild_ids))

    async def _release(self, releases: Sequence[Release]) -> list[None]:
        async with self.database.write() as db:
            held = await schedules.lock(db, [claimed.guild_id for claimed, _, _ in releases])
            changed: list[Server | Post] = []
            for state, (claimed, sent, trouble) in zip(held, releases, strict=True):
                # Players may have answered since the post was written.
                if sent and sent.kind == Post.DAILY and any(state.solvers):
                    changed.append(replace(sent, stale=True))
                state.server = replace(state.server, claimed_until=None, trouble=trouble)
                # A different time means that an admin or a removal came in between, which stands.
                if state.server.due_at == claimed.due_at:
                    due_at = next_due(state, self.clock(), claimed.due_at)
                    state.server = replace(state.server, due_at=due_at)
                changed.append(state.server)
            await schedules.save(db, changed)
        return [None] * len(releases)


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
        if post := state.posted(round, Post.DAILY):
            end = min(round.closes_at, state.server.left_at or round.closes_at)
            breaks_streaks = (
                uptime.time_up(spans, round.guild_id, post.tried_at, end) >= REQUIRED_UPTIME
            )
        streak = round.streak + 1 if any(state.solvers) else 0 if breaks_streaks else round.streak
        state.rounds[0] = replace(round, breaks_streaks=breaks_streaks, streak=streak)


async def open_rounds(db: Connection, openings: Sequence[tuple[ServerSchedule, Round]]) -> None:
    """Put each round at the head of its schedule, which the caller saves."""
    for state, round in openings:
        streak = state.last.streak if state.last else 0
        state.rounds = [replace(round, streak=streak), *state.rounds[:1]]
        state.solvers = [0] * round.levels
    await week.crown(db, [state for state, _ in openings])


def next_due(
    state: ServerSchedule, now: datetime, done_until: datetime | None = None
) -> datetime | None:
    """When the server next needs attention. A reminder due by `done_until` has had its turn."""
    server, last = state.server, state.last
    moments = [
        last.closes_at if last and not last.settled else schedule.next_post(server, last, now)
    ]
    if (reminder := reminders.next_time(state)) and reminder > (done_until or now):
        moments.append(reminder)
    if server.trouble:
        moments.append(now + retrying.wait_after(server.trouble))
    return min(filter(None, moments), default=None)


async def _follow_channel(db: Connection, state: ServerSchedule) -> None:
    """A new channel is owed the open round's post, though not champions who have been named."""
    round = state.last
    post = state.posted(round, Post.DAILY) if round and not round.settled else None
    if round and post and post.channel_id != state.server.channel_id:
        await schedules.forget_post(db, state.posts.pop((post.day, post.kind)))
        state.rounds[0], state.podium = replace(round, names_week=None), []
