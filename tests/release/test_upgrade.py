"""What a release stored opens whole."""

import pytest
from sqlalchemy import MetaData, select

from bot.store.database import _open, connect
from tests.bot.process.watching import rows
from tests.bot.store.test_database import differences_from_schema
from tests.release.records import FIRST


async def test_every_stored_value_survives_the_migrations(old_database):
    async def contents(database):
        async with database.read() as db:
            if not old.tables:
                await db.run_sync(old.reflect, only=lambda name, _: name != "alembic_version")
            return {name: set(await db.execute(select(t))) for name, t in old.tables.items()}

    old = MetaData()
    async with _open(old_database, None) as database:
        before = await contents(database)
    async with connect(old_database) as database:
        assert await contents(database) == before
        assert await differences_from_schema(database) == []
    assert all(before.values())


async def test_the_old_process_can_still_write_its_rows_after_the_migrations(old_database):
    """It names only the columns that it knows, so a new one needs a default."""
    old = MetaData()
    async with _open(old_database, None) as database, database.read() as db:
        await db.run_sync(old.reflect)
    async with connect(old_database) as database, database.write() as db:
        for table in old.tables.values():
            rows = [dict(row) for row in (await db.execute(select(table))).mappings()]
            await db.execute(table.delete())
            await db.execute(table.insert(), rows)
            assert len((await db.execute(select(table))).all()) == len(rows)


@pytest.mark.parametrize("release", [FIRST], ids=[FIRST.name])
async def test_nobody_is_pinged_unasked_and_only_new_rounds_get_a_bonus(old_database):
    async with connect(old_database) as database:
        assert await rows(database, "SELECT DISTINCT remind FROM players") == [(False,)]
        assert await rows(database, "SELECT DISTINCT bonus FROM rounds") == [(False,)]
        assert await rows(database, "SELECT DISTINCT bonus FROM servers") == [(True,)]
