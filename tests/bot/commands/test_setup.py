from datetime import UTC, datetime

import discord
import pytest

from tests.bot.commands.scene import labels, pictures, text


async def test_running_it_again_changes_only_what_is_given(scene):
    await scene.admin.slash("setup daily", time="9pm", timezone="tokyo")
    scene.admin.channel = scene.guild.create_text_channel("admins")
    seen = await scene.admin.slash("setup daily", days="weekdays")
    schedule = f"{scene.channel.mention} at 21:00 (Asia/Tokyo), Mon, Tue, Wed, Thu and Fri."
    assert schedule in seen.text
    next_post = int(datetime(2026, 1, 2, 12, tzinfo=UTC).timestamp())
    assert f"The next daily challenge comes <t:{next_post}:F>" in seen.text
    assert len(scene.public) == 1


async def test_only_admins_are_offered_it(scene):
    assert "setup daily" in scene.admin.actor.available_commands(scene.channel)
    assert "setup daily" not in scene.ada.actor.available_commands(scene.channel)


async def test_missing_permissions_are_named(scene):
    denied = discord.PermissionOverwrite(attach_files=False, read_message_history=False)
    quiet = scene.guild.create_text_channel("quiet", overwrites={scene.guild.default_role: denied})
    seen = await scene.admin.slash("setup daily", channel=quiet)
    assert "I need the permissions **Attach Files** and **Read Message History**" in seen.text
    assert "not set up" in (await scene.admin.slash("setup show")).text


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"time": "25:00"}, "I can't read “25:00” as a time."),
        ({"timezone": "Narnia"}, "I don't know the time zone “Narnia”."),
        ({"days": "someday"}, "I can't read “someday” as days."),
    ],
)
async def test_bad_options(scene, options, advice):
    assert advice in (await scene.admin.slash("setup daily", **options)).text
    assert scene.public == []


async def test_zones_are_suggested(scene):
    choices = await scene.admin.actor.autocomplete(
        scene.channel, "setup daily", "timezone", "new y"
    )
    assert choices[0]["value"] == "America/New_York"


async def test_a_role_is_pinged_until_that_is_turned_off(scene):
    role = scene.guild.create_role("Puzzlers", mentionable=True)
    await scene.admin.slash("setup daily", role=role)
    assert [each.id for each in scene.post.role_mentions] == [role.id]
    await scene.admin.slash("setup daily", ping=False)
    await scene.next_day()
    assert scene.post.role_mentions == []


async def test_a_ping_says_why_on_a_lock_screen_and_the_same_message_becomes_the_post(scene):
    role = scene.guild.create_role("Puzzlers", mentionable=True)
    await scene.admin.slash("setup daily", role=role)
    sent = [
        r.json for r in scene.env.http_requests if (r.method, r.path[-9:]) == ("POST", "/messages")
    ]
    assert [each["content"] for each in sent] == [f"🃏 Make24 #1 is here. {role.mention}"]
    [post] = scene.public
    assert (post.content, text(post)[:12], len(pictures(post))) == ("", "## Make24 #1", 1)


