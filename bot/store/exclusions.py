"""Players whom an admin has taken off a server's public results."""

from sqlalchemy import ColumnElement, Table, delete, select

from bot.store import servers
from bot.store.database import Connection, add
from bot.store.schema import exclusions


def counted(table: Table) -> ColumnElement[bool]:
    """Keeps the rows of `table` whose player is not excluded in that row's server."""
    theirs = select(exclusions).filter_by(guild_id=table.c.guild_id, user_id=table.c.user_id)
    return ~theirs.exists()


async def exclude(db: Connection, guild_id: int, user_id: int) -> bool:
    """False if they were excluded already."""
    await servers.lock(db, guild_id)
    return await add(db, exclusions, {"guild_id": guild_id, "user_id": user_id})


async def readmit(db: Connection, guild_id: int, user_id: int) -> bool:
    """False if they were not excluded."""
    removed = await db.execute(delete(exclusions).filter_by(guild_id=guild_id, user_id=user_id))
    return removed.rowcount == 1


async def is_excluded(db: Connection, guild_id: int, user_id: int) -> bool:
    theirs = select(exclusions.c.user_id).filter_by(guild_id=guild_id, user_id=user_id)
    return await db.scalar(theirs) is not None


async def in_server(db: Connection, guild_id: int) -> list[int]:
    return list(await db.scalars(select(exclusions.c.user_id).filter_by(guild_id=guild_id)))
