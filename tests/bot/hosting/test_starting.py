"""What the operator is told about the machine and the database."""

import sys

import pytest
from alembic.script import ScriptDirectory

from bot.config import Settings
from bot.hosting import doctor
from bot.store import migrate
from bot.store.database import connect, describe
from tests.loopback import BotProcess, Discord


@pytest.fixture
def numpy_finding(tmp_path, monkeypatch):
    """The doctor's line, where importing NumPy runs this source."""

    async def examine(source):
        (tmp_path / "numpy.py").write_text(source)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
        url = f"sqlite:///{tmp_path / 'make24.db'}"
        settings = Settings(_env_file=None, discord_token=None, database_url=url)
        return {each.subject: each async for each in doctor.examine(settings, fix=False)}["NumPy"]

    return examine


async def test_the_doctor_finds_a_numpy_that_cannot_load(numpy_finding):
    assert (await numpy_finding("")).well
    for failure in "raise RuntimeError", "import os; os._exit(132)":
        finding = await numpy_finding(failure)
        assert not finding.well
        assert "numpy<2.4" in finding.text


async def test_on_32_bits_the_advice_is_64(numpy_finding, monkeypatch):
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    assert "Move to a 64-bit system" in (await numpy_finding("raise ImportError")).text


async def test_a_database_is_new_only_once(database_url):
    async with connect(database_url) as first, connect(database_url) as second:
        assert (first.is_new, second.is_new) == (True, False)


@pytest.mark.parametrize(
    ("address", "place"),
    [
        ("postgres://me:hunter2@db:6432/make24", "postgres://me:***@db:6432/make24"),
        ("postgresql://me@db/make24?password=hunter2", "postgresql://me@db/make24"),
    ],
)
def test_a_databases_place_holds_no_password(address, place):
    assert describe(address) == f"PostgreSQL, at {place}"


def test_migrations_are_named_after_their_revisions_in_order():
    scripts = ScriptDirectory(migrate.FOLDER).walk_revisions()
    assert [each.revision for each in scripts] == sorted(migrate.revisions(), reverse=True)


@pytest.mark.slow
async def test_the_log_says_where_the_database_is_and_when_it_is_new(tmp_path):
    async with Discord(guilds=1) as discord:
        for is_new in True, False:
            async with BotProcess(discord, tmp_path, DATABASE_URL="sqlite:///scores.db") as bot:
                await bot.ready()
            assert f"Database: SQLite, at {tmp_path / 'scores.db'}" in bot.log
            assert ("newly made" in bot.log) == is_new
