"""Dealt hands, each server's rounds and posts, and when the bot was up."""

import json
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete, func, select, update

from bot.store.database import Connection, add, put
from bot.store.records import Post, Round
from bot.store.schema import deals, posts, rounds, uptime


async def dealt(db: Connection, first: int, last: int) -> dict[int, list[tuple[int, ...]]]:
    rows = await db.execute(select(deals).where(deals.c.day.between(first, last)))
    return {day: [tuple(cards) for cards in json.loads(hands)] for day, hands in rows}


async def add_deal(db: Connection, day: int, hands: Sequence[Sequence[int]]) -> None:
    await add(db, deals, {"day": day, "hands": json.dumps(hands)})


async def get(db: Connection, guild_id: int, day: int) -> Round | None:
    row = (await db.execute(select(rounds).filter_by(guild_id=guild_id, day=day))).first()
    return Round(*row) if row else None


async def latest(db: Connection, guild_id: int, before: int | None = None) -> Round | None:
    query = select(rounds).filter_by(guild_id=guild_id).order_by(rounds.c.day.desc()).limit(1)
    if before is not None:
        query = query.where(rounds.c.day < before)
    row = (await db.execute(query)).first()
    return Round(*row) if row else None


async def opened_since(db: Connection, since: datetime, now: datetime) -> list[Round]:
    query = select(rounds).where(rounds.c.opens_at >= since, rounds.c.closes_at > now)
    return [Round(*row) for row in await db.execute(query)]


async def save(db: Connection, round: Round) -> None:
    await put(db, rounds, vars(round))


async def last_binding_day(db: Connection, guild_id: int) -> int | None:
    query = select(rounds.c.day).filter_by(guild_id=guild_id, binding=True)
    day: int | None = await db.scalar(query.order_by(rounds.c.day.desc()).limit(1))
    return day


async def post(db: Connection, round: Round, kind: str) -> Post | None:
    query = select(posts).filter_by(guild_id=round.guild_id, day=round.day, kind=kind)
    row = (await db.execute(query)).first()
    return Post(*row) if row else None


async def save_post(db: Connection, post: Post) -> None:
    await put(db, posts, vars(post))


async def set_stale(db: Connection, guild_id: int, day: int, stale: bool) -> bool:
    """Whether this call changed the mark on the round's post."""
    change = update(posts).filter_by(guild_id=guild_id, day=day, kind="challenge", stale=not stale)
    return (await db.execute(change.values(stale=stale))).rowcount == 1


async def stale_posts(db: Connection) -> list[Post]:
    query = select(posts).filter_by(stale=True).where(posts.c.message_id.is_not(None))
    return [Post(*row) for row in await db.execute(query.order_by(func.random()))]


async def save_uptime(
    db: Connection, shard_count: int, since: dict[int, datetime], until: datetime
) -> None:
    rows: list[dict[str, object]] = [
        {"shard_count": shard_count, "shard_id": shard_id, "since": start, "until": until}
        for shard_id, start in since.items()
    ]
    await put(db, uptime, *rows)


async def uptime_after(
    db: Connection, moment: datetime
) -> list[tuple[int, int, datetime, datetime]]:
    """Shard count, shard id, start and end of each span that ends after `moment`, in order."""
    query = select(uptime).where(uptime.c.until > moment).order_by(uptime.c.since)
    return [(count, shard, since, until) for count, shard, since, until in await db.execute(query)]


async def drop_uptime_before(db: Connection, moment: datetime) -> None:
    await db.execute(delete(uptime).where(uptime.c.until < moment))
