"""The first day: a new application, the doctor, and registering the commands."""

import re
import sqlite3
import ssl
from contextlib import closing

import aiohttp
import pytest
from aiohttp.client_reqrep import ConnectionKey
from discord import Permissions

from bot.hosting.advice import advice
from tests.loopback import Player, free_port, payloads, skew
from tests.loopback.application import install
from tests.loopback.game import ask

SYNC = "PUT /applications/*/commands"


@pytest.fixture
def doctor(start_afresh):
    """Runs the doctor, and gives its problems by subject."""

    async def run(*flags, **settings):
        async with start_afresh("doctor", *flags, **settings) as process:
            status = await process.exit_status()
        run.output = process.log
        assert all(re.match("(ok|PROBLEM) ", line) for line in process.log.splitlines())
        problems = dict(re.findall(r"^PROBLEM (.+?): (.+)", process.log, re.MULTILINE))
        assert status == (1 if problems else 0)
        return problems

    return run


def changes(discord):
    return [line for _, line, _ in discord.requests if not line.startswith("GET")]


@pytest.mark.slow
async def test_the_doctor_mends_a_new_application_only_when_asked(discord, doctor, tmp_path):
    discord.application.reset()
    problems = await doctor()
    assert set(problems) == {"Install types", "Install settings", "Commands"}
    assert "without the bot" in problems["Install settings"]
    assert "oauth2/authorize?client_id=" in doctor.output
    assert changes(discord) == []
    assert await discord.add_app() not in discord.guilds

    assert await doctor("--fix") == {}
    assert (await discord.add_app()) is discord.guilds[-1]
    assert Permissions(discord.guilds[-1].permissions).attach_files
    assert discord.commands["solve"]["integration_types"] == [0, 1]
    assert (discord.gateway.logins, (tmp_path / "make24.db").exists()) == (0, False)


@pytest.mark.slow
async def test_a_fix_adds_the_missing_permissions_and_keeps_the_others(discord, doctor):
    chosen = Permissions(payloads.EVERYDAY, attach_files=False, mention_everyone=True)
    discord.application.installs["0"] = install("bot", permissions=chosen.value)
    assert "does not ask for Attach Files." in (await doctor())["Install settings"]
    await doctor("--fix")
    granted = Permissions((await discord.add_app()).permissions)
    assert granted == chosen | Permissions(attach_files=True)


@pytest.mark.slow
async def test_a_private_bot_needs_no_install_settings(discord, doctor):
    discord.application.reset()
    discord.application.settings["bot_public"] = False
    assert await doctor("--fix") == {}
    assert discord.application.installs == {"0": {}, "1": {}}


@pytest.mark.slow
async def test_the_doctor_finds_everything_at_once(discord, doctor, tmp_path):
    skew(tmp_path, minutes=-10)
    discord.application.settings["interactions_endpoint_url"] = "https://example.invalid"
    discord.fail("PATCH /applications/@me", 403)
    (tmp_path / "notes.txt").touch()
    problems = await doctor("--fix", DATABASE_URL="sqlite:///notes.txt/make24.db")
    assert re.search("is (59|60). s behind Discord", problems["Clock"])
    assert "Interactions Endpoint URL" in problems["Application"]
    assert "Missing Permissions" in problems["Fix"]
    assert "Check DATABASE_URL" in problems["Database"]


@pytest.mark.slow
async def test_the_doctor_quotes_no_secret(doctor):
    nowhere = f"postgresql://me:hunter2@127.0.0.1:{free_port()}/make24"
    problems = await doctor(DISCORD_TOKEN="hunter2", DATABASE_URL=nowhere)
    assert set(problems) == {"Database", "Token"}
    assert "rejected DISCORD_TOKEN" in problems["Token"]
    assert "hunter2" not in doctor.output


@pytest.mark.slow
async def test_the_doctor_migrates_nothing_and_knows_a_newer_database(doctor, tmp_path):
    with closing(sqlite3.connect(tmp_path / "make24.db")) as db:
        db.execute("CREATE TABLE alembic_version (version_num)")
        assert set(await doctor(DISCORD_TOKEN=None)) == {"Token"}
        assert db.execute("SELECT name FROM sqlite_master").fetchall() == [("alembic_version",)]
        db.executescript("INSERT INTO alembic_version VALUES ('9999')")
    assert "newer release" in (await doctor(DISCORD_TOKEN=None))["Database"]


@pytest.mark.slow
async def test_the_bot_runs_on_a_new_application_and_only_warns(discord, start, doctor, tmp_path):
    discord.application.reset()
    skew(tmp_path, minutes=1)
    async with start() as bot:
        await bot.ready()
        assert "24" in await ask(Player(discord, discord.guilds[0]), "solve", puzzle="3 3 8 8")
    assert discord.commands["solve"]["integration_types"] == [0]
    assert "PATCH /applications/@me" not in changes(discord)
    warned = re.findall(r"WARNING bot.cli: (.+?):", bot.log)
    assert warned == list(await doctor()) == ["Install types", "Install settings", "Clock"]

    discord.commands["solve"]["options"].pop()
    assert "out of date: solve." in (await doctor())["Commands"]


@pytest.mark.slow
async def test_an_entry_point_command_is_kept_as_it_is(discord, start):
    discord.application.add_entry_point(
        name_localizations={"ja": "起動"}, default_member_permissions=32
    )
    before = dict(discord.commands["launch"])
    async with start() as bot:
        await bot.ready()
    assert discord.commands["launch"] == before
    assert "solve" in discord.commands


@pytest.mark.slow
async def test_a_refusal_of_the_commands_is_quoted(discord, start):
    discord.fail(SYNC, 403)
    async with start() as bot:
        assert await bot.exit_status() == 1
    assert re.search("refused the bot's commands: 403.*50013.*Missing Permissions", bot.log)
    assert not re.search("network|Traceback", bot.log)


def test_a_bad_certificate_is_not_blamed_on_the_network():
    key = ConnectionKey._make(["discord.com", 443, *[None] * (len(ConnectionKey._fields) - 2)])
    cause = ssl.SSLCertVerificationError(1, "unable to get local issuer certificate")
    text = advice(aiohttp.ClientConnectorCertificateError(key, cause))
    assert "local issuer" in text
    assert "ca-certificates" in text
    assert "network" not in text
