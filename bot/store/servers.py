"""Each server's settings, and when it next needs attention."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import bindparam, select, update

from bot.store.database import Connection, add, given, put, record
from bot.store.records import Server
from bot.store.schema import servers

_SERVER = select(servers).where(given(servers, "guild_id"))
_LOCKED_SERVER = _SERVER.with_for_update()


async def get(db: Connection, guild_id: int) -> Server:
    row = (await db.execute(_SERVER, {"guild_id": guild_id})).first()
    return record(Server, row) if row else Server(guild_id)


async def lock(db: Connection, guild_id: int) -> Server:
    """The server's row, made if need be, and held until the transaction ends."""
    while not (row := (await db.execute(_LOCKED_SERVER, {"guild_id": guild_id})).first()):
        await add(db, servers, vars(Server(guild_id)))
    return record(Server, row)


async def save(db: Connection, server: Server) -> None:
    await put(db, servers, vars(server))


async def due(db: Connection, now: datetime) -> list[int]:
    query = select(servers.c.guild_id).where(servers.c.due_at <= now).order_by(servers.c.due_at)
    return list(await db.scalars(query))


async def presence(db: Connection) -> dict[int, bool]:
    """Whether the bot is thought to be in each server."""
    rows = await db.execute(select(servers.c.guild_id, servers.c.left_at))
    return {guild_id: left_at is None for guild_id, left_at in rows}


async def mark(
    db: Connection, guild_ids: Iterable[int], left_at: datetime | None, due_at: datetime | None
) -> None:
    if rows := [{"id": guild_id} for guild_id in guild_ids]:
        change = update(servers).where(servers.c.guild_id == bindparam("id"))
        await db.execute(change.values(left_at=left_at, due_at=due_at), rows)


async def languages(db: Connection) -> dict[int, str]:
    query = select(servers.c.guild_id, servers.c.language).where(servers.c.language.is_not(None))
    return {row.guild_id: row.language for row in await db.execute(query)}


async def left_before(db: Connection, moment: datetime) -> list[int]:
    return list(await db.scalars(select(servers.c.guild_id).where(servers.c.left_at <= moment)))
