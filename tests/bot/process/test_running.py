"""Starting, solving and stopping."""

import asyncio
import os
import re
import signal
import socket

import pytest
from discord import Permissions

from solver import Puzzle, solve
from tests.bot.process.watching import get, health, posts
from tests.loopback import Player, free_port, game, text, until
from tests.loopback.game import HOPELESS, ask
from tests.loopback.interactions import DEFER


async def test_a_first_run(discord, start_afresh):
    port = free_port()
    async with start_afresh(
        hurried=False, LOG_LEVEL="debug", HEALTH_PORT=port, DATABASE_URL=None
    ) as bot:
        await bot.ready()
        for ada in (
            Player(discord, discord.guilds[0]),
            Player(discord),
            Player(discord, user_install=True),
        ):
            assert "8 ÷ (3 − 8 ÷ 3)" in await ask(ada, "solve", puzzle="3 3 8 8")
        await ask(Player(discord, discord.guilds[0], admin=True), "setup daily", time="9pm")
        [post] = await until(lambda: posts(discord))
        assert [file["filename"] for file in post["attachments"]] == ["cards.png"]
        easy = " ".join(re.search(r"Easy\D+(\d+) (\d+) (\d+) (\d+)", text(post)).groups())
        answer = str(next(solve(Puzzle.parse(easy))))
        ben = Player(discord, discord.guilds[0])
        assert "+10 points" in await ask(ben, "answer", expression=answer)

        await health(port, 200)
        metrics = (await get(port, "/metrics"))[1].splitlines()
        assert "make24_servers 2.0" in metrics
        assert 'make24_interactions_total{type="application_command"} 5.0' in metrics

        assert bot.helpers()
        bot.process.terminate()
        assert await bot.exit_status() == 0
        await until(lambda: not bot.helpers())

    asked_for = Permissions(int(re.search(r"oauth2/authorize\S+permissions=(\d+)", bot.log)[1]))
    assert {name for name, wanted in asked_for if wanted} == {
        *("read_messages", "read_message_history", "attach_files"),
        *("send_messages", "send_messages_in_threads"),
    }
    assert not re.search("Traceback|WARNING|ERROR", bot.log)
    assert not any(secret in bot.log for secret in (discord.token, *discord.interactions))


@pytest.mark.slow
async def test_a_search_that_runs_out_of_time_says_so(discord, start):
    async with start(SOLVE_TIMEOUT=1.5) as bot:
        await bot.ready()
        asked = await Player(discord).slash("solve", puzzle=HOPELESS)
        assert (await asked.response())["type"] == DEFER
        assert "Time ran out" in text(await asked.reply())


@pytest.mark.slow
async def test_hopeless_searches_hold_up_nothing_and_killed_workers_are_replaced(
    discord, start_daily
):
    async with start_daily(SOLVE_TIMEOUT=60) as bot:
        await bot.ready()
        ada = Player(discord)
        searches = [await Player(discord).slash("solve", puzzle=HOPELESS) for _ in range(4)]
        await asyncio.gather(*(each.response() for each in searches))
        assert "busy" in await ask(ada, "solve", puzzle=HOPELESS)
        assert "+30 points" in await game.answer(discord)
        assert "24" in await ask(ada, "check", expression="8/(3-8/3)", puzzle="3 3 8 8")
        assert "8 ÷ (3 − 8 ÷ 3)" in await ask(ada, "solve", puzzle="3 3 8 8")
        assert not any(each.replies for each in searches)

        os.kill(await until(bot.long_searcher), signal.SIGKILL)
        [told] = await until(lambda: [each for each in searches if each.replies])
        assert "interrupted" in text(told.replies[-1])
        await until(bot.long_searcher)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.slow
async def test_stopping_amid_a_search_leaves_no_worker(discord, start, stop):
    async with start(SOLVE_TIMEOUT=60) as bot:
        await bot.ready()
        await (await Player(discord).slash("solve", puzzle=HOPELESS)).response()
        await until(bot.long_searcher)
        # A terminal sends Ctrl-C to the whole group.
        (os.killpg if stop == signal.SIGINT else os.kill)(bot.process.pid, stop)
        assert await bot.exit_status() == 0
        await until(lambda: not bot.helpers())
    assert "Traceback" not in bot.log


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


@pytest.mark.slow
async def test_a_failed_start_ends_in_advice(start_afresh, tmp_path, taken_port):
    (tmp_path / "notes.txt").write_text("not a database" * 100)
    nowhere = f"postgresql://me:hunter2@127.0.0.1:{free_port()}/make24"

    async def fails(advice, **settings):
        async with start_afresh(**settings) as bot:
            assert await bot.exit_status() == 1
            await until(lambda: not bot.helpers())
        assert advice in bot.log
        assert not re.search("Traceback|hunter2", bot.log)

    await asyncio.gather(
        fails("DISCORD_TOKEN is not set", DISCORD_TOKEN=None),
        fails("Discord rejected DISCORD_TOKEN", DISCORD_TOKEN="hunter2"),
        fails("SOLVE_TIMEOUT", SOLVE_TIMEOUT="soon"),
        fails("Check DATABASE_URL", DATABASE_URL="sqlite:///notes.txt"),
        fails("Check DATABASE_URL", DATABASE_URL=nowhere),
        fails("Check DATABASE_URL", DATABASE_URL=f"{nowhere}?sslmode=perhaps"),
        fails("HEALTH_PORT", HEALTH_PORT=taken_port, DATABASE_URL="sqlite:///another.db"),
    )


@pytest.mark.slow
async def test_a_bot_that_has_used_up_its_logins_waits(discord, start):
    discord.logins_left, port = 100, free_port()
    async with start(HEALTH_PORT=port) as bot:
        await bot.says("Only 100 of today's logins are left")
        report = '{"gateway": false, "database": true, "scheduler": false}'
        assert await get(port, "/healthz") == (503, report)
        bot.process.terminate()
        assert await bot.exit_status() == 0
    assert discord.gateway.logins == 0
