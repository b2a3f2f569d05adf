"""Connections and transactions, and the statements that every table shares."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from sqlalchemy import URL, ColumnElement, Insert, Row, Table, and_, bindparam, exc, make_url
from sqlalchemy.dialects.postgresql import insert as postgresql_insert
from sqlalchemy.dialects.sqlite import insert as sqlite_insert
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store import migrate, postgres, sqlite

T = TypeVar("T")
Connection: TypeAlias = AsyncConnection

PATIENCE = 10  # seconds to wait for a connection, a turn to write, or PostgreSQL's reply
CONNECTIONS = 10


class StoreError(Exception):
    """The database is locked, full or away. The transaction cannot be counted on."""


class Database:
    def __init__(self, engine: AsyncEngine) -> None:
        self.engine = engine
        self.is_new = False  # whether `connect` found it empty
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        with as_store_error():
            async with self.engine.connect() as connection:
                yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Connection]:
        """A transaction, committed when the block ends."""
        with as_store_error():
            if self.engine.dialect.name == "postgresql":
                async with self.engine.begin() as connection:
                    yield connection
                return
            # SQLite has one writer. A queue here is fair, and quicker than its own polling.
            async with asyncio.timeout(PATIENCE):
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
    async with _open(address, patience=None) as database:  # a migration takes as long as it takes
        async with database.write() as connection:
            is_new = await connection.run_sync(migrate.upgrade)
            pooled = not sqlite_file(address) and await postgres.is_pooled(connection)
        if sqlite_file(address):
            # This does not wait for a lock. Whoever holds one is starting too, and will do it.
            with suppress(StoreError):
                async with database.read() as connection:
                    await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    async with _open(address, PATIENCE, pooled) as database:
        database.is_new = is_new
        yield database


async def probe(address: str) -> None:
    """Raise what `connect` would for a database that it cannot use, and migrate nothing."""
    async with _open(address, PATIENCE) as database, database.write() as connection:
        await connection.run_sync(migrate.check)


def sqlite_file(address: str) -> Path | None:
    url = _url(address)
    return Path(url.database or "").expanduser() if url.drivername == "sqlite" else None


def describe(address: str) -> str:
    """Where the database is, with no password. One may stand among the options, too."""
    if file := sqlite_file(address):
        return f"SQLite, at {file.absolute()}"
    return f"PostgreSQL, at {_url(address).set(query={}).render_as_string(hide_password=True)}"


def record(kind: Callable[..., T], row: Row[Any]) -> T:
    """A row as a dataclass, whose fields are named after the columns."""
    return kind(**row._asdict())


def given(table: Table, *columns: str) -> ColumnElement[bool]:
    """These columns equal the parameters of the same names.

    Building a statement costs more than running it, so those that every answer and post needs
    are built once, with this.
    """
    return and_(*(table.c[name] == bindparam(name) for name in columns))


def among(table: Table, *columns: str) -> ColumnElement[bool]:
    """These columns are in the lists of the same names.

    This may match a few rows too many. A list of whole keys would make SQLite scan the table.
    """
    return and_(*(table.c[name].in_(bindparam(name)) for name in columns))


async def put(connection: Connection, table: Table, *rows: dict[str, object]) -> None:
    """Insert whole rows, replacing any with the same primary key."""
    await connection.execute(_insert(connection.dialect.name, table, replace=True), rows)


async def add(connection: Connection, table: Table, *rows: dict[str, object]) -> bool:
    """Insert rows unless their keys are taken. Of those who race to add one row, one gets True."""
    result = await connection.execute(_insert(connection.dialect.name, table, replace=False), rows)
    return result.rowcount == 1


@contextmanager
def as_store_error() -> Iterator[None]:
    try:
        yield
    except exc.DBAPIError as error:
        raise StoreError(str(error.orig)) from error
    except (exc.TimeoutError, sqlite3.Error, OSError) as error:
        raise StoreError(str(error) or "it did not answer in time") from error


@cache
def _insert(dialect: str, table: Table, replace: bool) -> Insert:
    new = postgresql_insert(table) if dialect == "postgresql" else sqlite_insert(table)
    if not replace:
        return new.on_conflict_do_nothing()
    rest = {column.key: new.excluded[column.key] for column in table.c if not column.primary_key}
    return new.on_conflict_do_update(index_elements=list(table.primary_key), set_=rest)


@asynccontextmanager
async def _open(
    address: str, patience: float | None, pooled: bool = True
) -> AsyncIterator[Database]:
    """`pooled` is slower, and works whether or not a pooler stands before PostgreSQL."""
    with as_store_error():
        engine = _engine(address, patience, pooled)
    try:
        yield Database(engine)
    finally:
        await engine.dispose()


def _engine(address: str, patience: float | None, pooled: bool) -> AsyncEngine:
    create = partial(
        create_async_engine,
        hide_parameters=True,
        pool_size=CONNECTIONS,
        max_overflow=0,
        pool_timeout=PATIENCE,
    )
    if file := sqlite_file(address):
        file.parent.mkdir(parents=True, exist_ok=True)
        url = URL.create("sqlite+aiosqlite", database=str(file))
        return create(url, async_creator=partial(sqlite.connect, file))
    options = postgres.arguments(address, PATIENCE, pooled) | {"command_timeout": patience}
    try:
        engine = create("postgresql+asyncpg://", connect_args=options)
    except ModuleNotFoundError:
        raise StoreError('PostgreSQL needs its extra: pip install ".[postgres]"') from None
    if patience:
        postgres.end_idle_transactions(engine, 3 * patience, pooled)
    return engine


def _url(address: str) -> URL:
    try:
        return make_url(address)
    except (exc.ArgumentError, ValueError):
        raise StoreError("its URL cannot be read") from None
