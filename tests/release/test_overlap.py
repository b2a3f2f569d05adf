"""The first release and this one on one database, as during an upgrade."""

import io
import subprocess
import tarfile
from pathlib import Path

import pytest

from bot.store.database import _open
from tests.bot.process.watching import eventually, rows
from tests.loopback import BotProcess, Player, skip, text, until
from tests.loopback.game import ask

RELEASE = "6578eef"


@pytest.fixture
def release(tmp_path):
    """A folder with its code."""
    archive = subprocess.run(
        ["git", "archive", RELEASE], cwd=Path(__file__).parents[2], capture_output=True
    )
    if archive.returncode:
        pytest.skip("needs the repository's history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path / "release", filter="data")
    return tmp_path / "release"


async def test_answers_score_once_and_each_day_has_one_post(
    release, discord, old, old_database, players, tmp_path
):
    def days_posted():
        return [text(each).count("## Make24 #") for each in discord.channels.history(channel)]

    async def points(player):
        query = f"SELECT points FROM scores WHERE period = 'all' AND user_id = {player.user['id']}"
        return await rows(database, query)

    async def next_day():
        before = sum(days_posted())
        skip(tmp_path, days=1)
        await until(lambda: sum(days_posted()) > before)

        async def released():
            return not await rows(database, "SELECT 1 FROM servers WHERE claimed_until IS NOT NULL")

        await eventually(released)
        assert sum(days_posted()) == before + 1

    channel, discord.channels.nonce_seconds = discord.guilds[0].channel_id, 0
    discord.latency = 0.3
    answer = old["forms"]["daily"]["answer"]
    async with (
        _open(old_database, None) as database,
        BotProcess(discord, tmp_path, code=release, DATABASE_URL=old_database) as first,
    ):
        await first.ready()
        async with BotProcess(discord, tmp_path, DATABASE_URL=old_database) as second:
            await second.ready()
            newcomer = Player(discord, discord.guilds[0])
            await ask(newcomer, "answer", expression=answer)
            await until(lambda: any("acknowledged" in each for each in discord.violations))
            assert await points(newcomer) == [(20,)]
            for _ in range(3):
                await next_day()

        # The old one goes on with what the new one wrote, and keeps what it does not know.
        async with database.write() as db:
            await db.exec_driver_sql("UPDATE players SET name = 'kept', remind = true")
        await next_day()
        assert "120 points" in await ask(players[0], "leaderboard", period="all")
    async with BotProcess(discord, tmp_path, DATABASE_URL=old_database) as second:
        await second.ready()
        assert "kept" in await ask(newcomer, "leaderboard", period="all")
        assert "Easy" in await ask(newcomer, "daily")
    print(discord.violations)
    discord.violations.clear()
