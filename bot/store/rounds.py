"""Each server's rounds and posts, and when the bot was up."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import bindparam, delete, func, select, update

from bot.store.database import Connection, given, put, record
from bot.store.records import Post, Round
from bot.store.schema import posts, rounds, uptime

Span = tuple[int, int, datetime, datetime]  # shard count, shard id, start and end

ROUNDS = select(*(column.label(column.key) for column in rounds.c))  # one is stored by another name
_ROUND = ROUNDS.where(given(rounds, "guild_id", "day"))
_LATEST = ROUNDS.where(given(rounds, "guild_id")).order_by(rounds.c.day.desc()).limit(1)
_STREAK_CUTOFF = _LATEST.with_only_columns(rounds.c.day).where(rounds.c.breaks_streaks)
_SET_STALE = (
    update(posts)
    .filter_by(guild_id=bindparam("server"), day=bindparam("round"), kind=Post.DAILY)
    .where(posts.c.stale != bindparam("mark"))
    .values(stale=bindparam("mark"))
)
_UPTIME = select(uptime).where(uptime.c.until > bindparam("moment")).order_by(uptime.c.since)


async def get(db: Connection, guild_id: int, day: int) -> Round | None:
    row = (await db.execute(_ROUND, {"guild_id": guild_id, "day": day})).first()
    return record(Round, row) if row else None


async def latest(db: Connection, guild_id: int, before: int | None = None) -> Round | None:
    query = _LATEST if before is None else _LATEST.where(rounds.c.day < before)
    row = (await db.execute(query, {"guild_id": guild_id})).first()
    return record(Round, row) if row else None


async def opened_since(db: Connection, since: datetime, now: datetime) -> list[Round]:
    query = ROUNDS.where(rounds.c.opens_at >= since, rounds.c.closes_at > now)
    return [record(Round, row) for row in await db.execute(query)]


async def from_day(db: Connection, guild_id: int, day: int) -> list[Round]:
    query = ROUNDS.where(rounds.c.guild_id == guild_id, rounds.c.day >= day).order_by(rounds.c.day)
    return [record(Round, row) for row in await db.execute(query)]


async def streak_cutoff(db: Connection, guild_id: int) -> int | None:
    """The last day whose round broke the streaks of those who missed it."""
    day: int | None = await db.scalar(_STREAK_CUTOFF, {"guild_id": guild_id})
    return day


async def mark_stale(db: Connection, *guilds_and_days: tuple[int, int]) -> None:
    marks = [{"server": id, "round": day, "mark": True} for id, day in sorted(guilds_and_days)]
    await db.execute(_SET_STALE, marks)


async def take_stale(
    db: Connection, shard_count: int, shard_ids: Collection[int], limit: int
) -> list[Post]:
    """Some of these shards' stale posts, chosen by lot, with their marks cleared."""
    shard = posts.c.guild_id // 2**22 % shard_count
    query = select(posts).filter_by(stale=True).where(shard.in_(shard_ids))
    query = query.where(posts.c.message_id.is_not(None)).order_by(func.random()).limit(limit)
    taken = [record(Post, row) for row in await db.execute(query.with_for_update(skip_locked=True))]
    if taken:
        marks = [{"server": post.guild_id, "round": post.day, "mark": False} for post in taken]
        await db.execute(_SET_STALE, marks)
    return taken


async def save_uptime(
    db: Connection, shard_count: int, since: dict[int, datetime], until: datetime
) -> None:
    rows: list[dict[str, object]] = [
        {"shard_count": shard_count, "shard_id": shard_id, "since": start, "until": until}
        for shard_id, start in since.items()
    ]
    await put(db, uptime, *rows)


async def uptime_after(db: Connection, moment: datetime) -> list[Span]:
    """The spans that end after `moment`, in order."""
    rows = await db.execute(_UPTIME, {"moment": moment})
    return [(count, shard, since, until) for count, shard, since, until in rows]


async def drop_uptime_before(db: Connection, moment: datetime) -> None:
    await db.execute(delete(uptime).where(uptime.c.until < moment))
