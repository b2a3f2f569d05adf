"""Connections, transactions and migrations."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import TypeAlias

import sqlalchemy
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Table, exc, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

Connection: TypeAlias = AsyncConnection

TURN_TIMEOUT = 10  # seconds that a write waits for this process's other writes to SQLite
MIGRATION_LOCK = 24


class StoreError(Exception):
    """The database is locked, full or away. The transaction was not stored."""


class NewerSchemaError(Exception):
    """The database was written by a later release."""


class Database:
    def __init__(self, engine: AsyncEngine) -> None:
        self.engine = engine
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        with _as_store_error():
            async with self.engine.connect() as connection:
                yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Connection]:
        """A transaction, committed when the block ends."""
        with _as_store_error():
            if self.engine.dialect.name == "postgresql":
                async with self.engine.begin() as connection:
                    yield connection
                return
            # SQLite has one writer. A queue here is fair, and quicker than its own polling.
            async with asyncio.timeout(TURN_TIMEOUT):
                await self._turn.acquire()
            try:
                async with self.engine.begin() as connection:
                    await connection.exec_driver_sql("BEGIN IMMEDIATE")
                    yield connection
            finally:
                self._turn.release()


@asynccontextmanager
async def connect(address: str) -> AsyncIterator[Database]:
    """Open a plain `sqlite:///` or `postgresql://` URL, and bring its schema up to date."""
    with _as_store_error():
        database = Database(_engine(address))
    try:
        async with database.write() as connection:
            await connection.run_sync(_migrate)
        if database.engine.dialect.name == "sqlite":
            async with database.read() as connection:
                await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        yield database
    finally:
        await database.engine.dispose()


def insert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes ON CONFLICT."""
    if connection.dialect.name == "postgresql":
        return postgresql.insert(table)
    return sqlite.insert(table)


async def put(connection: Connection, table: Table, *rows: dict[str, object]) -> None:
    """Insert whole rows, replacing any with the same primary key."""
    new = insert(connection, table)
    rest = {column.name: new.excluded[column.name] for column in table.c if not column.primary_key}
    upsert = new.on_conflict_do_update(index_elements=list(table.primary_key), set_=rest)
    await connection.execute(upsert, rows)


async def add(connection: Connection, table: Table, row: dict[str, object]) -> bool:
    """Insert a row unless its key is taken. Of several racing callers, one gets True."""
    result = await connection.execute(insert(connection, table).on_conflict_do_nothing(), row)
    return result.rowcount == 1


def _engine(address: str) -> AsyncEngine:
    try:
        url = make_url(address)
    except (exc.ArgumentError, ValueError):
        raise StoreError("its URL cannot be read") from None
    if url.drivername == "sqlite":
        file = Path(url.database or "").expanduser()
        file.parent.mkdir(parents=True, exist_ok=True)
        url = url.set(drivername="sqlite+aiosqlite", database=str(file))
        return create_async_engine(url, hide_parameters=True)
    try:
        url = url.set(drivername="postgresql+asyncpg")
        return create_async_engine(url, hide_parameters=True, pool_pre_ping=True)
    except ModuleNotFoundError:
        raise StoreError('PostgreSQL needs its extra: pip install ".[postgres]"') from None


def _migrate(connection: sqlalchemy.Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    config = Config(attributes={"connection": connection})
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if set(MigrationContext.configure(connection).get_current_heads()) - known:
        raise NewerSchemaError(
            "This database was written by a newer release of Make24, and has not been touched.\n"
            "Upgrade the bot, or point DATABASE_URL at a backup from before the upgrade."
        )
    command.upgrade(config, "head")


@contextmanager
def _as_store_error() -> Iterator[None]:
    try:
        yield
    except exc.DBAPIError as error:
        raise StoreError(str(error.orig)) from error
    except (exc.TimeoutError, OSError) as error:
        raise StoreError(str(error) or "it did not answer in time") from error
