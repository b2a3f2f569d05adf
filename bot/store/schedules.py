"""Reads and writes many servers with their latest rounds and posts, in a few statements."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import Executable, func, select

from bot.store import scores
from bot.store.database import Connection, among, put, record
from bot.store.posts import POSTS
from bot.store.records import Post, Round, Server
from bot.store.rounds import ROUNDS
from bot.store.schema import posts, rounds, servers


@dataclass
class ServerSchedule:
    """A server's row, with its last two rounds and their posts."""

    server: Server
    rounds: list[Round] = field(default_factory=list)  # the last two, the latest first
    posts: dict[tuple[int, str], Post] = field(default_factory=dict)  # theirs, by day and kind
    solvers: list[int] = field(default_factory=list)  # of each hand in the latest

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
    return list(states.values())


async def save(db: Connection, records: Sequence[Server | Round | Post]) -> None:
    for kind, table in (Server, servers), (Round, rounds), (Post, posts):
        chosen = [each for each in records if isinstance(each, kind)]
        if chosen:
            await put(db, table, *map(vars, sorted(chosen, key=lambda each: each.guild_id)))
