"""The database is locked, full or away: players are told, and the bot recovers by itself."""

import asyncio
import resource
import sys
from contextlib import suppress
from urllib.parse import urlsplit

import pytest

from bot.store.database import connect
from tests.bot.process.watching import eventually, health, posts, recorded, rows
from tests.loopback import Player, free_port, game, skip, until
from tests.loopback.databases import administer
from tests.loopback.game import HARD_ANSWER, ask

pytestmark = pytest.mark.slow


async def is_refused(discord):
    ada = Player(discord, discord.guilds[0])
    reply = await ask(ada, "answer", expression=HARD_ANSWER)
    assert "not saved" in reply
    assert HARD_ANSWER in reply
    assert "8 ÷ (3 − 8 ÷ 3)" in await ask(ada, "solve", puzzle="3 3 8 8")


async def recovers(discord, bot):
    async def scores():
        return "+30 points" in await game.answer(discord)

    await eventually(scores)
    skip(bot.folder, days=1)
    await until(lambda: [len(posts(discord, guild)) for guild in (0, 1)] == [2, 2])
    assert "Traceback" not in bot.log


async def test_locked(discord, start_on_either, database):
    async with start_on_either(impatient=True) as bot:
        await recorded(database, 2)
        async with database.write() as db:
            if db.dialect.name == "postgresql":
                await db.exec_driver_sql("LOCK TABLE answers")
            await is_refused(discord)
        assert await rows(database, "SELECT * FROM answers") == []
        await recovers(discord, bot)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
async def test_sqlite_has_no_room_to_write(discord, start_daily, sqlite):
    async with start_daily() as bot:
        await recorded(sqlite, 2)
        # The log is smaller than this, and SQLite's write-ahead file has outgrown it.
        before = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (16_000, before[1]))
        await is_refused(discord)
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, before)
        await recovers(discord, bot)


@pytest.fixture
async def postgres(discord, postgres_url):
    async with connect(postgres_url) as database:
        await game.set_up(database, discord.guilds)
        yield database


async def test_postgresql_has_no_room_to_write(discord, start_afresh, postgres, postgres_url):
    async with postgres.write() as db:
        await db.exec_driver_sql(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql "
            "AS 'BEGIN RAISE disk_full; END'"
        )
        await db.exec_driver_sql(
            "CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON answers INITIALLY DEFERRED "
            "FOR EACH ROW EXECUTE FUNCTION no_room()"
        )
    async with start_afresh(DATABASE_URL=postgres_url) as bot:
        await recorded(postgres, 2)
        await is_refused(discord)
        async with postgres.write() as db:
            await db.exec_driver_sql("DROP FUNCTION no_room CASCADE")
        await recovers(discord, bot)


async def test_postgresql_closes_its_doors(discord, start_afresh, postgres, postgres_url):
    name, port = urlsplit(postgres_url).path[1:], free_port()
    async with start_afresh(DATABASE_URL=postgres_url, HEALTH_PORT=port) as bot:
        await recorded(postgres, 2)
        await postgres.engine.dispose()
        await administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        await administer(
            f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"
        )
        await health(port, 503)
        await is_refused(discord)
        await administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        await health(port, 200)
        await recovers(discord, bot)


async def test_postgresql_falls_silent(discord, start_afresh, postgres, postgres_url):
    """A relay stands for the network, which for a while delivers nothing and closes nothing."""
    url, flowing, writers = urlsplit(postgres_url), asyncio.Event(), []

    async def pipe(reader, writer):
        writers.append(writer)
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                await flowing.wait()
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        back, forth = await asyncio.open_connection(url.hostname, url.port)
        await asyncio.gather(pipe(reader, forth), pipe(back, writer))

    flowing.set()
    async with await asyncio.start_server(relay, "127.0.0.1") as server:
        netloc = "{}:{}@{}:{}".format(url.username, url.password, *server.sockets[0].getsockname())
        async with start_afresh(
            impatient=True, DATABASE_URL=url._replace(netloc=netloc).geturl()
        ) as bot:
            await recorded(postgres, 2)
            flowing.clear()
            await is_refused(discord)
            flowing.set()
            await recovers(discord, bot)
        await until(lambda: all(writer.is_closing() for writer in writers))
