"""A migration from format 1 that is cut short leaves format 1, whole."""

import asyncio
import signal
import sys

import pytest
from sqlalchemy import MetaData, select

from bot.store.database import _open, connect
from tests.bot.store.test_database import differences_from_schema
from tests.release.records import FIRST

pytestmark = pytest.mark.slow

MIGRATE = """
import asyncio, os, resource, signal, sys
from alembic import op
from bot.store.database import connect

def create_table(*columns, usual=op.create_table):  # the new columns are in by now
    usual(*columns)
    if sys.argv[2] == "kill":
        os.kill(os.getpid(), signal.SIGKILL)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

async def main():
    async with connect(sys.argv[1]):
        pass

op.create_table = create_table
asyncio.run(main())
"""


async def contents(url):
    async with _open(url, None) as database, database.read() as db:
        await db.run_sync((found := MetaData()).reflect)
        return {name: set(await db.execute(select(table))) for name, table in found.tables.items()}


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and limits")
@pytest.mark.parametrize(
    ("database_url", "trouble"),
    [("sqlite", "kill"), ("postgresql", "kill"), ("sqlite", "full disk")],
    indirect=["database_url"],
)
@pytest.mark.parametrize("release", [FIRST], ids=[FIRST.name])
async def test_the_next_start_finishes_it(old_database, trouble):
    before = await contents(old_database)
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", MIGRATE, old_database, trouble, stderr=asyncio.subprocess.PIPE
    )
    _, errors = await process.communicate()
    assert process.returncode == -signal.SIGKILL if trouble == "kill" else b"StoreError" in errors
    assert await contents(old_database) == before
    async with connect(old_database) as database:
        assert await differences_from_schema(database) == []
