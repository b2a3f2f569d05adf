"""A server's rounds, from opening to recap. The database says what is due, so this can crash at
any line, or run in two processes at once, and each post still appears once:

1. A process claims the server for a short while.
2. It records the try, and only then sends.
3. A try with no message recorded is looked for in the channel before it is sent again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

from bot.games import schedule, standings, upkeep
from bot.games.daily import Daily
from bot.jobs import Hand
from bot.store import boards, rounds, servers
from bot.store.database import Connection, StoreError
from bot.store.records import Post, Round, Server

log = logging.getLogger(__name__)

BINDING_UPTIME = timedelta(hours=12)
CLAIM = timedelta(minutes=2)
SEND_TIMEOUT = 45  # seconds; well inside the claim
RETRY_SOON = timedelta(minutes=1)
RETRY_LATER = timedelta(minutes=30)
EDITS_A_PASS = 100


class UndeliverableError(Exception):
    """A post cannot be sent until an admin acts. Its text becomes `Server.trouble`."""


@dataclass(frozen=True)
class Challenge:
    round: Round
    hands: Sequence[Hand]
    solvers: Sequence[int]


@dataclass(frozen=True)
class Delivery:
    post: Post
    earlier: Post | None  # a try that may have got through
    challenge: Challenge | None
    recap: standings.Recap | None
    role_id: int | None
    record_try: Callable[[], Awaitable[None]]  # to be awaited just before sending


async def due(daily: Daily) -> list[int]:
    async with daily.database.read() as db:
        return await servers.due(db, daily.clock())


async def advance(
    daily: Daily, guild_id: int, deliver: Callable[[Delivery], Awaitable[tuple[int, int]]]
) -> Literal["sent", "failed"] | None:
    """Settle a closed round, open the next one, and deliver what has not been posted."""
    async with daily.scheduling, daily.database.write() as db:
        server, now = await servers.lock(db, guild_id), daily.clock()
        claimed = server.claimed_until is not None and server.claimed_until > now
        if claimed or server.due_at is None or server.due_at > now:
            return None
        await servers.save(db, replace(server, claimed_until=now + CLAIM))
        round = await _turn_over(db, server, now)
    sent, trouble = None, None
    try:
        async with daily.scheduling:
            delivery = await _undelivered(daily, server, round) if round else None
        if delivery:
            async with asyncio.timeout(SEND_TIMEOUT):
                channel_id, message_id = await deliver(delivery)
            sent = replace(delivery.post, channel_id=channel_id, message_id=message_id)
    except UndeliverableError as error:
        trouble = str(error)
    except Exception as error:
        expected = isinstance(error, TimeoutError | StoreError)
        text = "Could not post in server %d, and will try again: %r"
        log.warning(text, guild_id, error, exc_info=not expected)
        trouble = "discord"
    await _release(daily, server, sent, trouble)
    return "failed" if trouble else "sent" if sent else None


async def open_round(
    db: Connection, server: Server, last: Round | None, day: int, now: datetime
) -> Round:
    last = await settle(db, last, now)
    closes_at = schedule.closing(server, day)
    round = Round(server.guild_id, day, now, closes_at, streak=last.streak if last else 0)
    await rounds.save(db, round)
    return round


async def settle(db: Connection, round: Round | None, now: datetime) -> Round | None:
    """Once a round has closed, decide whether it can break streaks, and extend the server's."""
    if round is None or round.binding is not None or now < round.closes_at:
        return round
    binding = False
    if (post := await rounds.post(db, round, "challenge")) and post.message_id:
        up = await upkeep.time_up(db, round.guild_id, post.tried_at, round.closes_at)
        binding = up >= BINDING_UPTIME
    solved = any(await boards.solvers(db, round))
    streak = round.streak + 1 if solved else 0 if binding else round.streak
    round = replace(round, binding=binding, streak=streak)
    await rounds.save(db, round)
    return round


async def take_stale_posts(daily: Daily, shard_count: int, shards: Collection[int]) -> list[Post]:
    """Some posts whose counts have changed. Each goes to one caller."""
    async with daily.database.write() as db:
        return await rounds.take_stale(db, shard_count, shards, EDITS_A_PASS)


async def put_back(daily: Daily, post: Post) -> None:
    """Leave a post whose edit failed for a later pass."""
    async with daily.database.write() as db:
        await rounds.mark_stale(db, (post.guild_id, post.day))


async def challenge_of(daily: Daily, post: Post) -> tuple[Challenge, int | None]:
    """What a post should say now, and the role that it names."""
    round, hands = await daily.round(post.guild_id, post.day), await daily.hands(post.day)
    async with daily.database.read() as db:
        server = await servers.get(db, post.guild_id)
        return Challenge(round, hands, await boards.solvers(db, round)), server.role_id


async def _turn_over(db: Connection, server: Server, now: datetime) -> Round | None:
    last = await settle(db, await rounds.latest(db, server.guild_id), now)
    if last and not server.paused:
        day, moment = schedule.upcoming(server, last, now)
        if moment <= now:
            return await open_round(db, server, last, day, now)
    return last


async def _undelivered(daily: Daily, server: Server, round: Round) -> Delivery | None:
    """An open round needs its challenge posted, and the last one before a pause its recap."""
    is_open = round.binding is None
    if server.channel_id is None or not (is_open or server.paused):
        return None
    if is_open:
        await daily.remember(round)
    kind: Literal["challenge", "recap"] = "challenge" if is_open else "recap"
    async with daily.database.read() as db:
        earlier = await rounds.post(db, round, kind)
        if earlier and earlier.message_id:
            return None
        ended = await rounds.latest(db, round.guild_id, before=round.day) if is_open else round
        if ended and (told := await rounds.post(db, ended, "recap")) and told.message_id:
            ended = None
        solvers = await boards.solvers(db, round)
    post = Post(round.guild_id, round.day, kind, server.channel_id, daily.clock())

    async def record_try() -> None:
        async with daily.database.write() as db:
            await rounds.save_post(db, post)

    challenge = Challenge(round, await daily.hands(round.day), solvers) if is_open else None
    recap = await standings.recap(daily, ended) if ended else None
    role_id = server.role_id if is_open else None
    return Delivery(post, earlier, challenge, recap, role_id, record_try)


async def _release(daily: Daily, before: Server, sent: Post | None, trouble: str | None) -> None:
    async with daily.scheduling, daily.database.write() as db:
        server, now = await servers.lock(db, before.guild_id), daily.clock()
        last = await rounds.latest(db, server.guild_id)
        if sent and last:
            # Players may have answered since the post was written.
            stale = sent.kind == "challenge" and any(await boards.solvers(db, last))
            await rounds.save_post(db, replace(sent, stale=stale))
        moments = []
        if last and last.binding is None:
            moments.append(last.closes_at)
        elif last and not server.paused:
            moments.append(schedule.upcoming(server, last, now)[1])
        if trouble:
            moments.append(now + (RETRY_SOON if trouble == "discord" else RETRY_LATER))
        # A different time means that an admin or a removal came in between, and that stands.
        due_at = min(moments, default=None) if server.due_at == before.due_at else server.due_at
        await servers.save(db, replace(server, due_at=due_at, claimed_until=None, trouble=trouble))
