"""A simulated server with the real bot in it."""

import json

import discord
import pytest
import simcord

from bot.client import Make24
from bot.hosting.demo import SETTLE_TIMEOUT
from bot.store import deals
from bot.store.database import connect
from bot.store.records import Deal
from tests.bot.commands.scene import Scene
from tests.loopback.game import HANDS


@pytest.fixture
async def sqlite(tmp_path):
    async with connect(f"sqlite:///{tmp_path / 'make24.db'}") as database:
        yield database


@pytest.fixture
async def scene(sqlite, workers, caplog):
    env = simcord.Env(None, settle_timeout=SETTLE_TIMEOUT)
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
