"""Plain /play, as its player sees it."""

import asyncio
import re
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from bot.commands import play
from bot.games.daily.deals import Deals
from bot.games.rating import service
from bot.store.database import StoreError
from solver import explain
from solver.coach import IDEAS
from tests.bot.commands.scene import Seen, parts, pictures
from tests.bot.commands.tapping import tap
from tests.bot.commands.test_play import puzzle_in


@pytest.fixture(autouse=True)
def seeded_and_patient(monkeypatch):
    monkeypatch.setattr(play, "randbits", lambda _: 1)
    monkeypatch.setattr(service, "PATIENCE", 120)


async def solve(person, seen):
    return await person.answer(seen, str(explain(puzzle_in(seen)).solution))


def change(seen):
    return int(re.search(r"Rating \*\*\d+\*\* \((.\d+)\)", seen.text)[1].replace("−", "-"))


async def test_a_solve_gains_and_next_then_costs_nothing(scene):
    first = await scene.ada.slash("play")
    assert first.private
    assert first.text.startswith("**Rated** · you are at 1200.")
    solved = await solve(scene.ada, first)
    rating = 1200 + change(solved)
    assert solved.text.endswith(f"📈 Rating **{rating}** (+{rating - 1200})\n🏅 A new best!")
    shown = await scene.ada.press(solved, "Show solutions")
    assert "Rating" not in shown.text
    second = await scene.ada.press(shown, "Next")
    assert second.text.startswith(f"**Rated** · you are at {rating}.")
    assert puzzle_in(second) != puzzle_in(first)


@pytest.mark.parametrize("button", ["Next", "Show solutions"])
async def test_giving_up_is_a_loss_on_every_copy(scene, button):
    one, other = await scene.ada.slash("play"), await scene.ada.slash("play")
    lost = await scene.ada.press(one, button)
    assert ("📉 Given up. Rating" in lost.text, change(lost) < 0) == (True, True)
    late = await solve(scene.ada, other)
    assert ("✅" in late.text, "already counted" in late.text) == (True, True)
    assert change(late) == change(lost)


@pytest.mark.parametrize("solved_on", ["the same copy", "an earlier copy", "a later copy"])
async def test_a_hint_takes_from_a_win_on_any_copy(scene, solved_on):
    ada = scene.ada
    board = await ada.slash("play")
    hinted = await ada.press(await ada.slash("play"), "Hint")
    if solved_on != "an earlier copy":
        board = hinted if solved_on == "the same copy" else await ada.slash("play")
        assert board.text.count("💡") == 1
        await scene.restart()
    solved = await solve(ada, board)
    assert solved.text.endswith("Solved with 1 hint.")
    assert change(solved) < change(await solve(scene.ben, await scene.ben.slash("play")))


async def test_slowness_takes_from_a_win_unless_the_hand_is_dealt_again(scene):
    ada, ben = scene.ada, scene.ben
    slow, left = await ada.slash("play"), await ben.slash("play")
    await scene.restart(after=600)
    again = await ben.slash("play")
    assert (puzzle_in(again), "again, untimed" in again.text) == (puzzle_in(left), True)
    slowly = await solve(ada, slow)
    assert slowly.text.endswith("A solve within 30 seconds gains more.")
    assert 0 < change(slowly) < change(await solve(ben, again))


async def test_a_rated_board_is_tapped_with_no_database_and_hinted_with_none(scene, monkeypatch):
    seen = await scene.ada.slash("play")
    first = str(puzzle_in(seen).numbers[0])
    with monkeypatch.context() as patch:
        patch.setattr(scene.bot, "context", replace(scene.bot.context, services=None))
        seen = await tap(scene.ada, seen, f"{first} +")
    with monkeypatch.context() as patch:
        patch.setattr(scene.bot.services.database, "engine", None)
        seen = await scene.ada.press(seen, "Hint")
    assert ("**Rated**" in seen.text, "💡" in seen.text) == (True, True)


@pytest.mark.parametrize("option", [{"game": "24"}, {"whole": False}, {"idea": "keep"}])
async def test_any_option_is_unrated_and_stores_nothing(scene, option):
    seen = await scene.ada.press(await scene.ada.slash("play", **option), "Next")
    assert "Rat" not in seen.text + (await solve(scene.ada, seen)).text
    assert "I store nothing" in (await scene.ada.slash("mydata export")).text


async def test_with_the_database_away_play_goes_on_and_no_solve_becomes_a_loss(scene, monkeypatch):
    @asynccontextmanager
    async def away():
        raise StoreError
        yield

    ada, services = scene.ada, scene.bot.services
    rated = await ada.slash("play")
    hand = puzzle_in(rated)
    with monkeypatch.context() as patch:
        patch.setattr(services.database, "read", away)
        patch.setattr(services.database, "write", away)
        patch.setattr(services.one(Deals), "_today", None)
        solved = await solve(ada, rated)
        assert ("✅" in solved.text, "may come again" in solved.text) == (True, True)
        unrated = await ada.slash("play")
        assert unrated.text.startswith("I can't reach my database, so this hand is unrated.\nMake")
    for seen in solved, unrated:
        seen = await ada.press(seen, "Next")
        assert (puzzle_in(seen), "you are at 1200" in seen.text) == (hand, True)


async def test_a_database_that_hangs_is_not_waited_for(monkeypatch):
    monkeypatch.setattr(service, "PATIENCE", 0)
    hanging = asyncio.Future()
    with pytest.raises(StoreError):
        await service._promptly(hanging)
    assert not hanging.cancelled()


async def test_stats_shows_the_curve_and_an_idea_that_anybody_can_practise(scene):
    ada, ben = scene.ada, scene.ben
    seen = await ada.press(await solve(ada, await ada.slash("play")), "Next")
    idea = explain(puzzle_in(seen)).idea
    best = int(re.search(r"at (\d+)", seen.text)[1])
    now = best + change(await ada.press(seen, "Next"))

    stats = await ben.slash("stats", player=ada.actor)
    assert f"**Rating** · {now} (best {best})\nRated hands: 2" in stats.text
    assert f"Missed most: **{IDEAS[idea]}** (1 of " in stats.text
    assert pictures(stats.message) == [f"The rating's curve, from 1200 to {now}."]
    practice = await ben.press(stats, "Practise it")
    assert (stats.private, practice.private) == (False, True)
    assert explain(puzzle_in(practice)).idea == idea


async def test_one_rating_serves_a_dm_too_until_it_is_deleted(scene):
    ada = scene.ada
    in_dm = Seen(await ada.actor.user.slash("play"))
    [lose] = [p["custom_id"] for p in parts(in_dm.message) if p.get("label") == "Next"]
    rating = 1200 + change(Seen(await ada.actor.user.click(in_dm.message, custom_id=lose)))
    assert f"**Rating** · {rating}" in Seen(await ada.actor.user.slash("stats")).text
    nosy = Seen(await scene.ben.actor.user.slash("stats", player=ada.actor.user))
    assert "no results to show here" in nosy.text
    board = await ada.slash("play")
    assert f"you are at {rating}" in board.text
    assert [row["rating_after"] for row in (await ada.export())["rated_hands"]] == [rating, None]
    await ada.press(await ada.slash("mydata delete"), "Delete everything")
    assert "no longer rated" in (await solve(ada, board)).text
    assert "I store nothing" in (await ada.slash("mydata export")).text
