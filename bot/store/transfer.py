"""Whole-database copies of SQLite: to a file, and into PostgreSQL."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Integer, Table, insert, literal_column, select

from bot.store.database import Connection, Database, StoreError, as_store_error
from bot.store.schema import metadata

BATCH = 5000  # rows


def backup(source: Path, target: Path) -> None:
    """Copy one moment of a database that may be in use. `target` appears whole or not at all."""
    with as_store_error(), TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(draft)) as copy:
            live.backup(copy)
        draft.rename(target)


async def copy(source: Database, target: Database) -> int:
    """Copy every row into an empty database, in one transaction. Gives their number."""
    async with source.read() as old, target.write() as new:
        await old.exec_driver_sql("BEGIN")  # every table as of the same moment
        for table in metadata.sorted_tables:
            if (await new.execute(select(table).limit(1))).first():
                raise StoreError("the target already holds data, and has not been touched")
        return sum([await _copy_table(old, new, table) for table in metadata.sorted_tables])


async def _copy_table(old: Connection, new: Connection, table: Table) -> int:
    rowid = literal_column("rowid", Integer)
    batch = select(rowid, table).order_by(rowid).limit(BATCH)
    count, names = 0, table.c.keys()
    rows = (await old.execute(batch)).all()
    while rows:
        await new.execute(insert(table), [dict(zip(names, row[1:], strict=True)) for row in rows])
        count += len(rows)
        rows = (await old.execute(batch.where(rowid > rows[-1][0]))).all()
    return count
