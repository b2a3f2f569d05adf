"""The stand-in is as strict as Discord about messages, forms, commands and channels."""

from datetime import timedelta
from email.utils import parsedate_to_datetime

import aiohttp
import pytest
from discord import (
    AllowedMentions,
    Embed,
    Permissions,
    app_commands,
    ui,
)
from discord.http import Route

from tests.loopback import Player, as_read, payloads, text, until
from tests.loopback.places import FORUM, VOICE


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


async def test_an_edit_to_components_v2_must_clear_the_rest_and_is_for_good(channel, refusal):
    post, new = await channel.send("old"), layout(ui.TextDisplay("new"))
    assert await refusal(post.edit(view=new)) == 50035
    assert (await post.edit(content=None, view=new)).flags.components_v2
    assert await refusal(post.edit(content="old", view=None)) == 50035


async def test_components_v2_needs_its_flag_on_the_edit_after_a_defer(
    discord, client, seen, refusal
):
    await Player(discord).slash("ask")
    asked = await seen.get()
    callback = Route("POST", f"/interactions/{asked.id}/{asked.token}/callback")
    await client.http.request(callback, json={"type": 5, "data": {"flags": payloads.COMPONENTS_V2}})
    edit = Route("PATCH", f"/webhooks/{asked.application_id}/{asked.token}/messages/@original")
    body = {"components": [{"type": 10, "content": "24"}]}
    assert await refusal(client.http.request(edit, json=body)) == 50035
    await client.http.request(edit, json=body | {"flags": payloads.COMPONENTS_V2})


async def test_buttons_forms_and_choices_past_the_limits_are_refused(
    discord, channel, seen, refusal
):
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


async def test_a_token_lasts_fifteen_minutes(discord, seen, refusal):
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


async def test_a_sync_must_fit_the_install_types_and_keep_the_entry_point(discord, client, refusal):
    def sync(*commands):
        return client.http.bulk_upsert_global_commands(client.application_id, list(commands))

    ask = {"name": "ask", "description": "Ask"}
    discord.application.reset()
    assert await refusal(sync(ask | {"integration_types": [0, 1]})) == 50035
    discord.application.add_entry_point()
    assert await refusal(sync(ask)) == 50240
    await sync(ask, discord.commands["launch"])
    assert set(discord.commands) == {"ask", "launch"}


async def test_where_a_bot_can_post(discord, client, refusal):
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