async def test_embed_links_is_not_needed(scene):
    denied = {scene.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    scene.channel = scene.guild.create_text_channel("plain", overwrites=denied)
    await scene.admin.slash("setup daily", channel=scene.channel)
    assert pictures(scene.post)


async def test_a_pause_ends_with_the_recap(daily):
    assert "Paused" in (await daily.admin.slash("setup pause")).text
    assert "+10 points" in (await daily.ada.slash("answer", expression=daily.solution(0))).text
    await daily.next_day()
    assert text(daily.public[-1]).startswith("The daily challenge is paused for now.\n### How #1")

    await daily.admin.slash("setup daily")
    assert text(daily.post).startswith("## Make24 #2")
    assert "How #" not in text(daily.post)


async def test_show_tells_of_a_deleted_channel(daily):
    daily.admin.channel = daily.guild.create_text_channel("admins")
    daily.env.backend.delete_channel(daily.channel.id)
    await daily.next_day()
    assert "The channel is gone" in (await daily.admin.slash("setup show")).text

    daily.channel = daily.admin.channel
    assert "⚠️" not in (await daily.admin.slash("setup daily")).text
    assert text(daily.post).startswith("## Make24 #2")


async def test_excluding_a_player_and_putting_them_back(daily):
    await daily.ben.slash("answer", expression=daily.solution(0))
    await daily.admin.slash("setup exclude", player=daily.ben.actor)
    assert daily.ben.name not in (await daily.ada.slash("leaderboard")).text
    await daily.admin.slash("setup exclude", player=daily.ben.actor, undo=True)
    assert daily.ben.name in (await daily.ada.slash("leaderboard")).text


async def test_an_archived_thread_gets_advice(scene):
    channel = scene.bot.get_channel(scene.channel.id)
    thread = await channel.create_thread(name="old", type=discord.ChannelType.public_thread)
    await scene.env.settle()
    channel.guild._remove_thread(thread)  # as discord.py does when one is archived
    told = await scene.admin.slash("setup daily", channel=scene.channel.threads[0])
    assert "reopen it first" in told.text


async def test_a_channel_deleted_during_a_round_is_noticed_and_replaced_at_once(daily):
    daily.admin.channel = daily.guild.create_text_channel("admins")
    daily.env.backend.delete_channel(daily.channel.id)
    await daily.env.settle()
    assert "The channel is gone" in (await daily.admin.slash("setup show")).text

    daily.channel = daily.admin.channel
    for _ in range(2):
        assert "⚠️" not in (await daily.admin.slash("setup daily")).text
    assert [text(post).splitlines()[0] for post in daily.public] == ["## Make24 #1"]


async def test_a_first_set_up_on_a_day_off_says_when_it_starts(scene):
    seen = await scene.admin.slash("setup daily", days="mon")
    monday = int(datetime(2026, 1, 5, tzinfo=UTC).timestamp())
    assert (f"comes <t:{monday}:F>" in seen.text, scene.public) == (True, [])
    assert f"<t:{monday}:F>" in (await scene.ada.slash("daily")).text


async def test_adding_a_day_corrects_the_open_post(scene):
    await scene.admin.slash("setup daily", days="thu")
    await scene.admin.slash("setup daily", days="every day")
    await scene.wait(11)
    assert f"<t:{int(datetime(2026, 1, 2, tzinfo=UTC).timestamp())}:R>" in text(scene.post)


async def test_excluding_says_when_nothing_changes(daily):
    async def exclude(**options):
        return (await daily.admin.slash("setup exclude", player=daily.ben.actor, **options)).text

    assert await exclude(undo=True) == "Ben was not excluded, so nothing has changed."
    assert await exclude() == "Ben is off the leaderboards, recaps and races."
    assert await exclude() == "Ben was already off the leaderboards, recaps and races."
    assert await exclude(undo=True) == "Ben is back, with all their points."


async def test_ping_needs_a_role(scene):
    assert "Nobody is pinged" in (await scene.admin.slash("setup daily", ping=True)).text
    await scene.admin.slash("setup daily", role=scene.guild.create_role("Us", mentionable=True))
    assert "⚠️" not in (await scene.admin.slash("setup daily", ping=True)).text


async def test_the_bonus_can_be_left_out(scene):
    assert "no bonus" in (await scene.admin.slash("setup daily", bonus=False)).text
    assert "Bonus" not in text(scene.post)
    assert "no bonus" not in (await scene.admin.slash("setup daily", bonus=True)).text
    await scene.next_day()
    assert "Bonus" in text(scene.post)


async def test_a_redrawn_post_keeps_its_roles_mention(scene):
    role = scene.guild.create_role("Puzzlers", mentionable=True)
    await scene.admin.slash("setup daily", role=role)
    await scene.ada.slash("answer", expression=scene.solution(0))
    await scene.wait(11)
    assert "1 solver" in text(scene.post)
    assert [each.id for each in scene.post.role_mentions] == [role.id]


async def test_a_language_redraws_the_whole_post_and_outlives_a_restart(daily):
    def shown():
        return text(daily.public[-1]), labels(daily.public[-1]), pictures(daily.public[-1])

    await daily.next_day()
    english = shown()
    await daily.admin.slash("setup language", language="ja")
    await daily.wait(11)
    assert all(old != new for old, new in zip(english, shown(), strict=True))
    assert "How #1 went" in english[0]
    assert "How #1 went" not in shown()[0]

    await daily.next_day()
    assert (len(daily.public), "ランキング" in shown()[1]) == (3, True)
