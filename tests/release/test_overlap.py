"""A release and today's code on one database, as during an upgrade."""

import io
import re
import signal
import subprocess
import tarfile
from functools import partial
from pathlib import Path

import pytest
from discord import Permissions

from bot.store.database import _open
from tests.bot.process.watching import eventually, rows, solution
from tests.loopback import BotProcess, Player, skip, text, until
from tests.loopback.game import ask

pytestmark = pytest.mark.slow


@pytest.fixture
def old_code(release, tmp_path):
    archive = subprocess.run(
        ["git", "archive", release.name], cwd=Path(__file__).parents[2], capture_output=True
    )
    if archive.returncode:
        pytest.skip("needs the repository's history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path / "release", filter="data")
    return tmp_path / "release"


async def test_answers_score_once_and_each_day_has_one_post(
    old_code, discord, old_database, tmp_path
):
    guild, days = discord.guilds[0], []
    guild.permissions |= Permissions(embed_links=True).value  # the releases demand it
    discord.channels.nonce_seconds, discord.latency = 0, 0.3
    dee = Player(discord, guild, name="Dee")

    def posted():
        history = "\n".join(map(text, discord.channels.history(guild.channel_id)))
        return [int(day) for day in re.findall(r"## Make24 #(\d+)", history)]

    async def next_day():
        async def done():
            # The old code has short time limits, which a busy machine can make it run into.
            query = "SELECT 1 FROM servers WHERE trouble = 'discord' AND claimed_until IS NULL"
            if await rows(database, query):
                skip(tmp_path, seconds=5)
            query = "SELECT 1 FROM servers WHERE claimed_until IS NOT NULL"
            return days[-1] in posted() and not await rows(database, query)

        days.append(max(posted()) + 1)
        skip(tmp_path, days=1)
        await eventually(done)

    async def solve(level):
        await ask(dee, "answer", expression=await solution(database, days[-1], level))

    start = partial(BotProcess, discord, tmp_path, DATABASE_URL=old_database)
    async with _open(old_database, None) as database, start(code=old_code) as first:
        await first.ready()
        async with start() as second:
            await second.ready()
            await next_day()  # both at once
            await solve(0)
            await until(lambda: any("acknowledged" in each for each in discord.violations))

            async with database.write():  # so that it is not frozen with SQLite's lock
                first.process.send_signal(signal.SIGSTOP)
            await next_day()  # the new one alone
            await solve(3)
        first.process.send_signal(signal.SIGCONT)
        await solve(1)  # the old one alone, on what the new one wrote
        await next_day()
        await solve(2)

    async with start() as second:
        await second.ready()
        stats = await ask(dee, "stats")
    assert ("80 points" in stats, "Streak: 3" in stats) == (True, True)
    assert posted()[-3:] == days
    # Discord takes one first response, and refuses the old one's edit of a new post's counts.
    assert [x for x in discord.violations if not re.search("acknowledged|^PATCH /chan", x)] == []
    discord.violations.clear()
