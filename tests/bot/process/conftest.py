"""The bot as a real process, against the loopback Discord."""

from functools import partial

import pytest

from bot.store.database import connect
from tests.loopback import BotProcess, Discord, game


@pytest.fixture
async def discord():
    async with Discord(guilds=2) as discord:
        yield discord
    assert discord.violations == []


@pytest.fixture
def start(discord, tmp_path):
    """Starts a bot on SQLite, with nothing set up."""
    return partial(BotProcess, discord, tmp_path)


@pytest.fixture
async def start_daily(discord, start, tmp_path):
    """The same, with a challenge due in both servers."""
    async with connect(f"sqlite:///{tmp_path / 'make24.db'}") as database:
        await game.set_up(database, discord.guilds)
    return start


@pytest.fixture
async def start_on_either(discord, start, database, database_url):
    """The same, once on each kind of database."""
    await game.set_up(database, discord.guilds)
    return partial(start, DATABASE_URL=database_url)
