"""Threads, voice chat, forums, and servers that the bot is not in."""

import pytest
from discord import Permissions

from tests.bot.process.watching import posts
from tests.loopback import Player, buttons, payloads, skip, text, until
from tests.loopback.game import HARD_ANSWER, ask
from tests.loopback.places import FORUM, VOICE


async def refusal(player, command, **options):
    reply = await (await player.slash(command, **options)).reply()
    assert reply["flags"] & payloads.EPHEMERAL
    return text(reply)


async def test_a_race_starts_only_where_its_rounds_can_be_posted(discord, start, tmp_path):
    guild, places = discord.guilds[0], discord.places
    async with start() as bot:
        await bot.ready()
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
        skip(tmp_path, seconds=10)
        await until(lambda: all(len(discord.channels.history(it["id"])) > 1 for it in open_places))


@pytest.mark.parametrize("connect", [True, False])
async def test_the_daily_can_go_to_a_voice_channel_that_the_bot_may_enter(discord, start, connect):
    guild = discord.guilds[0]
    guild.permissions = Permissions(payloads.EVERYDAY, connect=connect).value
    voice = await discord.places.add_channel(guild, VOICE)
    async with start() as bot:
        await bot.ready()
        told = await ask(Player(discord, guild, admin=True), "setup daily", channel=voice)
        if connect:
            await until(lambda: discord.channels.history(voice["id"]))
        assert ("**Connect**" in told) is not connect


async def test_an_admin_who_added_only_the_commands_gets_an_invite_button(discord, start):
    discord.application.reset()
    guild = await discord.add_app()
    async with start() as bot:
        await bot.ready()
        for command in "setup daily", "race":
            reply = await (await Player(discord, guild, admin=True).slash(command)).reply()
            [link] = buttons(reply)
            assert "scope=bot" in link["url"]
            assert link["url"].endswith(f"&guild_id={guild.id}")


async def test_share_posts_only_for_a_player_who_may_write_there(discord, start_daily):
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

    async with start_daily():
        await until(lambda: posts(discord))
        thread = await discord.places.add_thread(guild)
        locked = await discord.places.add_thread(guild, locked=True)
        assert not await shares_in(guild.channel(), send_messages=False)
        assert not await shares_in(thread, send_messages_in_threads=False)
        assert not await shares_in(locked)
        assert await shares_in(thread, send_messages=False)
        assert await shares_in(locked, manage_threads=True)
