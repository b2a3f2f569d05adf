import asyncio
import re
import sys
from asyncio.subprocess import PIPE
from contextlib import nullcontext
from types import SimpleNamespace

import discord
import pytest

from bot.hosting import demo as demo_module
from tests.bot.commands.scene import Scene, text
from tests.bot.process.watching import get
from tests.loopback.process import PATIENCE


@pytest.mark.slow
async def test_the_demo_serves_a_page_on_loopback_and_stops_quietly(tmp_path):
    command = sys.executable, "-m", "bot", "--demo"
    demo = await asyncio.create_subprocess_exec(*command, cwd=tmp_path, stdout=PIPE, stderr=PIPE)
    try:
        welcome = await asyncio.wait_for(demo.stdout.readuntil(b"Ctrl-C"), PATIENCE)
        [port] = re.findall(r"http://127\.0\.0\.1:(\d+)/", welcome.decode())
        assert (await get(port, "/"))[0] == 200
    finally:
        demo.terminate()
        _, errors = await demo.communicate()
    assert (demo.returncode, errors, list(tmp_path.iterdir())) == (0, b"", [])


async def test_nextday_skips_a_week_to_its_champion_and_breaks_a_streak(monkeypatch, workers):
    async def play(env):
        guild = env.create_guild()
        scene = Scene(env, guild, guild.create_text_channel("games"))
        admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        ada = scene.join("Ada", admins)
        await ada.slash("setup daily")
        await ada.slash("answer", expression=scene.solution(0))
        await ada.slash("nextday", days=7)
        seen.extend([list(map(text, scene.public)), (await ada.slash("stats")).text])

    seen = []
    monkeypatch.setattr(demo_module, "_serve", play)
    monkeypatch.setattr(demo_module, "Workers", lambda *_: nullcontext(workers))
    await demo_module.run(SimpleNamespace(solve_workers=1, solve_timeout=5))
    posts, stats = seen
    assert [sum(part in post for post in posts) for part in ("## Make24", "Champion")] == [8, 1]
    assert "Streak: 0 (best 1)" in stats
