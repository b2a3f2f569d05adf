"""Whatever the bot sends unasked arrives once, through a kill or a full disk at the worst moment.

In each test one server's message never reaches Discord. The other's does, and its reply is lost.
"""

import resource
import sys

import pytest

from tests.bot.process.watching import all_quiet, posts, posts_to, recorded
from tests.loopback import HANG, Player, skip, text, until
from tests.loopback.game import HARD_ANSWER, ask

pytestmark = pytest.mark.slow


async def recap(ada):
    await ask(ada, "setup pause")
    return "paused for now", {"days": 1}


async def champions(ada):
    return "Champion of the week", {"days": 7}


async def reminder(ada):
    await (await ada.press(posts(ada.discord, ada.guild.number)[0], "Remind me")).reply()
    return "to keep your streak", {"hours": 22, "minutes": 30}


async def reveal(ada):
    await ask(ada, "challenge", puzzle="1 5 5 5", hours=1)
    await until(lambda: saying(ada.discord, ada.guild, "A challenge from"))
    await ask(ada, "answer", expression="5*(5-1/5)")
    return "5 × (5 − 1 ÷ 5) · 🥇 Ada", {"hours": 1}


def saying(discord, guild, words):
    return [each for each in discord.channels.history(guild.channel_id) if words in text(each)]


@pytest.fixture(params=[recap, champions, reminder, reveal])
def interrupt(request, discord, database, tmp_path):
    """Plays up to the message, and gives its words once it hangs in both servers."""

    async def play():
        await recorded(database, 2)
        for guild in discord.guilds:
            ada = Player(discord, guild, name="Ada", admin=True)
            assert "+30 points" in await ask(ada, "answer", expression=HARD_ANSWER)
            words, span = await request.param(ada)
        if request.param is reminder:  # a streak is at stake only in the next round
            skip(tmp_path, days=1)
            await recorded(database, 4)
        await all_quiet(database)
        discord.channels.nonce_seconds = 0  # so that only the bot can prevent a second message
        unsent = discord.fail(posts_to(discord, 0), HANG)
        discord.fail(posts_to(discord, 1), HANG, after=True)
        skip(tmp_path, **span)
        await until(lambda: unsent.hits and saying(discord, discord.guilds[1], words))
        return words

    return play


async def arrives_once(discord, database, words):
    await until(lambda: saying(discord, discord.guilds[0], words))
    await all_quiet(database)
    assert [len(saying(discord, guild, words)) for guild in discord.guilds] == [1, 1]
    assert "30 points" in await ask(Player(discord, discord.guilds[0]), "leaderboard", period="all")


async def test_killed(discord, start_on_either, database, interrupt, tmp_path):
    async with start_on_either() as bot:
        words = await interrupt()
        await bot.kill()
    skip(tmp_path, minutes=5)
    async with start_on_either() as bot:
        await bot.ready()
        await arrives_once(discord, database, words)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_the_disk_fills(discord, start_on_either, database, interrupt, tmp_path):
    async with start_on_either(impatient=True) as bot:
        words = await interrupt()
        # The log is smaller than this, and SQLite's write-ahead file has outgrown it.
        before = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (16_000, before[1]))
        await until(lambda: bot.log.count("TimeoutError") >= 2)  # and it cannot note that
        admin = Player(discord, discord.guilds[0], admin=True)
        assert "not saved" in await ask(admin, "setup language", language="ja")
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, before)
        skip(tmp_path, minutes=5)
        await arrives_once(discord, database, words)
