"""Exporting and erasing. A new table is covered as soon as it has `user_id` or `guild_id`."""

from typing import Any

from sqlalchemy import Table, delete, select, tuple_, update

from bot.store.database import Connection
from bot.store.schema import exclusions, metadata, players, servers

BATCH = 2000  # rows


async def export_user(db: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    data = {}
    for table in _tables_with("user_id"):
        query = select(table).filter_by(user_id=user_id).order_by(*table.primary_key)
        data[table.name] = [dict(row) for row in (await db.execute(query)).mappings()]
    for table in _tables_with("starter_id"):  # its other columns would give solutions away
        query = select(*table.c[table.info["exported"]]).filter_by(starter_id=user_id)
        data[table.name] = [dict(row) for row in (await db.execute(query)).mappings()]
    return data


async def erase_user(db: Connection, user_id: int) -> None:
    for table in _tables_with("starter_id"):  # what they started goes on for the others
        await db.execute(update(table).filter_by(starter_id=user_id).values(starter_id=0))
    # Locking waits for an answer in progress, which would leave rows behind.
    theirs = select(players.c.guild_id).filter_by(user_id=user_id).order_by(players.c.guild_id)
    await db.execute(theirs.with_for_update())
    for table in _tables_with("user_id"):
        if table is not exclusions:  # a moderator's decision, which is not its subject's to undo
            await db.execute(delete(table).filter_by(user_id=user_id))


async def erase_server(db: Connection, guild_id: int) -> bool:
    """Whether all is gone. A large server takes many calls, so that none holds up other writes."""
    # The server's own row goes last: it is what says that there is more to erase.
    for table in sorted(_tables_with("guild_id"), key=lambda table: table is servers):
        some = select(*table.primary_key).filter_by(guild_id=guild_id).limit(BATCH).correlate(None)
        erased = await db.execute(delete(table).where(tuple_(*table.primary_key).in_(some)))
        if erased.rowcount == BATCH:
            return False
    return True


def _tables_with(column: str) -> list[Table]:
    return [table for table in metadata.sorted_tables if column in table.c]
