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
from functools import partial
from typing import Literal

from bot.games.daily import standings
from bot.games.daily.service import Daily
from bot.jobs import Hand
from bot.services import Services
from bot.store import rounds, scores, servers
from bot.store.database import StoreError
from bot.store.records import Post, Round
from bot.store.schedules import ServerSchedule

log = logging.getLogger(__name__)

SEND_TIMEOUT = 45  # seconds; well inside the claim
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


async def due(services: Services) -> list[int]:
    async with services.database.read() as db:
        return await servers.due(db, services.clock())


async def advance(
    services: Services,
    daily: Daily,
    guild_id: int,
    deliver: Callable[[Delivery], Awaitable[tuple[int, int]]],
) -> Literal["sent", "failed"] | None:
    """Settle a closed round, open the next one, and deliver what has not been posted."""
    await daily.score_writer.catch_up(guild_id)  # an answer in the last second belongs in the recap
    if (state := await daily.claims.claim(guild_id)) is None:
        return None
    sent, trouble = None, None
    try:
        if delivery := await _undelivered(services, daily, state):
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
    await daily.claims.release(state.server, sent, trouble)
    return "failed" if trouble else "sent" if sent else None


async def take_stale_posts(
    services: Services, shard_count: int, shards: Collection[int]
) -> list[Post]:
    """Some posts whose counts have changed. Each goes to one caller."""
    async with services.database.write() as db:
        return await rounds.take_stale(db, shard_count, shards, EDITS_A_PASS)


async def challenge_of(
    services: Services, daily: Daily, post: Post
) -> tuple[Challenge, int | None]:
    """What a post should say now, and the role that it names."""
    round, hands = await daily.round(post.guild_id, post.day), await daily.hands(post.day)
    async with services.database.read() as db:
        server = await servers.get(db, post.guild_id)
        [solvers] = await scores.solvers(db, [round])
    return Challenge(round, hands, solvers), server.role_id


async def _undelivered(services: Services, daily: Daily, state: ServerSchedule) -> Delivery | None:
    """An open round needs its challenge posted, and the last one before a pause its recap."""
    server, round = state.server, state.last
    if round is None or server.channel_id is None:
        return None
    if is_open := not round.settled:
        await daily.remember(round)
    kind: Literal["challenge", "recap"] = "challenge" if is_open else "recap"
    if state.posted(round, kind) or not (is_open or server.paused):
        return None
    post = Post(round.guild_id, round.day, kind, server.channel_id, services.clock())
    challenge = Challenge(round, await daily.hands(round.day), state.solvers) if is_open else None
    ended, recap = next((each for each in state.rounds if each.settled), None), None
    if ended and not state.posted(ended, "recap"):
        async with daily.recapping:
            recap = await standings.recap(services, daily, ended)
    earlier, role_id = state.posts.get((round.day, kind)), server.role_id if is_open else None
    return Delivery(
        post, earlier, challenge, recap, role_id, partial(daily.claims.record_try, post)
    )
