"""With 1 3 4 6 open, nothing public shows how to solve it."""

import asyncio
from dataclasses import replace

import pytest

from bot.commands import responding
from tests.bot.commands.scene import text, until
from tests.bot.commands.test_challenge import pose

SOLUTION = "6 ÷ (1 − 3 ÷ 4)"


async def test_no_way_of_asking_shows_it_in_public(known):
    await known.restart()
    for command, options in (
        *(("solve", {"puzzle": f"1 3 4 6 {more}"}) for more in ("0", "= -24", "= 1/24")),
        ("solve", {"puzzle": "1 3 4 6 = 24.0001"}),
        ("solve", {"puzzle": "1 3 4 6 = 20..30"}),
        ("solve", {"puzzle": "6 1 3/4 2 2 = 20..60"}),
        ("solve", {"puzzle": "1 3 4 6 99", "subset": True}),
        ("check", {"expression": "6/(1-3/4)*1"}),
        ("check", {"expression": "6/(1-3/4)", "puzzle": "1 3 4 6 = 25"}),
        ("check", {"expression": "6/(1-3/4), 1+1", "puzzle": "1 2"}),
    ):
        seen = await known.ada.slash(command, **options)
        assert seen.private, options
        assert "could give away one of today's puzzles" in seen.text, options
    assert len(known.public) == 1


@pytest.mark.parametrize("puzzle", ["1..9 = 100", "1 3 4 6 = 14"])
async def test_a_puzzle_that_only_holds_its_numbers_stays_public(known, puzzle):
    assert not (await known.ada.slash("solve", puzzle=puzzle)).private


async def test_a_slow_reply_that_turns_out_to_spoil_is_private_too(known, monkeypatch):
    async def slow(*arguments, search=known.bot.services.workers.run):
        await asyncio.sleep(0.05)
        return await search(*arguments)

    monkeypatch.setattr(responding, "PATIENCE", 0)
    monkeypatch.setattr(known.bot.services.workers, "run", slow)
    assert (await known.ada.slash("solve", puzzle="1 3 4 6 0")).private
    assert len(known.public) == 1


async def test_the_guard_ends_with_the_round(known):
    await known.next_day()
    assert not (await known.ada.slash("solve", puzzle="1 3 4 6")).private


async def test_solve_offers_to_give_an_open_hand_up(known):
    offer = await known.ada.slash("solve", puzzle="6,4,3,A", operators="+ - * / ^")
    assert (offer.private, SOLUTION in offer.text) == (True, False)
    shown = await known.ada.press(offer, "Give up and show solutions")
    assert (shown.private, SOLUTION in shown.text) == (True, True)
    assert "you gave this hand up" in (await known.ada.slash("answer", expression=SOLUTION)).text


async def test_the_bonus_is_guarded_like_a_hand(known):
    bonus = known.hands[3].puzzle
    offer = await known.ada.slash("solve", puzzle=str(bonus), game=bonus.game)
    assert "Give up and show solutions" in offer.buttons
    assert (await known.ada.slash("check", expression=f"{known.solution(3)} + 0")).private


@pytest.mark.parametrize("options", [{}, {"puzzle": "1 3 4 6"}])
async def test_check_on_an_open_hand_is_a_private_answer(known, options):
    seen = await known.ada.slash("check", expression=SOLUTION, **options)
    assert (seen.private, "+30 points" in seen.text) == (True, True)


@pytest.mark.parametrize("targets", ["24..24", "20..30", "1..100"])
async def test_a_range_withholds_the_open_hands_own_target(known, targets):
    seen = await known.ada.slash("solve", puzzle=f"1 3 4 6 = {targets}")
    files = [(await each.read()).decode() for each in seen.message.attachments]
    assert (seen.private, "Give up and show solutions" in seen.buttons) == (True, True)
    assert SOLUTION not in "".join([seen.text, *files])


async def test_komachi_backwards_is_another_puzzle(scene):
    await pose(scene, scene.ada, "1..9", game="komachi")
    assert "open challenge" in (await scene.ben.slash("solve", puzzle="1..9", game="komachi")).text
    backwards = await scene.ben.slash("solve", puzzle="9..1", game="komachi")
    assert (backwards.private, "**1.** 9" in backwards.text) == (False, True)


async def test_a_races_result_holds_back_what_another_channel_is_racing(scene):
    other = replace(scene.ben, channel=scene.guild.create_text_channel("other"))
    await other.slash("race", numbers="6..6", rounds=1, seconds=300)
    await scene.wait(8)
    await scene.ada.slash("race", numbers="6..6", rounds=1, seconds=15)
    await scene.ada.answer(await until(scene, "Round 1"), "6*6-6-6")
    result = text(await until(scene, "Final standings"))
    assert ("Held back" in result, "6 × 6" in result, "🥇 Ada" in result) == (True, False, True)


async def test_a_recap_holds_back_what_would_solve_a_challenge(known):
    await pose(known, known.ada, "1 3 4 6 99", subset=True, hours=48)
    await known.next_day()
    assert ("Held back" in text(known.post), SOLUTION in text(known.post)) == (True, False)


async def test_the_last_recap_before_a_pause_is_not_held_back_for_the_personal_daily(known):
    await known.admin.slash("setup pause")
    await known.next_day()
    assert SOLUTION in text(known.public[-1])


async def test_a_later_page_that_would_spoil_is_private_and_the_first_stays(known):
    first = await known.ada.slash("solve", puzzle="1 3 4 6 1")
    second = await known.ada.press(first, "More")
    assert (first.private, second.private, "could give away" in second.text) == (False, True, True)
    assert text(known.public[-1]) == first.text
