"""The stand-in keeps Discord's rules, as seen by a bare discord.py client."""

import asyncio
import io
from datetime import timedelta
from email.utils import parsedate_to_datetime

import aiohttp
import pytest
import yarl
from discord import (
    AllowedMentions,
    AutoShardedClient,
    Embed,
    File,
    HTTPException,
    Intents,
    Interaction,
    Message,
    Permissions,
    app_commands,
    ui,
)
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.loopback import HANG, Discord, Player, as_read, payloads, text, until
from tests.loopback.places import FORUM, VOICE
from tests.loopback.validation import SCHEMA

POSTS = "POST /channels/*/messages"


@pytest.fixture
async def discord():
    async with Discord(guilds=4, shards=2) as discord:
        yield discord


@pytest.fixture
async def client(discord, monkeypatch):
    monkeypatch.setattr(Route, "BASE", f"http://{discord.address}/api/v10")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{discord.address}/"))

    class Client(AutoShardedClient):
        async def before_identify_hook(self, shard_id, *, initial=False):
            """Skip the five seconds between logins."""

    async with Client(intents=Intents(guilds=True), guild_ready_timeout=0.05) as client:
        await client.login(discord.token)
        running = asyncio.create_task(client.connect())
        await until(lambda: client.is_ready() and sum(bool(g.channels) for g in client.guilds) == 4)
        yield client
    await running


@pytest.fixture
def channel(discord, client):
    return client.get_channel(int(discord.guilds[0].channel_id))


@pytest.fixture
async def seen(discord, client):
    """The interactions that reach the client, which has /ask and a message command."""
    tree, queue = app_commands.CommandTree(client), asyncio.Queue()

    @tree.command()
    async def ask(interaction: Interaction, about: app_commands.Range[str, 1, 5] = ""):
        pass

    @tree.context_menu(name="Look")
    async def look(interaction: Interaction, message: Message):
        await interaction.response.send_message(f"It says {message.content}")

    client.on_interaction = queue.put
    await tree.sync()
    return queue


async def refusal(request):
    with pytest.raises(HTTPException) as caught:
        await request
    return caught.value.code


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


async def test_messages_past_the_limits_are_refused(discord, channel):
    assert await refusal(channel.send("")) == 50035
    assert await refusal(channel.send("x" * 2001)) == 50035
    assert await refusal(channel.send(embeds=[Embed(description="x" * 3001)] * 2)) == 50035
    assert len(discord.violations) == 3


@pytest.mark.skipif(not SCHEMA.exists(), reason="needs a copy of Discord's OpenAPI file")
async def test_bodies_are_held_against_the_schema(channel):
    assert await refusal(channel.send(embed=Embed(title="x" * 257))) == 50035


async def test_a_fault_strikes_as_often_as_asked(discord, channel):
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


async def test_an_interaction_takes_one_first_response_and_only_in_time(discord, seen):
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


async def test_a_button_opens_a_form_that_comes_back_filled_in(discord, seen):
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


def layout(*items):
    view = ui.LayoutView()
    for item in items:
        view.add_item(item)
    return view


def stored(discord, message):
    return discord.channels.find(str(message.channel.id), str(message.id))


async def test_each_response_is_dated_by_discords_clock(discord):
    payloads.skipped.append(timedelta(days=30))
    before = payloads.utcnow().replace(microsecond=0)
    async with aiohttp.request("GET", f"http://{discord.address}/api/v10/users/@me") as response:
        assert before <= parsedate_to_datetime(response.headers["Date"]) <= payloads.utcnow()


async def test_only_a_mention_that_pings_reads_as_a_name(discord, channel, seen):
    ada, ben = Player(discord, name="Ada"), Player(discord, name="Ben")
    await ada.slash("ask")
    pinged = (await seen.get()).user
    assert pinged.display_name == "Ada"
    words = ui.TextDisplay(f"{pinged.mention} beat <@{ben.user['id']}> at </play:1>")
    post = await channel.send(view=layout(words), allowed_mentions=AllowedMentions(users=[pinged]))
    assert as_read(stored(discord, post)) == "@Ada beat @unknown-user at /play"


async def test_a_reader_may_have_embeds_off(discord, channel):
    post = stored(discord, await channel.send("Look:", embed=Embed(description="24")))
    assert (text(post), as_read(post)) == ("Look:\n24", "Look:")


async def test_an_edit_rebuilds_the_mentions(discord, channel):
    post = await channel.send("<@&7> @everyone", allowed_mentions=AllowedMentions(everyone=False))
    kept = stored(discord, post)
    assert (kept["mention_roles"], kept["mention_everyone"]) == (["7"], False)
    await post.edit(content="<@&7> again", allowed_mentions=AllowedMentions.none())
    assert kept["mention_roles"] == []


async def test_an_edit_to_components_v2_must_clear_the_rest_and_is_for_good(channel):
    post, new = await channel.send("old"), layout(ui.TextDisplay("new"))
    assert await refusal(post.edit(view=new)) == 50035
    assert (await post.edit(content=None, view=new)).flags.components_v2
    assert await refusal(post.edit(content="old", view=None)) == 50035


