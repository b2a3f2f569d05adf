"""SIGKILL at the worst moments, and processes that overlap."""

import asyncio

import pytest

from bot.store.database import connect
from tests.bot.process.watching import all_quiet, posts, posts_to, recorded, rows, solution
from tests.loopback import HANG, Player, game, skip, text, until
from tests.loopback.game import HARD_ANSWER, ask

pytestmark = pytest.mark.slow


async def test_killed_around_a_post(discord, start_on_either, database, tmp_path):
    """One post never reaches Discord, and one does, but its reply never reaches the bot."""
    unsent = discord.fail(posts_to(discord, 0), HANG)
    discord.fail(posts_to(discord, 1), HANG, after=True)
    async with start_on_either() as bot:
        await until(lambda: unsent.hits and posts(discord, 1))
        await bot.kill()
        await until(lambda: not bot.helpers())
    assert posts(discord, 0) == []

    discord.channels.nonce_seconds = 0  # so that only the bot can prevent a second post
    skip(tmp_path, minutes=30)
    async with start_on_either():
        await recorded(database, 2)
        assert [len(posts(discord, guild)) for guild in (0, 1)] == [1, 1]

        ada, [post] = Player(discord, discord.guilds[1]), posts(discord, 1)
        answered = await ada.submit(await ada.press(post, "Type it"), HARD_ANSWER)
        assert "+30 points" in text(await answered.reply())
        await until(lambda: "1 solver" in text(post))


async def test_killed_amid_answers(discord, start_on_either, database):
    players = [Player(discord, discord.guilds[number % 2]) for number in range(60)]

    async with start_on_either() as bot:
        await bot.ready()
        sent = [await player.slash("answer", expression=HARD_ANSWER) for player in players[:30]]
        await sent[5].reply()
        sent += [await player.slash("answer", expression=HARD_ANSWER) for player in players[30:]]
        await bot.kill()
    confirmed = {int(p.user["id"]) for p, each in zip(players, sent, strict=True) if each.replies}
    assert 0 < len(confirmed) < len(players)
    assert confirmed <= {user for (user,) in await rows(database, "SELECT user_id FROM answers")}

    async with start_on_either() as bot:
        await bot.ready()
        replies = await asyncio.gather(*(ask(p, "answer", expression=HARD_ANSWER) for p in players))
    assert all("This round: 30 points" in reply for reply in replies)
    assert await rows(database, "SELECT points FROM scores WHERE period = 'all'") == [(30,)] * 60


async def test_two_processes_overlap_in_a_deploy(discord, start_afresh, database_url, tmp_path):
    discord.channels.nonce_seconds, discord.latency = 0, 0.3
    async with (
        start_afresh(DATABASE_URL=database_url) as old,
        start_afresh(DATABASE_URL=database_url) as new,
    ):
        await asyncio.gather(old.ready(), new.ready())  # both found the database empty
        async with connect(database_url) as database:
            round, _ = await game.set_up(database, discord.guilds)
            await recorded(database, 2)
            await ask(
                Player(discord, discord.guilds[0]),
                "answer",
                expression=await solution(database, round.day, 2),
            )
            await until(lambda: discord.violations)  # Discord takes only the first reply
            await all_quiet(database)  # or the skip would end a claim that is still in use
            skip(tmp_path, days=1)
            await recorded(database, 4)
            assert await rows(database, "SELECT points FROM scores") == [(30,)] * 4
    assert [len(posts(discord, guild)) for guild in (0, 1)] == [2, 2]
    assert all("already been acknowledged" in each for each in discord.violations)
    discord.violations.clear()


async def test_each_shards_process_serves_its_own_servers(discord, start_on_either, database):
    async with start_on_either(SHARD_COUNT=2, SHARD_IDS=0):
        await recorded(database, 1)
        assert (len(posts(discord, 0)), len(posts(discord, 1))) == (1, 0)
        async with start_on_either(SHARD_COUNT=2, SHARD_IDS=1):
            await recorded(database, 2)
            assert all(["+30 points" in await game.answer(discord, guild) for guild in (0, 1)])
    assert await rows(database, "SELECT left_at FROM servers") == [(None,), (None,)]
