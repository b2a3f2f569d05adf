"""Discord drops the connection, refuses, fails or hangs."""

import os
import signal

import pytest

from tests.bot.process.watching import POSTS, eventually, posts, posts_to, recorded, rows
from tests.loopback import HANG, Player, game, payloads, skip, text, until
from tests.loopback.game import HARD_ANSWER, ask

pytestmark = pytest.mark.slow


@pytest.fixture
def database(sqlite):
    return sqlite


async def troubles(database, *expected):
    query = "SELECT trouble FROM servers WHERE claimed_until IS NULL ORDER BY guild_id"

    async def check():
        return await rows(database, query) == [(each,) for each in expected]

    await eventually(check)


async def test_a_dropped_gateway(discord, start_daily, database, tmp_path):
    async with start_daily():
        await recorded(database, 2)
        await discord.gateway.drop()
        assert "+30 points" in await game.answer(discord)  # sent while the bot was away
        assert (discord.gateway.logins, discord.gateway.resumes) == (1, 1)

        await discord.gateway.drop(resumable=False)
        skip(tmp_path, days=1)
        await until(lambda: discord.gateway.logins == 2)
        await recorded(database, 4)
        assert "+30 points" in await game.answer(discord)
    assert [len(posts(discord, guild)) for guild in (0, 1)] == [2, 2]


async def test_a_removal_is_noticed_at_the_next_login(discord, start_daily, database):
    async with start_daily():
        await recorded(database, 2)
        gone = discord.guilds.pop()
        await discord.gateway.drop(resumable=False)
        query = "SELECT guild_id FROM servers WHERE left_at > 0"
        await eventually(lambda: rows(database, query))
        assert await rows(database, query) == [(int(gone.id),)]


async def test_an_outage_is_not_a_removal(discord, start_daily, database, tmp_path):
    gateway, (out, gone) = discord.gateway, discord.guilds
    async with start_daily():
        await recorded(database, 2)
        await gateway.dispatch(out, "GUILD_DELETE", {"id": out.id, "unavailable": True})
        await gateway.dispatch(gone, "GUILD_DELETE", {"id": gone.id})
        await eventually(lambda: rows(database, "SELECT 1 FROM servers WHERE left_at > 0"))
        skip(tmp_path, days=31)

        async def only_one_is_left():
            return await rows(database, "SELECT guild_id FROM servers") == [(int(out.id),)]

        await eventually(only_one_is_left)
        assert len(posts(discord)) == 1
        await gateway.dispatch(out, "GUILD_CREATE", out.payload())
        await until(lambda: len(posts(discord)) == 2)


async def test_429_and_500_are_sat_out(discord, start_daily, database):
    faults = (
        discord.fail(posts_to(discord, 0), 429, times=3),
        discord.fail(posts_to(discord, 1), 500, after=True),
        discord.fail("PATCH /channels/*", HANG),
    )
    async with start_daily(impatient=True):
        await recorded(database, 2)
        await game.answer(discord)
        await until(lambda: "1 solver" in text(posts(discord)[0]))
    assert [fault.hits for fault in faults] == [3, 1, 1]
    assert [len(posts(discord, guild)) for guild in (0, 1)] == [1, 1]


async def test_a_hung_post_holds_up_nobody_and_is_not_doubled(
    discord, start_daily, database, tmp_path
):
    discord.channels.nonce_seconds = 0
    discord.fail(posts_to(discord, 0), HANG, after=True)
    async with start_daily(impatient=True) as bot:
        await recorded(database, 1)
        assert "Could not post" not in bot.log  # the other server did not wait for that
        assert "+30 points" in await game.answer(discord)
        await troubles(database, "discord", None)
        skip(tmp_path, minutes=1)
        await troubles(database, None, None)
        await until(lambda: "1 solver" in text(posts(discord)[0]))
    assert [len(posts(discord, guild)) for guild in (0, 1)] == [1, 1]


async def test_a_global_429_that_outlasts_a_post(discord, start_daily, database, tmp_path):
    async with start_daily(impatient=True):
        await recorded(database, 2)
        discord.blocked_for = 4
        skip(tmp_path, days=1)
        await troubles(database, "discord", "discord")
        discord.blocked_for = 0
        skip(tmp_path, minutes=1)
        await recorded(database, 4)
    assert [len(posts(discord, guild)) for guild in (0, 1)] == [2, 2]


async def test_a_lost_permission_and_a_deleted_channel(discord, start_daily, database, tmp_path):
    muted, deleted = discord.guilds
    muted.permissions &= ~(1 << 15)  # Attach Files
    async with start_daily():
        await recorded(database, 1)
        await troubles(database, "attach_files", None)
        assert "Attach Files" in await ask(Player(discord, muted, admin=True), "setup show")
        assert "+30 points" in await game.answer(discord)
        assert posts_to(discord, 0) not in [line for _, line, _ in discord.requests]

        muted.permissions = payloads.EVERYDAY
        role = {"guild_id": muted.id, "role": muted.payload()["roles"][0]}
        await discord.gateway.dispatch(muted, "GUILD_ROLE_UPDATE", role)
        await discord.gateway.dispatch(deleted, "CHANNEL_DELETE", deleted.channel())
        lookups = discord.fail(f"GET /channels/{deleted.channel_id}", 404, times=99)
        await game.answer(discord)  # by its reply, the events above have arrived
        skip(tmp_path, minutes=30)
        await recorded(database, 2)

        refusals = discord.fail(POSTS, 403, times=99)
        skip(tmp_path, days=1)
        await troubles(database, "forbidden", "channel")
        skip(tmp_path, minutes=20)
        await game.answer(discord)
    assert (refusals.hits, lookups.hits) == (1, 1)


async def test_the_game_goes_on_when_its_post_is_deleted(discord, start_daily, database):
    async with start_daily() as bot:
        await recorded(database, 2)
        discord.channels.delete(*posts(discord))
        ada = Player(discord, discord.guilds[0])
        today = await (await ada.slash("daily")).reply()
        answered = await ada.submit(await ada.press(today, "Type it"), HARD_ANSWER)
        assert "+30 points" in text(await answered.reply())
        await until(lambda: 404 in [status for _, _, status in discord.requests])
    assert posts(discord) == []
    assert "Traceback" not in bot.log


async def test_nothing_is_spent_on_an_answer_that_expired_on_its_way(
    discord, start_daily, tmp_path
):
    ada = Player(discord, discord.guilds[0])
    async with start_daily() as bot:
        await bot.ready()
        os.kill(bot.process.pid, signal.SIGSTOP)
        late = await ada.slash("answer", expression=game.HARD_ANSWER)
        skip(tmp_path, seconds=4)
        os.kill(bot.process.pid, signal.SIGCONT)
        await bot.says("not served: expired")
        assert "+30 points" in await game.ask(ada, "answer", expression=game.HARD_ANSWER)
    assert not any(late.payload["token"] in line for _, line, _ in discord.requests)


async def test_replies_that_hang_give_their_places_back(discord, start_daily):
    ada = Player(discord, discord.guilds[0])
    async with start_daily(impatient=True) as bot:
        await bot.ready()
        discord.fail("POST /interactions/*", HANG, times=3)
        for _ in range(3):
            await ada.slash("daily")
        await until(lambda: bot.log.count("not served: hung") == 3)
        assert "+30 points" in await ask(ada, "answer", expression=HARD_ANSWER)
