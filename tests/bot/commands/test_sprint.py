"""Three minutes against the clock."""

import re

import discord
import pytest

from bot.games.hands import puzzle_of
from bot.store.database import Database
from bot.workers import Workers
from solver import solve
from tests.bot.commands.scene import Person, Seen, parts, text
from tests.bot.commands.tapping import selected, tap

SKIP = "Skip (−10 s)"


@pytest.fixture
def stacked(monkeypatch):
    """Every sprint deals 1 1 1 8, then 1 1 2 8 and so on."""
    monkeypatch.setattr("bot.games.sprint.deal", lambda _, dealt, __: (1, 1, len(dealt) + 1, 8))


def hand(seen):
    return re.search(r"from \*\*([\d ]+)\*\*", seen.text)[1]


def solution(seen):
    return str(next(iter(solve(puzzle_of(tuple(map(int, hand(seen).split())))))))


async def solved(who, seen, count=1):
    for _ in range(count):
        seen = await who.answer(seen, solution(seen))
    return seen


async def finished(scene, who, score):
    seen = await solved(who, await who.slash("sprint"), score)
    await scene.wait(180)
    return await who.press(seen, "Undo")


def button(seen, label):
    return next(part["custom_id"] for part in parts(seen.message) if part.get("label") == label)


async def stale(scene, who, seen, custom_id):
    """A tap that was on its way while the message changed."""
    row = {"type": 1, "components": [{"type": 2, "style": 2, "label": "x", "custom_id": custom_id}]}
    stored = scene.env.backend.get_message(seen.message.channel.id, seen.message.id)
    stored.components = [*stored.components, row]
    return Seen(await who.actor.click(seen.message, custom_id=custom_id))


async def test_the_tap_that_solves_a_hand_shows_the_next(scene, stacked):
    first = await scene.ada.slash("sprint")
    assert (first.private, "Hint" in first.buttons) == (True, False)
    assert "3:00 · Score: 0" in first.text
    await scene.wait(19)
    second = await tap(scene.ada, first, "1 + 1 + 1 ×")
    assert (second.message.id, hand(second)) == (first.message.id, "1 1 2 8")
    assert "2:41 · Score: 1" in second.text


async def test_an_ordinary_tap_moves_the_clock_with_no_database_or_worker(scene, monkeypatch):
    seen = await scene.ada.slash("sprint")
    await scene.wait(61)
    card = hand(seen).split()[0]
    with monkeypatch.context() as without:
        for owner, name in (Database, "read"), (Database, "write"), (Workers, "chore"):
            without.delattr(owner, name)
        seen = await tap(scene.ada, seen, card)
    assert ("1:59" in seen.text, selected(seen)) == (True, [card])


async def test_the_end_explains_what_was_left_and_a_late_answer_scores_nothing(scene, stacked):
    seen = await scene.ada.press(await solved(scene.ada, await scene.ada.slash("sprint")), SKIP)
    assert "2:50 · Score: 1" in seen.text
    form = await scene.ada.press(seen, "Type it")
    await scene.wait(170)
    end = await scene.ada.submit(form, "3*8*1*1")
    assert "Correct, but too late" in end.text
    assert "Time is up · Score: 1\n🎉 New personal best: **1**" in end.text
    assert re.findall(r"\*\*([\d ]+)\*\* → ", end.text) == ["1 1 2 8", "1 1 3 8"]
    assert end.buttons == ["Again", "Share"]


async def test_a_wrong_answer_keeps_the_board_and_costs_nothing(scene, stacked):
    seen = await tap(scene.ada, await scene.ada.slash("sprint"), "1 + 1")
    seen = await scene.ada.answer(seen, "1+1+1+8")
    assert all(each in seen.text for each in ("3:00 · Score: 0", "1 + 1 = 2", "not 24"))


async def test_skipping_to_the_end_fits_a_message_and_shows_no_unseen_hand(scene):
    seen, dealt = await scene.ada.slash("sprint"), []
    while SKIP in seen.buttons:
        dealt.append(hand(seen))
        seen = await scene.ada.press(seen, SKIP)
    assert re.findall(r"\*\*([\d ]+)\*\* → ", seen.text) == dealt
    assert (len(set(dealt)), seen.buttons) == (18, ["Again"])


async def test_a_doubled_or_stale_tap_counts_once(scene, stacked):
    ada = scene.ada
    seen = await tap(ada, await ada.slash("sprint"), "1 + 1 + 1")
    solving, skipping = button(seen, "×"), button(seen, SKIP)
    seen = await ada.press(await ada.press(seen, "×"), SKIP)
    for custom_id in solving, skipping:
        seen = await stale(scene, ada, seen, custom_id)
        assert ("2:50 · Score: 1" in seen.text, hand(seen)) == (True, "1 1 3 8")


