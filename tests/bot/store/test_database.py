import asyncio
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect

from bot import commands  # noqa: F401 (each game brings its own tables)
from bot.games.daily import admin, posting
from bot.store import servers
from bot.store.database import StoreError, connect
from bot.store.migrate import NewerSchemaError
from bot.store.records import Server
from bot.store.schema import metadata
from tests.bot.games.world import ADA, BOB, CLUB, HARD, World


@pytest.fixture
async def twins(database_url, workers, clock):
    """Two bots that share nothing but the database, and start on it at the same moment."""
    async with AsyncExitStack() as stack:
        opening = (stack.enter_async_context(connect(database_url)) for _ in range(2))
        yield [World(database, workers, clock) for database in await asyncio.gather(*opening)]


async def differences_from_schema(database):
    def compare(connection):
        keys = inspect(connection).get_multi_pk_constraint()
        for name, table in metadata.tables.items():  # Alembic does not compare these
            assert keys[None, name]["constrained_columns"] == table.primary_key.columns.keys()
        return compare_metadata(MigrationContext.configure(connection), metadata)

    async with database.read() as db:
        return await db.run_sync(compare)


async def test_the_migrations_make_the_schema(database):
    assert await differences_from_schema(database) == []


async def test_a_newer_database_is_refused_untouched(database, database_url):
    async with database.write() as db:
        await db.exec_driver_sql("UPDATE alembic_version SET version_num = 'future'")
        await db.exec_driver_sql("DROP TABLE deals")
    with pytest.raises(NewerSchemaError):
        await connect(database_url).__aenter__()
    async with database.read() as db:
        assert (await db.exec_driver_sql("SELECT * FROM alembic_version")).all() == [("future",)]
        assert not await db.run_sync(lambda connection: inspect(connection).has_table("deals"))


async def test_large_ids_and_moments_come_back_as_they_went_in(database):
    moment = datetime(2026, 11, 1, 1, 30, tzinfo=ZoneInfo("America/New_York"), fold=1)
    async with database.write() as db:
        await servers.save(db, Server(2**63 - 1, due_at=moment))
    async with database.read() as db:
        server = await servers.get(db, 2**63 - 1)
    assert server.due_at == datetime(2026, 11, 1, 6, 30, tzinfo=UTC)


async def test_a_failed_transaction_stores_nothing(database):
    async def fail_halfway():
        async with database.write() as db:
            await servers.save(db, Server(1))
            await db.exec_driver_sql("SELECT * FROM nowhere")

    with pytest.raises(StoreError, match="nowhere"):
        await fail_halfway()
    async with database.write() as db:
        assert await servers.presence(db) == {}


async def test_a_cancelled_transaction_stores_nothing_and_frees_its_locks(database):
    async def stall():
        async with database.write() as db:
            await servers.save(db, Server(1, minute=5))
            task.cancel()
            await servers.save(db, Server(2))

    task = asyncio.create_task(stall())
    await asyncio.wait([task])
    async with database.write() as db:
        assert await servers.lock(db, 1) == Server(1)


async def test_libpqs_options_are_understood(postgres_url):
    async with connect(f"{postgres_url}?sslmode=disable&application_name=x") as database:  # noqa: SIM117
        async with database.read() as db:
            assert (await db.exec_driver_sql("SHOW application_name")).scalar() == "x"


async def test_two_bots_post_once(twins):
    guilds = range(1, 21)
    for guild in guilds:
        await admin.configure(twins[0].services, guild, {"channel_id": guild})
    for _ in range(2):
        await asyncio.gather(
            *(
                posting.advance(each.services, each.daily, guild, each.deliver)
                for guild in guilds
                for each in twins
            )
        )
        twins[0].clock.advance(days=1)
    for guild in guilds:
        assert sorted(twins[0].dates(guild) + twins[1].dates(guild)) == ["06-01", "06-02"]


async def test_two_bots_score_once_and_edit_once(twins):
    await twins[0].set_up()
    await asyncio.gather(*(each.answer(user, HARD) for each in twins * 3 for user in (ADA, BOB)))
    assert await twins[1].board("all") == [(1, 30, ADA, BOB)]
    taken = await asyncio.gather(
        *(posting.take_stale_posts(each.services, 1, [0]) for each in twins)
    )
    assert [post.guild_id for posts in taken for post in posts] == [CLUB]


async def test_two_bots_set_a_server_up_once(twins):
    await asyncio.gather(*(each.set_up() for each in twins))
    assert twins[0].dates() + twins[1].dates() == ["06-01"]
