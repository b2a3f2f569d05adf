"""aiosqlite, with one trip to its thread for each statement.

SQLAlchemy opens a cursor, executes, fetches and closes, and aiosqlite makes a trip of each. The
trips cost far more than the bot's queries do, and SQLite's one writer holds its lock through them.
One trip saves a third of a lone answer's processor time, and 10 to 15% of a crowd's.
"""

import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite

BUSY_TIMEOUT = 5  # seconds that a statement waits for another process's lock


class _Connection(aiosqlite.Connection):
    def cursor(self) -> Any:
        return _Cursor(self)

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()

    async def run(self, method: Callable[..., sqlite3.Cursor], *args: Any) -> Any:
        def whole() -> tuple[list[Any], Any, int, int | None]:
            cursor = method(self._conn, *args)
            return cursor.fetchall(), cursor.description, cursor.rowcount, cursor.lastrowid

        return await self._execute(whole)  # type: ignore[no-untyped-call]


class _Cursor:
    """Holds a statement's whole result, so it cannot stream."""

    def __init__(self, connection: _Connection) -> None:
        self._connection = connection
        self._rows: list[Any] = []
        self.description, self.rowcount, self.lastrowid = None, -1, None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, *args: Any) -> None:
        await self._run(sqlite3.Connection.execute, *args)

    async def executemany(self, *args: Any) -> None:
        await self._run(sqlite3.Connection.executemany, *args)

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        """The real cursor went with its trip."""

    async def _run(self, *call: Any) -> None:
        result = await self._connection.run(*call)
        self._rows, self.description, self.rowcount, self.lastrowid = result


async def connect(file: Path) -> aiosqlite.Connection:
    opener = partial(sqlite3.connect, file, timeout=BUSY_TIMEOUT)
    connection = _Connection(opener, iter_chunk_size=64)
    connection._thread.daemon = True  # or one whose user was cancelled would keep the process alive
    return await connection
