"""Open challenges, and the solutions that players have found. Both go once they are revealed."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BigInteger, Column, Integer, Table, Text, delete, select

from bot.store.database import Connection, put, record
from bot.store.exclusions import counted
from bot.store.schema import Moment, key, metadata, required

# A challenge and its finds are kept only until it is revealed.
challenges = Table(
    "challenges",
    metadata,
    key("challenge_id", BigInteger),
    required("guild_id", BigInteger, index=True),
    required("channel_id", BigInteger),
    required("starter_id", BigInteger),
    required("puzzle", Text),
    required("solutions", Text),
    Column("total", Integer),
    required("closes_at", Moment),
    required("due_at", Moment, index=True),
    Column("claimed_until", Moment),
    Column("message_id", BigInteger),
    info={
        "exported": ("guild_id", "channel_id", "challenge_id", "starter_id", "puzzle", "closes_at")
    },
)
finds = Table(
    "finds",
    metadata,
    key("guild_id", BigInteger),
    key("challenge_id", BigInteger),
    key("user_id", BigInteger, index=True),
    key("fingerprint", Text),
    required("expression", Text),
    required("found_at", Moment),
)


@dataclass(frozen=True)
class Challenge:
    challenge_id: int  # of the interaction that posed it
    guild_id: int
    channel_id: int
    starter_id: int  # 0 once they have deleted their data
    puzzle: str  # JSON
    solutions: str  # JSON: the first ones, by fingerprint
    total: int | None  # of its solutions; None if they could not all be listed
    closes_at: datetime
    due_at: datetime  # when its channel is next owed something
    claimed_until: datetime | None = None
    message_id: int | None = None


@dataclass(frozen=True)
class Find:
    guild_id: int
    challenge_id: int
    user_id: int
    fingerprint: str
    expression: str
    found_at: datetime


async def ids(db: Connection) -> set[int]:
    return set(await db.scalars(select(challenges.c.challenge_id)))


async def due(db: Connection, now: datetime) -> list[Challenge]:
    query = select(challenges).where(challenges.c.due_at <= now).order_by(challenges.c.due_at)
    return [record(Challenge, row) for row in await db.execute(query)]


async def with_ids(db: Connection, wanted: Collection[int]) -> list[Challenge]:
    query = select(challenges).where(challenges.c.challenge_id.in_(wanted))
    return [record(Challenge, row) for row in await db.execute(query)]


async def open_in(db: Connection, guild_id: int, now: datetime) -> list[Challenge]:
    query = select(challenges).filter_by(guild_id=guild_id).where(challenges.c.closes_at > now)
    return [record(Challenge, row) for row in await db.execute(query)]


async def lock(db: Connection, challenge_id: int) -> Challenge | None:
    query = select(challenges).filter_by(challenge_id=challenge_id).with_for_update()
    row = (await db.execute(query)).first()
    return record(Challenge, row) if row else None


async def save(db: Connection, challenge: Challenge) -> None:
    await put(db, challenges, vars(challenge))


async def remove(db: Connection, challenge: Challenge) -> None:
    its = {"guild_id": challenge.guild_id, "challenge_id": challenge.challenge_id}
    for table in challenges, finds:
        await db.execute(delete(table).filter_by(**its))


async def finds_of(db: Connection, challenge: Challenge, user_id: int | None = None) -> list[Find]:
    """One player's, or those of all who are not excluded. The earliest comes first."""
    query = select(finds).filter_by(
        guild_id=challenge.guild_id, challenge_id=challenge.challenge_id
    )
    query = query.where(counted(finds) if user_id is None else finds.c.user_id == user_id)
    rows = await db.execute(query.order_by(finds.c.found_at, finds.c.user_id))
    return [record(Find, row) for row in rows]


async def add_find(db: Connection, find: Find) -> None:
    await put(db, finds, vars(find))