async def test_components_v2_needs_its_flag_on_the_edit_after_a_defer(discord, client, seen):
    await Player(discord).slash("ask")
    asked = await seen.get()
    callback = Route("POST", f"/interactions/{asked.id}/{asked.token}/callback")
    await client.http.request(callback, json={"type": 5, "data": {"flags": payloads.COMPONENTS_V2}})
    edit = Route("PATCH", f"/webhooks/{asked.application_id}/{asked.token}/messages/@original")
    body = {"components": [{"type": 10, "content": "24"}]}
    assert await refusal(client.http.request(edit, json=body)) == 50035
    await client.http.request(edit, json=body | {"flags": payloads.COMPONENTS_V2})


async def test_buttons_forms_and_choices_past_the_limits_are_refused(discord, channel, seen):
    discord.schema = False
    for button in {"label": "x" * 81}, {"label": "x", "custom_id": "x" * 101}, {}:
        view = ui.View().add_item(ui.Button(**button))
        assert await refusal(channel.send("Press", view=view)) == 50035

    await Player(discord).slash("ask")
    asked = await seen.get()
    for title, label, value in ("x" * 46, "x", "x"), ("x", "x" * 46, "x"), ("x", "x", "xxx"):
        box = ui.Label(text=label, component=ui.TextInput(default=value, max_length=2))
        assert (
            await refusal(asked.response.send_modal(ui.Modal(title=title).add_item(box))) == 50035
        )

    await Player(discord).slash("ask", focused="about", about="x")
    choices = [app_commands.Choice(name="x", value="x")] * 26
    assert await refusal((await seen.get()).response.autocomplete(choices)) == 50035


async def test_a_phone_shows_the_old_text_in_a_form_whose_id_it_knows(discord, seen):
    ada = Player(discord)

    async def opened(custom_id, value):
        asked = await ada.slash("ask")
        box = ui.Label(text="Yours", component=ui.TextInput(default=value))
        form = ui.Modal(title="Answer", custom_id=custom_id).add_item(box)
        await (await seen.get()).response.send_modal(form)
        return await ada.prefilled(asked)

    assert await opened("same", "first") == ["first"]
    assert await opened("same", "second") == ["first"]
    assert await opened("fresh", "second") == ["second"]


async def test_an_option_takes_no_more_than_its_max_length(discord, seen):
    with pytest.raises(AssertionError, match="too long"):
        await Player(discord).slash("ask", about="sixsix")
    await Player(discord).slash("ask", about="five5")
    assert (await seen.get()).namespace.about == "five5"


async def test_a_message_command_gets_the_message(discord, seen):
    asked = await Player(discord, discord.guilds[0]).message_command("Look", "3*8")
    assert text(await asked.reply()) == "It says 3*8"


async def test_a_button_is_found_by_its_id_too(discord, channel, seen):
    view = ui.View().add_item(ui.Button(label="8")).add_item(ui.Button(label="8", custom_id="2nd"))
    post = stored(discord, await channel.send("Pick", view=view))
    await Player(discord, discord.guilds[0]).press(post, "2nd")
    assert (await seen.get()).data["custom_id"] == "2nd"


async def test_an_interim_message_is_no_reply(discord, seen):
    asked = await Player(discord).slash("ask")
    interaction = await seen.get()
    await interaction.response.defer()
    await interaction.edit_original_response(content="…")
    assert asked.replies == []
    await interaction.followup.send("Sorry", ephemeral=True)
    assert text(await asked.reply()) == "Sorry"


async def test_a_token_lasts_fifteen_minutes(discord, seen):
    await Player(discord).slash("ask")
    interaction = await seen.get()
    await interaction.response.defer()
    payloads.skipped.append(timedelta(minutes=16))
    assert await refusal(interaction.edit_original_response(content="late")) == 50027


async def test_add_app_brings_the_bot_only_once_the_install_settings_say_so(discord, client):
    discord.application.reset()
    assert await discord.add_app() not in discord.guilds
    await client.application.edit(
        guild_install_scopes=["bot"], guild_install_permissions=Permissions(send_messages=True)
    )
    guild = await discord.add_app()
    joined = await until(lambda: client.get_guild(int(guild.id)))
    assert joined.me.guild_permissions == Permissions(send_messages=True)


async def test_a_sync_must_fit_the_install_types_and_keep_the_entry_point(discord, client):
    def sync(*commands):
        return client.http.bulk_upsert_global_commands(client.application_id, list(commands))

    ask = {"name": "ask", "description": "Ask"}
    discord.application.reset()
    assert await refusal(sync(ask | {"integration_types": [0, 1]})) == 50035
    discord.application.add_entry_point()
    assert await refusal(sync(ask)) == 50240
    await sync(ask, discord.commands["launch"])
    assert set(discord.commands) == {"ask", "launch"}


async def test_where_a_bot_can_post(discord, client):
    def post(place):
        return client.get_partial_messageable(int(place["id"])).send("hello")

    guild, places = discord.guilds[0], discord.places
    await post(await places.add_channel(guild, VOICE))
    await post(await places.add_thread(guild))
    await post(await places.add_thread(guild, private=True, joined=True))
    assert await refusal(post(await places.add_thread(guild, private=True))) == 50001
    assert await refusal(post(await places.add_thread(guild, locked=True))) == 160005
    assert await refusal(post(await places.add_channel(guild, FORUM))) == 50008
    guild.permissions &= ~Permissions(send_messages=True).value
    assert await refusal(post(guild.channel())) == 50013
