"""With 1 3 4 6 open, nothing public shows how to solve it."""

import asyncio

import pytest

from bot.commands import responding

SOLUTION = "6 ÷ (1 − 3 ÷ 4)"


async def test_no_way_of_asking_shows_it_in_public(known):
    await known.restart()
    for command, options in (
        *(("solve", {"puzzle": f"1 3 4 6 {more}"}) for more in ("0", "1", "= -24", "= 1/24")),
        ("solve", {"puzzle": "1 3 4 6 = 24.0001"}),
        ("solve", {"puzzle": "1 3 4 6 = 20..30"}),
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
