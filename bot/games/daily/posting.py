"""Decides what a server's channel needs next: a round's post, its reminder, or its recap."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass

from bot.games import retrying
from bot.games.daily import reminders
from bot.games.daily.recap import Recap, recap
from bot.games.daily.reminders import Reminder
from bot.games.daily.service import Daily
from bot.games.hands import Studied
from bot.services import Services
from bot.store import rounds, schedules, servers
from bot.store.records import Place, Post, Round
from bot.store.schedules import ServerSchedule

EDITS_A_PASS = 100


@dataclass(frozen=True)
class OpenRound:
    """The open round, as its post shows it."""

    round: Round
    hands: Sequence[Studied]
    solvers: Sequence[int]


@dataclass(frozen=True)
class Delivery:
    """The contents of a daily post. One that begins a pause has only a recap."""

    post: Post
    open_round: OpenRound | None
    recap: Recap | None
    role_id: int | None
    podium: Sequence[Place] = ()  # of the week that the round names


async def due(services: Services) -> list[int]:
    async with services.database.read() as db:
        return await servers.due(db, services.clock())


async def advance(
    services: Services,
    daily: Daily,
    guild_id: int,
    deliver: Callable[[Delivery | Reminder], Awaitable[Post]],
) -> None:
    """Settle a closed round, open the next one, and deliver what has not been posted."""
    await daily.score_writer.catch_up(guild_id)  # an answer in the last second belongs in the recap
    if (state := await daily.claims.claim(guild_id)) is None:
        return

    async def send() -> Post | None:
        delivery = await _undelivered(services, daily, state)
        return await deliver(delivery) if delivery else None

    await daily.claims.release(state.server, *await retrying.tried(guild_id, send()))


async def take_stale_posts(
    services: Services, shard_count: int, shards: Collection[int]
) -> list[Post]:
    """Some posts whose counts have changed. Each goes to one caller."""
    async with services.database.write() as db:
        return await rounds.take_stale(db, shard_count, shards, EDITS_A_PASS)


async def _undelivered(
    services: Services, daily: Daily, state: ServerSchedule
) -> Delivery | Reminder | None:
    """An open round needs its post and then its reminder, and the last before a pause its recap."""
    server, round = state.server, state.last
    if round is None or server.channel_id is None:
        return None
    await daily.remember(round)
    is_open = not round.settled
    kind = Post.DAILY if is_open else "recap"
    if state.posted(round, kind) or not (is_open or server.paused):
        return await reminders.due(services, state)
    post = Post(round.guild_id, round.day, kind, server.channel_id, services.clock())
    return await _contents(services, daily, state, post)


async def redrawn(services: Services, daily: Daily, post: Post) -> Delivery | None:
    """What a post should say now. None if a newer one has replaced it."""
    async with services.database.read() as db:
        [state] = await schedules.read(db, [post.guild_id])
    if not state.last or state.last.day != post.day:
        return None
    return await _contents(services, daily, state, post)


async def _contents(
    services: Services, daily: Daily, state: ServerSchedule, post: Post
) -> Delivery:
    """A daily post recaps the round before it, unless a pause has done so."""
    open_round, role_id, (ended, *earlier) = None, None, state.rounds
    if post.kind == Post.DAILY:
        open_round = OpenRound(ended, await daily.hands(ended), state.solvers)
        role_id = state.server.role_id
        if not earlier or state.posted(ended := earlier[0], "recap"):
            return Delivery(post, open_round, None, role_id, state.podium)
    async with daily.recapping:
        summary = await recap(services, daily, ended)
    return Delivery(post, open_round, summary, role_id, state.podium)
