"""A race through kills and failed sends."""

import re
from datetime import UTC, datetime

import pytest
from discord.utils import snowflake_time

from tests.bot.process.watching import POSTS, eventually, racing_until, rows
from tests.loopback import HANG, Player, game, payloads, skip, text, until
from tests.loopback.game import ask

pytestmark = pytest.mark.slow


def saying(discord, words):
    history = discord.channels.history(discord.guilds[0].channel_id)
    return [message for message in history if words in text(message)]


async def test_killed_just_after_each_send(discord, start_afresh, database, database_url, tmp_path):
    discord.channels.nonce_seconds = 0  # so that only the bot can prevent a second message
    discord.fail(POSTS, HANG, after=True, times=2)
    await game.deal_ahead(database)
    async with start_afresh(DATABASE_URL=database_url) as bot:
        await bot.ready()
        await ask(Player(discord, discord.guilds[0]), "race", rounds=1, seconds=15)
        await racing_until(lambda: saying(discord, "Round 1"), database, tmp_path)
        await bot.kill()

    skip(tmp_path, seconds=130)
    async with start_afresh(DATABASE_URL=database_url) as bot:
        await until(lambda: saying(discord, "Final standings"))
        await bot.kill()

    async def forgotten():
        return not await rows(database, "SELECT 1 FROM races UNION SELECT 1 FROM posts")

    skip(tmp_path, seconds=130)
    async with start_afresh(DATABASE_URL=database_url):
        await eventually(forgotten)
    assert len(saying(discord, "Round 1")) == 1
    [final] = saying(discord, "Final standings")
    assert [each for each in saying(discord, "") if payloads.buttons(each)] == [final]


async def test_after_a_failed_send_a_round_has_its_full_time(discord, start, sqlite, tmp_path):
    discord.fail(POSTS, HANG)
    async with start() as bot:
        await bot.ready()
        await ask(Player(discord, discord.guilds[0]), "race", rounds=1, seconds=300)
        await racing_until(lambda: discord.faults[0].hits, sqlite, tmp_path)
        await bot.kill()
    skip(tmp_path, seconds=30)
    slow = discord.fail(POSTS, 500)  # discord.py sends again by itself, a moment later

    def seconds_given():
        [round] = saying(discord, "Round 1")
        closes_at = datetime.fromtimestamp(int(re.search(r"<t:(\d+)", text(round))[1]), UTC)
        return (closes_at - snowflake_time(int(round["id"]))).total_seconds()

    async with start():
        await until(lambda: slow.hits)
        skip(tmp_path, seconds=20)
        await until(lambda: saying(discord, "Round 1") and 298 <= seconds_given() <= 301)
