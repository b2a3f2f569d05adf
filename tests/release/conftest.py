"""The first release's database and messages, for this one to find."""

import json
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import asyncpg
import pytest

from bot.store.database import sqlite_file
from tests.loopback import Discord, Player, payloads, skip

HERE = Path(__file__).parent


@pytest.fixture
def old():
    return json.loads((HERE / "discord.json").read_bytes())


@pytest.fixture
async def old_database(database_url):
    """The URL of a database in format 1."""
    if file := sqlite_file(database_url):
        with closing(sqlite3.connect(file)) as db:
            db.executescript((HERE / "sqlite.sql").read_text("utf-8"))
    else:
        db = await asyncpg.connect(database_url)
        await db.execute((HERE / "postgresql.sql").read_text("utf-8"))
        await db.close()
    return database_url


@pytest.fixture
async def discord(old, tmp_path):
    """Discord as it was at the moment of the dump."""
    async with Discord(guilds=2) as discord:
        skip(
            tmp_path,
            seconds=(datetime.fromisoformat(old["now"]) - payloads.utcnow()).total_seconds(),
        )
        for guild, channel_id in zip(discord.guilds, old["channels"], strict=True):
            guild.channel_id = channel_id
        for message in sorted(old["messages"].values(), key=lambda message: message["id"]):
            discord.channels.messages[message["channel_id"]][message["id"]] = message
        yield discord
    assert discord.violations == []


@pytest.fixture
def players(old, discord):
    """Ada, who is an admin, Ben, and Cy, who is excluded."""
    people = [Player(discord, discord.guilds[0], admin=name == "ada") for name in old["players"]]
    for player, user_id in zip(people, old["players"].values(), strict=True):
        player.user["id"] = user_id
    return people
