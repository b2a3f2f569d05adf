"""The stand-in has Discord's transport, deadlines and faults."""

import asyncio
import io

import pytest
from discord import (
    Embed,
    File,
    ui,
)

from tests.loopback import HANG, Player, until
from tests.loopback.validation import SCHEMA

POSTS = "POST /channels/*/messages"


async def test_each_shard_gets_only_its_own_guilds(discord, client):
    sessions = discord.gateway.connected()
    assert [len(session.events[0]["d"]["guilds"]) for session in sessions] == [2, 2]
    assert sorted(guild.shard_id for guild in client.guilds) == [0, 0, 1, 1]


async def test_a_post_keeps_its_picture_through_an_edit(channel):
    await channel.send("first")
    post = await channel.send("second", file=File(io.BytesIO(b"12345"), "cards.png"))
    await post.edit(content="edited")
    newest, oldest = [message async for message in channel.history()]
    assert (oldest.content, newest.content) == ("first", "edited")
    assert [(file.filename, file.size) for file in newest.attachments] == [("cards.png", 5)]
    assert [message async for message in channel.history(after=oldest)] == [newest]


async def test_a_nonce_stops_a_repeat_until_it_lapses(discord, channel):
    first = await channel.send("hello", nonce="once")
    assert await channel.send("hello", nonce="once") == first
    discord.channels.nonce_seconds = 0
    assert await channel.send("hello", nonce="once") != first


async def test_messages_past_the_limits_are_refused(discord, channel, refusal):
    assert await refusal(channel.send("")) == 50035
    assert await refusal(channel.send("x" * 2001)) == 50035
    assert await refusal(channel.send(embeds=[Embed(description="x" * 3001)] * 2)) == 50035
    assert len(discord.violations) == 3


@pytest.mark.skipif(not SCHEMA.exists(), reason="needs a copy of Discord's OpenAPI file")
async def test_bodies_are_held_against_the_schema(channel, refusal):
    assert await refusal(channel.send(embed=Embed(title="x" * 257))) == 50035


async def test_a_fault_strikes_as_often_as_asked(discord, channel, refusal):
    discord.fail(POSTS, 403)
    assert await refusal(channel.send("lost")) == 50013
    throttle = discord.fail(POSTS, 429, times=2)
    await channel.send("kept")
    assert throttle.hits == 2
    assert [message.content async for message in channel.history()] == ["kept"]


async def test_a_request_can_take_effect_and_never_be_answered(discord, channel):
    discord.fail(POSTS, HANG, after=True)
    sending = asyncio.create_task(channel.send("hello"))
    await until(lambda: discord.channels.history(str(channel.id)))
    assert not sending.done()
    sending.cancel()


async def test_a_burst_runs_into_the_rate_limit(discord, client):
    discord.requests_per_second = 3
    channels = [guild.channels[0] for guild in client.guilds]
    await asyncio.gather(*(channel.send("hello") for channel in channels))
    assert 429 in [status for _, _, status in discord.requests]


async def test_an_interaction_takes_one_first_response_and_only_in_time(discord, seen, refusal):
    ada = Player(discord, discord.guilds[1])
    late = await ada.slash("ask")
    late.sent_at -= 3
    assert await refusal((await seen.get()).response.defer()) == 10062

    prompt = await ada.slash("ask")
    interaction = await seen.get()
    await interaction.response.defer(ephemeral=True)
    interaction.response._response_type = None  # discord.py would refuse before Discord can.
    assert await refusal(interaction.response.send_message("again")) == 40060
    await interaction.edit_original_response(content="done")
    assert (await prompt.reply())["content"] == "done"
    assert discord.channels.history(ada.channel["id"]) == []


async def test_a_button_opens_a_form_that_comes_back_filled_in(discord, seen, refusal):
    ada = Player(discord, locale="ja")
    asked = await ada.slash("ask")
    view = ui.View().add_item(ui.Button(label="Answer"))
    await (await seen.get()).response.send_message("3 3 8 8", view=view)

    pressed = await ada.press(await asked.reply(), "Answer")
    box = ui.TextInput()
    form = ui.Modal(title="Answer").add_item(ui.Label(text="Yours", component=box))
    await (await seen.get()).response.send_modal(form)

    await ada.submit(pressed, "8/(3-8/3)")
    await until(lambda: box.value)
    submitted = await seen.get()
    assert (box.value, submitted.locale.value) == ("8/(3-8/3)", "ja")
    assert await refusal(submitted.response.send_modal(form)) == 50035


async def test_a_resume_delivers_what_was_missed(discord, seen):
    await discord.gateway.drop()
    asked = await Player(discord).slash("ask")
    assert (await seen.get()).token == asked.payload["token"]
    await until(lambda: discord.gateway.resumes == 2)
    assert discord.gateway.logins == 2


async def test_a_session_that_is_gone_means_a_fresh_login(discord, client):
    await discord.gateway.drop(resumable=False)
    await until(lambda: discord.gateway.logins == 4)
    assert discord.gateway.resumes == 0
