"""Threads, voice chat, forums, and servers that the bot is not in.

One process serves all of these tests, and each has a server of its own.
"""

import re

import pytest
import pytest_asyncio
from discord import Permissions

from bot.store.database import connect
from tests.bot.process.watching import posts
from tests.loopback import BotProcess, Discord, Player, buttons, game, payloads, skip, text, until
from tests.loopback.game import HARD_ANSWER, ask
from tests.loopback.places import FORUM, VOICE

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    """Its first server has a round open."""
    folder = tmp_path_factory.mktemp("bot")
    async with Discord() as discord:
        async with connect(f"sqlite:///{folder / 'make24.db'}") as database:
            await game.set_up(database, discord.guilds)
        async with BotProcess(discord, folder, quiet=True) as bot:
            await until(lambda: posts(discord))
            yield bot


@pytest.fixture
def discord(bot):
    bot.discord.violations.clear()
    yield bot.discord
    print(bot.log)  # pytest shows it when the test fails.
    assert bot.discord.violations == []


async def refusal(player, command, **options):
    reply = await (await player.slash(command, **options)).reply()
    assert reply["flags"] & payloads.EPHEMERAL
    return text(reply)


async def test_a_race_starts_only_where_its_rounds_can_be_posted(discord, bot):
    guild, places = await discord.add_app(), discord.places
    for reason, place in {
        "Mention me there": await places.add_thread(guild, private=True),
        "locked": await places.add_thread(guild, locked=True),
        "Use a text channel": await places.add_channel(guild, FORUM),
    }.items():
        admin = Player(discord, guild, channel=place, admin=True)
        assert reason in await refusal(admin, "race")
        assert reason in await refusal(admin, "setup daily")

    open_places = [
        await places.add_channel(guild, VOICE),
        await places.add_thread(guild, private=True, joined=True),
    ]
    for place in open_places:
        await ask(Player(discord, guild, channel=place), "race")
    skip(bot.folder, seconds=10)
    await until(lambda: all(len(discord.channels.history(it["id"])) > 1 for it in open_places))


@pytest.mark.parametrize("may_enter", [True, False])
async def test_the_daily_can_go_to_a_voice_channel_that_the_bot_may_enter(discord, may_enter):
    guild = await discord.add_app(Permissions(payloads.EVERYDAY, connect=may_enter).value)
    voice = await discord.places.add_channel(guild, VOICE)
    told = await ask(Player(discord, guild, admin=True), "setup daily", channel=voice)
    if may_enter:
        await until(lambda: discord.channels.history(voice["id"]))
    assert ("**Connect**" in told) is not may_enter


async def test_an_admin_who_added_only_the_commands_gets_an_invite_button(discord):
    guild = payloads.Guild(99)
    for command in "setup daily", "race":
        reply = await (await Player(discord, guild, admin=True).slash(command)).reply()
        [link] = buttons(reply)
        assert "scope=bot" in link["url"]
        assert link["url"].endswith(f"&guild_id={guild.id}")


async def test_share_posts_only_for_a_player_who_may_write_there(discord):
    guild = discord.guilds[0]

    async def shares_in(channel, **permissions):
        ada = Player(discord, guild, channel=channel)
        await ask(ada, "answer", expression=HARD_ANSWER)
        ada.permissions = Permissions(payloads.EVERYDAY, **permissions).value
        progress = await (await ada.slash("daily")).reply()
        [share] = [it for it in buttons(progress) if it["custom_id"].startswith("daily.share")]
        reply = await (await ada.press(progress, share["custom_id"])).reply()
        private = bool(reply["flags"] & payloads.EPHEMERAL)
        assert private == ("can't write in this channel" in text(reply))
        return not private

    thread = await discord.places.add_thread(guild)
    locked = await discord.places.add_thread(guild, locked=True)
    assert not await shares_in(guild.channel(), send_messages=False)
    assert not await shares_in(thread, send_messages_in_threads=False)
    assert not await shares_in(locked)
    assert await shares_in(thread, send_messages=False)
    assert await shares_in(locked, manage_threads=True)


async def test_an_admin_finds_their_time_zone(discord):
    admin = Player(discord, await discord.add_app(), admin=True)
    told = await ask(admin, "setup daily", timezone="IST")
    assert all(each in told for each in ("several time zones", "Kolkata", "Dublin"))
    asked = await admin.slash("setup daily", focused="timezone", timezone="IST")
    first = (await asked.response())["data"]["choices"][0]
    assert re.fullmatch(r"IST · Asia/Kolkata · \d\d:\d\d", first["name"])
    assert "(Asia/Kolkata)" in await ask(admin, "setup daily", timezone=first["value"])
    for option in "time", "timezone", "days":
        with pytest.raises(AssertionError, match="too long"):
            await admin.slash("setup daily", **{option: "9" * 101})
