import json

import pytest

from bot.games.daily import schedule
from bot.store import deals
from bot.store.records import Deal, Server
from tests.bot.games.world import World


@pytest.fixture
def world(database, workers, clock):
    return World(database, workers, clock)


@pytest.fixture
async def club(world):
    """One server, with a round open on hands that have several solutions, one, and one."""
    today = schedule.today(Server(0), world.clock())
    async with world.database.write() as db:
        await deals.keep_first(
            db, Deal(today, json.dumps([(2, 4, 6, 8), (1, 4, 4, 10), (1, 3, 4, 6)]))
        )
    await world.set_up()
    return world
