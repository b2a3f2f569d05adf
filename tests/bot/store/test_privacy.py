import pytest
from sqlalchemy import select

from bot.games.daily import admin, upkeep
from bot.store import privacy
from bot.store.schema import metadata
from tests.bot.games.world import ADA, BOB, CLUB, HARD, SCHOOL, World


@pytest.fixture
async def world(database, workers, clock):
    """Ada and Bob have both played in two servers."""
    world = World(database, workers, clock)
    for guild in CLUB, SCHOOL:
        await world.set_up(guild)
        await world.answer(ADA, HARD, guild)
        await world.answer(BOB, HARD, guild)
    return world


async def tables_naming(world, id):
    async with world.database.read() as db:
        rows = {name: await db.execute(select(table)) for name, table in metadata.tables.items()}
        return {name for name in rows if any(id in tuple(row) for row in rows[name])}


async def roll_call(world, *present):
    await upkeep.roll_call(world.services, lambda _: True, present)


async def purge(world):
    await upkeep.purge(world.services, lambda _: True)


async def test_an_export_holds_all_of_one_player_and_nobody_else(world):
    async with world.database.read() as db:
        export = await privacy.export_user(db, ADA)
    assert {name for name, rows in export.items() if rows} == await tables_naming(world, ADA)
    assert {row["user_id"] for rows in export.values() for row in rows} == {ADA}
    assert [row["guild_id"] for row in export["answers"]] == [CLUB, SCHOOL]


async def test_deleting_leaves_only_a_moderators_exclusion(world):
    await admin.exclude(world.services, CLUB, ADA, True)
    async with world.database.write() as db:
        await privacy.erase_user(db, ADA)
    assert await tables_naming(world, ADA) == {"exclusions"}
    assert await world.board("all", SCHOOL) == [(1, 30, BOB)]


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(world, clock, monkeypatch):
    monkeypatch.setattr(privacy, "BATCH", 3)
    kept = await tables_naming(world, SCHOOL)
    await roll_call(world, SCHOOL)
    await world.stay_down(days=29, hours=23)
    await roll_call(world, SCHOOL)
    await purge(world)
    assert await tables_naming(world, CLUB) == kept
    assert len(world.posts[CLUB]) == 1

    clock.advance(hours=1)
    await purge(world)
    assert await tables_naming(world, CLUB) == set()
    assert await tables_naming(world, SCHOOL) >= kept


async def test_a_server_that_takes_the_bot_back_goes_on_where_it_was(world, clock):
    await roll_call(world, SCHOOL)
    clock.advance(days=20)
    await roll_call(world, CLUB, SCHOOL)
    await world.stay_down(days=20)
    await purge(world)
    assert world.dates() == ["06-01", "07-11"]
    assert (await world.stats(ADA)).points == 30


async def test_a_server_on_another_shard_is_not_taken_for_gone(world, clock):
    await upkeep.roll_call(world.services, lambda guild: guild == SCHOOL, [SCHOOL])
    clock.advance(days=60)
    await purge(world)
    assert (await world.stats(ADA)).points == 30
