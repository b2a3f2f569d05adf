"""The record of each message that the bot sends unasked: when it was tried, and its id."""

from collections.abc import Sequence

from sqlalchemy import delete, select

from bot.store.database import Connection, among, put, record
from bot.store.records import Post
from bot.store.schema import posts

POSTS = select(posts).where(among(posts, "guild_id", "day"))


async def stored(db: Connection, wanted: Sequence[Post]) -> list[Post | None]:
    """For each post, what is recorded under its key."""
    where = {"guild_id": [each.guild_id for each in wanted], "day": list({p.day for p in wanted})}
    found = {
        post.key: post for row in await db.execute(POSTS, where) if (post := record(Post, row))
    }
    return [found.get(each.key) for each in wanted]


async def save(db: Connection, changed: Sequence[Post]) -> None:
    if changed:
        await put(db, posts, *map(vars, sorted(changed, key=lambda post: post.key)))


async def forget(db: Connection, guild_id: int, prefix: str) -> None:
    """Drop the posts of a race or a challenge that is over, by the start of their kind."""
    theirs = delete(posts).filter_by(guild_id=guild_id, day=Post.NO_DAY)
    await db.execute(theirs.where(posts.c.kind.startswith(prefix)))
