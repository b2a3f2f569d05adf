"""Reads and writes many servers with their latest rounds and posts, in a few statements."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import Executable, delete, func, select, union, update

from bot.store import champions, reminders, scores
from bot.store.database import Connection, among, put, record
from bot.store.posts import POSTS
from bot.store.records import Place, Post, Round, Server
from bot.store.rounds import ROUNDS
from bot.store.schema import players, posts, rounds, servers


@dataclass
class ServerSchedule:
    """A server's row, with its last two rounds and their posts."""

    server: Server
    rounds: list[Round] = field(default_factory=list)  # the last two, the latest first
    posts: dict[tuple[int, str], Post] = field(default_factory=dict)  # theirs, by day and kind
    solvers: list[int] = field(default_factory=list)  # of each hand in the latest
    podium: list[Place] = field(default_factory=list)  # of the week that the latest's post names
    reminds: bool = False  # whether anyone has asked for reminders

    @property
    def last(self) -> Round | None:
        return self.rounds[0] if self.rounds else None

    def posted(self, round: Round, kind: str) -> Post | None:
        """The round's post, if it is known to have arrived."""
        post = self.posts.get((round.day, kind))
        return post if post and post.message_id else None


_SERVERS = (
    select(servers)
    .where(among(servers, "guild_id"))
    .order_by(servers.c.guild_id)  # one order for everyone's locks, or two could deadlock
)
_LOCKED_SERVERS = _SERVERS.with_for_update()
_FREE_SERVERS = _SERVERS.with_for_update(skip_locked=True)
_own = rounds.alias()
_DAY_BEFORE_LAST = (
    select(_own.c.day)
    .filter_by(guild_id=servers.c.guild_id)
    .order_by(_own.c.day.desc())
    .limit(1)
    .offset(1)
    .scalar_subquery()
)
_ROUNDS = (
    ROUNDS.join_from(servers, rounds, rounds.c.guild_id == servers.c.guild_id)
    .where(among(servers, "guild_id"))
    .where(rounds.c.day >= func.coalesce(_DAY_BEFORE_LAST, -(2**31)))
    .order_by(rounds.c.day.desc())
)


async def lock(db: Connection, guild_ids: Sequence[int], wait: bool = True) -> list[ServerSchedule]:
    """Each server's schedule, held until the transaction ends.

    Without `wait`, a server that another transaction holds looks as if it were not set up.
    """
    return await read(db, guild_ids, _LOCKED_SERVERS if wait else _FREE_SERVERS)


async def read(
    db: Connection, guild_ids: Sequence[int], query: Executable = _SERVERS
) -> list[ServerSchedule]:
    wanted = {"guild_id": list(guild_ids)}
    held = {row.guild_id: record(Server, row) for row in await db.execute(query, wanted)}
    states = {id: ServerSchedule(held.get(id) or Server(id)) for id in guild_ids}
    recent = [record(Round, row) for row in await db.execute(_ROUNDS, wanted)]
    for round in recent:
        states[round.guild_id].rounds.append(round)
    for row in await db.execute(POSTS, wanted | {"day": list({each.day for each in recent})}):
        states[row.guild_id].posts[row.day, row.kind] = record(Post, row)
    latest = [state.last for state in states.values() if state.last]
    for round, counts in zip(latest, await scores.solvers(db, latest), strict=True):
        states[round.guild_id].solvers = counts
    for guild_id, places in (await champions.podiums(db, latest)).items():
        states[guild_id].podium = places
    for guild_id in await reminders.wanted_in(db, guild_ids):
        states[guild_id].reminds = True
    return list(states.values())


async def save(db: Connection, records: Sequence[Server | Round | Post]) -> None:
    for kind, table in (Server, servers), (Round, rounds), (Post, posts):
        chosen = [each for each in records if isinstance(each, kind)]
        if chosen:
            await put(db, table, *map(vars, sorted(chosen, key=lambda each: each.guild_id)))


async def forget_post(db: Connection, post: Post) -> None:
    await db.execute(delete(posts).filter_by(guild_id=post.guild_id, day=post.day, kind=post.kind))


async def ahead(db: Connection, begun_after: datetime, due_after: datetime) -> list[int]:
    """The servers with a round that opens after one time, or with nothing due until another."""
    early = select(rounds.c.guild_id).where(rounds.c.opens_at > begun_after)
    asleep = select(servers.c.guild_id).where(
        (servers.c.due_at > due_after) | (servers.c.claimed_until > begun_after)
    )
    return sorted(await db.scalars(union(early, asleep)))


async def withdraw_from(db: Connection, guild_id: int, day: int) -> None:
    """Delete the rounds from `day` on. A streak that reached them ends on the last one left."""
    for table in rounds, posts:
        await db.execute(delete(table).filter_by(guild_id=guild_id).where(table.c.day >= day))
    last = await db.scalar(select(func.max(rounds.c.day)).filter_by(guild_id=guild_id))
    theirs = update(players).filter_by(guild_id=guild_id).where(players.c.last_day >= day)
    await db.execute(theirs.values(last_day=last))
