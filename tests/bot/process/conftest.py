"""The bot as a real process, against the loopback Discord."""

from functools import partial

import pytest

from bot.store.database import connect
from tests.loopback import BotProcess, Discord, game
from tests.loopback.databases import empty_database


@pytest.fixture
async def discord():
    async with Discord(guilds=2) as discord:
        yield discord
    assert discord.violations == []


@pytest.fixture
def start_afresh(discord, tmp_path):
    """Starts a bot as on its first day, with no database."""
    return partial(BotProcess, discord, tmp_path)


@pytest.fixture
async def sqlite(tmp_path, templates):
    """The database in the bot's folder, with hands dealt."""
    async with empty_database("sqlite", tmp_path, templates["sqlite"]) as url, connect(url) as it:
        await game.deal_ahead(it)
        yield it


@pytest.fixture
def start(start_afresh, sqlite):
    """Starts a bot on that, with no server set up."""
    return start_afresh


@pytest.fixture
async def start_daily(discord, start, sqlite):
    """The same, with a round due in both servers."""
    await game.set_up(sqlite, discord.guilds)
    return start


@pytest.fixture
async def start_on_either(discord, start_afresh, database, database_url):
    """The same, once on each kind of database."""
    await game.set_up(database, discord.guilds)
    return partial(start_afresh, DATABASE_URL=database_url)
