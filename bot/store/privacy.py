"""Exporting and erasing. A new table is covered as soon as it has `user_id` or `guild_id`."""

from typing import Any

from sqlalchemy import Table, delete, select

from bot.store.database import Connection
from bot.store.schema import exclusions, metadata, players


async def export_user(db: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    data = {}
    for table in _tables_with("user_id"):
        query = select(table).filter_by(user_id=user_id).order_by(*table.primary_key)
        data[table.name] = [dict(row) for row in (await db.execute(query)).mappings()]
    return data


async def erase_user(db: Connection, user_id: int) -> None:
    # Locking first waits for an answer in progress, which would leave rows behind.
    await db.execute(select(players.c.guild_id).filter_by(user_id=user_id).with_for_update())
    for table in _tables_with("user_id"):
        if table is not exclusions:  # a moderator's decision, which is not its subject's to undo
            await db.execute(delete(table).filter_by(user_id=user_id))


async def erase_server(db: Connection, guild_id: int) -> None:
    for table in _tables_with("guild_id"):
        await db.execute(delete(table).filter_by(guild_id=guild_id))


def _tables_with(column: str) -> list[Table]:
    return [table for table in metadata.sorted_tables if column in table.c]
