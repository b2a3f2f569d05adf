"""A simulated server with the real bot in it."""

import json
import shutil

import discord
import pytest
import simcord
from discord.app_commands import Command

from bot.client import Make24
from bot.commands import reviews
from bot.hosting.demo import SETTLE_TIMEOUT
from bot.store import deals
from bot.store.database import PATIENCE, Database, _engine, sqlite_file
from bot.store.records import Deal
from tests.bot.commands.scene import Scene
from tests.loopback.game import HANDS


class PatientEnv(simcord.Env):
    async def _settle_internal(self, *, timeout=None, **others):  # noqa: ASYNC109
        """A login would get just five seconds, however busy the machine is."""
        await super()._settle_internal(**others)


@pytest.fixture(scope="session")
def engine(tmp_path_factory):
    """One for all tests, since compiling its statements would be a third of each."""
    return _engine(f"sqlite:///{tmp_path_factory.mktemp('scene') / 'make24.db'}", PATIENCE, False)


@pytest.fixture
async def sqlite(engine, templates):
    shutil.copy(sqlite_file(templates["sqlite"]), engine.url.database)
    yield Database(engine)
    await engine.dispose()


@pytest.fixture(scope="session")
def translated_once():
    """Every login would put each option of each command into each of Discord's languages."""
    translate, known = Command.get_translated_payload, {}

    async def remembered(command, *args):
        if command not in known:
            known[command] = await translate(command, *args)
        return known[command]

    return remembered


@pytest.fixture
async def scene(sqlite, workers, translated_once, caplog, monkeypatch):
    monkeypatch.setattr(Command, "get_translated_payload", translated_once)
    monkeypatch.setattr(reviews, "PATIENCE", SETTLE_TIMEOUT)
    env = PatientEnv(None, settle_timeout=SETTLE_TIMEOUT)
    env.bot = Make24(sqlite, workers, shard_count=1, clock=env.now)
    await env.start()
    guild = env.create_guild()
    admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    scene = Scene(env, guild, guild.create_text_channel("games"))
    scene.admin_roles = [admins]
    scene.admin = scene.join("admin", admins)
    scene.ada, scene.ben = scene.join("Ada"), scene.join("Ben")
    await env.settle()
    yield scene
    await env.shutdown()
    logged = [each for each in caplog.get_records("call") if each.levelname == "ERROR"]
    assert len(logged) == scene.expected_errors, [each.exc_text for each in logged]


@pytest.fixture
async def daily(scene):
    """The same, with today's challenge posted."""
    await scene.admin.slash("setup daily")
    return scene


@pytest.fixture
async def stacked_deck(sqlite):
    async with sqlite.write() as db:
        await deals.keep_first(db, Deal(1, json.dumps(HANDS)))


@pytest.fixture
async def known(stacked_deck, daily):
    """The same, and the hands are 2 4 6 8, 1 4 4 10 and 1 3 4 6."""
    return daily
