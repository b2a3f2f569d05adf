"""What a release stored opens whole."""

import json

import pytest
from sqlalchemy import MetaData, select

from bot.games.hands import to_json
from bot.store.database import _open, connect
from solver import Puzzle, check, solve
from solver.sameness import fingerprint
from tests.bot.process.watching import rows
from tests.bot.store.test_database import differences_from_schema
from tests.release.records import FIRST, SECOND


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


@pytest.mark.parametrize("release", [SECOND], ids=[SECOND.name])
async def test_a_square_of_minus_one_stays_found_as_the_square_of_one(old_database):
    """Player 1 has only the twin whose fingerprint goes, and player 2 has both."""
    puzzle = Puzzle.parse("12 11 4 3", operators="+ - * / square", unary="1")
    kept, gone = "7cc4c247126d9573", "015a4256120cf671"
    listed = {kept: "12 + 11 + (4 − 3)²", gone: "12 + 11 + (3 − 4)²"}
    stored, at = to_json(puzzle), "'2027-01-02 12:00:00'"
    async with _open(old_database, None) as database, database.write() as db:
        run = db.exec_driver_sql
        await run(f"INSERT INTO deals VALUES (9, '[]', '{stored}')")
        challenge = f"9, 1, 1, 1, '{stored}', '{json.dumps(listed)}', 8, {at}, {at}, NULL, NULL"
        await run(f"INSERT INTO challenges VALUES ({challenge})")
        for player, key in (1, gone), (2, gone), (2, kept):
            await run(
                f"INSERT INTO answers VALUES (1, 9, {player}, 3, '{key}', '{listed[key]}', {at})"
            )
            await run(f"INSERT INTO finds VALUES (1, 9, {player}, '{key}', '{listed[key]}', {at})")
    async with connect(old_database) as database:
        for table in "answers", "finds":
            query = f"SELECT user_id, fingerprint FROM {table} WHERE guild_id = 1"
            assert set(await rows(database, query)) == {(1, kept), (2, gone), (2, kept)}
        assert await rows(
            database, "SELECT solutions, total FROM challenges WHERE guild_id = 1"
        ) == [(json.dumps({kept: listed[kept]}), 7)]
    assert {fingerprint(check(puzzle, each).expression, puzzle) for each in listed.values()} == {
        kept
    }
    assert len(list(solve(puzzle))) == 7