async def test_a_stale_ordinary_tap_does_not_bring_the_last_hand_back(scene, stacked):
    seen = await scene.ada.slash("sprint")
    eight = button(seen, "8")
    seen = await stale(scene, scene.ada, await scene.ada.press(seen, SKIP), eight)
    assert (hand(seen), selected(seen)) == ("1 1 2 8", [])


async def test_again_starts_one_sprint_however_often_it_is_tapped(scene):
    seen = await scene.ada.press(await finished(scene, scene.ada, 1), "Again")
    assert "3:00 · Score: 0" in seen.text
    await scene.wait(1)
    doubled = await stale(scene, scene.ada, seen, "sprint.again")
    assert ("2:59" in doubled.text, hand(doubled)) == (True, hand(seen))


async def test_a_restart_loses_nothing(scene, stacked):
    seen = await solved(scene.ada, await scene.ada.slash("sprint"))
    seen = await tap(scene.ada, seen, "1 + 2 × 8")
    await scene.restart(after=30)
    seen = await scene.ada.press(seen, "×")
    assert "2:30 · Score: 2" in seen.text


async def test_an_abandoned_sprint_counts_for_the_best_and_the_board(scene):
    ada, ben = scene.ada, scene.ben
    abandoned = await solved(ada, await ada.slash("sprint"), 2)
    assert "Score: 1\n⏱️ Personal best: **2**" in (await finished(scene, ada, 1)).text
    assert "only your latest" in (await ada.press(abandoned, SKIP)).text
    await solved(ben, await ben.slash("sprint"))
    await scene.restart()
    board = await ben.slash("leaderboard", period="sprint")
    assert "🥇 Ada · 2 points\n🥈 Ben · 1 point" in board.text
    own, others = await ada.slash("stats"), await ben.slash("stats", player=ada.actor)
    assert "**Sprint**\n⏱️ Personal best: **2**\n📅 This week: 🥇 2 points" in own.text
    assert "**Sprint**\n📅 This week: 🥇 2 points" in others.text


async def test_a_sprint_in_a_dm_counts_for_the_best_and_for_no_board(scene, stacked):
    user = scene.ada.actor.user
    seen = await tap(Person(user, None, "Ada"), Seen(await user.slash("sprint")), "1 + 1 + 1 ×")
    assert "Score: 1" in seen.text
    assert (await scene.ada.slash("stats")).text.endswith("**Sprint**\n⏱️ Personal best: **1**")


async def test_a_sprint_is_shared_once_in_one_line(scene):
    end = await finished(scene, scene.ada, 2)
    await scene.ada.press(end, "Share")
    assert "have shared" in (await scene.ada.press(end, "Share")).text
    assert [*map(text, scene.public)] == ["⏱️ Ada solved **2** hands in a three-minute `/sprint`."]


async def test_somebody_who_may_not_write_cannot_share(scene):
    end = await finished(scene, scene.ada, 1)
    channel = scene.bot.get_channel(scene.channel.id)
    member = discord.Object(scene.ada.actor.id, type=discord.Member)
    await channel.edit(overwrites={member: discord.PermissionOverwrite(send_messages=False)})
    assert "can't write" in (await scene.ada.press(end, "Share")).text
    assert scene.public == []


async def test_an_excluded_player_plays_but_is_off_the_board_and_cannot_share(scene):
    await scene.admin.slash("setup exclude", player=scene.ada.actor)
    end = await finished(scene, scene.ada, 1)
    assert "taken you off" in (await scene.ada.press(end, "Share")).text
    assert (
        "Nobody is on the leaderboard"
        in (await scene.ben.slash("leaderboard", period="sprint")).text
    )


async def test_a_skipped_hand_that_has_come_into_play_is_not_explained(scene, stacked):
    seen = await scene.ada.press(await scene.ada.slash("sprint"), SKIP)
    await scene.ben.slash("challenge", puzzle="8 1 1 1")
    await scene.wait(170)
    end = await scene.ada.press(seen, "Type it")
    assert "**1 1 1 8**\n🤫 Held back" in end.text
    assert "**1 1 2 8** → " in end.text


async def test_it_deals_no_hand_of_the_daily_or_of_a_challenge(known, monkeypatch):
    ranking = [(2, 4, 6, 8), (1, 1, 1, 8), (2, 2, 2, 3)]

    async def ranked(_self):
        return ranking

    monkeypatch.setattr("bot.games.sprint.Sprints._ranked", ranked)
    monkeypatch.setattr("bot.games.sprint.BAND", 1)
    await known.ben.slash("challenge", puzzle="8 1 1 1")
    assert hand(await known.ada.slash("sprint")) == "2 2 2 3"
