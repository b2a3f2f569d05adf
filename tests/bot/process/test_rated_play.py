"""Rated play as a user's app, and with a database that is locked."""

import pytest

from tests.bot.process.watching import recorded
from tests.loopback import Player
from tests.loopback.game import ask

pytestmark = pytest.mark.slow


async def test_a_users_app_is_rated_unless_the_database_is_locked(
    discord, start_on_either, database
):
    async with start_on_either():
        await recorded(database, 2)
        ada = Player(discord, None, user_install=True)
        async with database.write() as db:
            if db.dialect.name == "postgresql":
                await db.exec_driver_sql("LOCK TABLE rated_hands")
            assert "this hand is unrated" in await ask(ada, "play")
        board = await (await ada.slash("play")).reply()
        assert "Given up" in str(await (await ada.press(board, "Next")).reply())
        assert "Rated hands: 1" in await ask(ada, "stats")
