"""`make24-bot backup` and `make24-bot copy-to`, run while a game is going on."""

import asyncio
import shutil

import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from bot.cli import app
from bot.games.daily import admin
from bot.store import transfer
from bot.store.database import connect
from bot.store.schema import metadata
from tests.bot.games.world import ADA, BOB, CLUB, HARD, World


@pytest.fixture
def live(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", "sqlite:///live/make24.db")
    return tmp_path / "live" / "make24.db"


@pytest.fixture
async def world(live, workers, clock):
    async with connect(f"sqlite:///{live}") as database:
        world = World(database, workers, clock)
        await world.set_up()
        await world.answer(ADA, HARD)
        await admin.exclude(world.services, CLUB, 999, True)
        await world.run(days=1)
        yield world


async def run(*arguments):
    result = await asyncio.to_thread(CliRunner().invoke, app, arguments, catch_exceptions=False)
    return result.exit_code, result.output


async def contents(database):
    async with database.read() as db:
        return {name: set(await db.execute(select(t))) for name, t in metadata.tables.items()}


async def test_a_backup_taken_amid_answers_is_whole_and_can_be_played_on(world, live, tmp_path):
    backup, confirmed = asyncio.create_task(run("backup", "copy.db")), 0
    while not backup.done():
        await world.answer(1000 + confirmed)
        confirmed += 1
    assert backup.result()[0] == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy.db", "live"]

    # The way back, as docs/operations.md gives it.
    await world.database.engine.dispose()
    for file in live.parent.glob("make24.db*"):
        file.unlink()
    shutil.copy("copy.db", live)
    async with connect(f"sqlite:///{live}") as database:
        rows = await contents(database)
        assert len(rows["answers"]) == len(rows["players"]) == len(rows["scores"]) / 4
        restored = World(database, world.workers, world.clock)
        assert (await restored.answer(ADA, HARD)).progress.streak == 2
        await restored.run(days=1)
        assert restored.dates() == ["06-03"]


async def test_a_backup_overwrites_nothing(world, live):
    assert await run("backup", str(live)) == (1, f"{live} already exists. Choose another name.\n")
    assert await run("backup", "missing/copy.db") == (1, "There is no folder missing.\n")


@pytest.mark.parametrize("command", [("backup", "copy.db"), ("copy-to", "postgresql:///unused")])
async def test_a_mistyped_source_is_not_taken_for_an_empty_one(live, tmp_path, command):
    status, output = await run(*command)
    assert (status, "There is no database at" in output) == (1, True)
    assert list(tmp_path.iterdir()) == []


async def test_a_damaged_database_leaves_no_backup(live, tmp_path):
    live.parent.mkdir()
    live.write_text("not a database" * 100)
    assert await run("backup", "copy.db") == (1, "No backup was made: file is not a database\n")
    assert list(tmp_path.iterdir()) == [live.parent]


async def test_the_game_moves_to_postgresql_and_goes_on(world, postgres_url, monkeypatch):
    monkeypatch.setattr(transfer, "BATCH", 3)
    before = await contents(world.database)
    status, output = await run("copy-to", postgres_url)
    assert (status, output.split()[1]) == (0, str(sum(map(len, before.values()))))
    async with connect(postgres_url) as database:
        assert await contents(database) == before
        moved = World(database, world.workers, world.clock)
        assert (await moved.answer(ADA, HARD)).progress.streak == 2
        await moved.run(days=1)
        assert moved.dates() == ["06-03"]


async def test_a_postgresql_in_use_is_not_copied_into(world, postgres_url):
    async with connect(postgres_url) as database:
        other = World(database, world.workers, world.clock)
        await admin.exclude(other.services, 5, BOB, True)
        before = await contents(database)
        status, output = await run("copy-to", postgres_url)
        assert (status, "already holds data" in output) == (1, True)
        assert await contents(database) == before
