"""A release's database and messages, for today's code to find."""

import json
import sqlite3
from contextlib import closing
from datetime import datetime

import asyncpg
import pytest

from bot.store.database import sqlite_file
from tests.loopback import Discord, payloads, skip
from tests.release.records import RELEASES


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def old(release):
    old = json.loads((release / "discord.json").read_bytes())
    for name, message in old["messages"].items():
        old["messages"][name] = payloads.message(message["channel_id"]) | message
    return old


@pytest.fixture
async def old_database(release, database_url):
    """The URL of a database as the release left it."""
    if file := sqlite_file(database_url):
        with closing(sqlite3.connect(file)) as db:
            db.executescript((release / "sqlite.sql").read_text("utf-8"))
    else:
        db = await asyncpg.connect(database_url)
        await db.execute((release / "postgresql.sql").read_text("utf-8"))
        await db.close()
    return database_url


@pytest.fixture
async def discord(old, tmp_path):
    """Discord as it was at the moment of the dump."""
    async with Discord(guilds=len(old["channels"])) as discord:
        since = datetime.fromisoformat(old["now"]) - payloads.utcnow()
        skip(tmp_path, seconds=since.total_seconds())
        for guild, channel_id in zip(discord.guilds, old["channels"], strict=True):
            guild.channel_id = channel_id
        for message in sorted(old["messages"].values(), key=lambda message: message["id"]):
            discord.channels.messages[message["channel_id"]][message["id"]] = dict(message)
        yield discord
    assert discord.violations == []
