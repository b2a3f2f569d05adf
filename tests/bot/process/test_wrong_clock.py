"""The host's clock is not Discord's."""

import re

import pytest

from tests.bot.process.watching import posts
from tests.loopback import Player, buttons, game, payloads, skew, skip, text, until

pytestmark = pytest.mark.slow


async def test_a_host_that_is_days_behind_plays_todays_round(discord, start_daily, tmp_path):
    skew(tmp_path, days=-3)
    async with start_daily():
        await until(lambda: posts(discord))
        assert "+30 points" in await game.answer(discord)
    assert len(discord.channels.history(discord.guilds[0].channel_id)) == 1


async def test_a_host_clock_that_jumps_a_month_closes_no_round(discord, start_daily, tmp_path):
    async with start_daily():
        await until(lambda: posts(discord))
        skew(tmp_path, days=30)
        assert "+30 points" in await game.answer(discord)
        assert len(posts(discord)) == 1
        skip(tmp_path, days=1)
        await until(lambda: len(posts(discord)) == 2)


@pytest.mark.parametrize("seconds", [-600, 600])
async def test_a_race_round_ends_by_the_players_clock(discord, start, tmp_path, seconds):
    guild = discord.guilds[0]

    def question():
        history = discord.channels.history(guild.channel_id)
        return next((each for each in history if "Round 1" in text(each) and buttons(each)), None)

    skew(tmp_path, seconds=seconds)
    async with start() as bot:
        await bot.ready()
        await game.ask(Player(discord, guild), "race", seconds=300)
        skip(tmp_path, seconds=10)
        ends = int(re.search(r"<t:(\d+):R>", text(await until(question)))[1])
    assert 0 < ends - payloads.utcnow().timestamp() < 310
