import re

import pytest

from bot.games import practice
from solver import Puzzle, difficulty, solve


def puzzle_in(message, game="24", **options):
    target, numbers = re.search(r"Make \*\*(\d+)\*\* from \*\*(.+)\*\*", message).groups()
    return Puzzle.parse(numbers, game, target=target, **options)


@pytest.mark.parametrize("game", practice.DRAWS)
async def test_a_puzzle_from_the_deal_to_the_next_one(scene, game):
    ada = scene.ada
    dealt = await ada.slash("play", game=game)
    assert dealt.private
    await scene.restart()
    for hints in 1, 2, 3:
        dealt = await ada.press(dealt, "Hint")
        assert dealt.text.count("💡") == hints
    assert dealt.buttons == ["Answer", "Show solutions", "Next"]

    solution = str(next(solve(puzzle_in(dealt.text, game))))
    wrong = await ada.answer(dealt, "1/0")
    right = await ada.answer(wrong, solution, "Try again")
    assert right.text.startswith("✅")
    shown = await ada.press(dealt, "Show solutions")
    assert shown.private
    assert "**1.**" in shown.text
    assert "Hint" in (await ada.press(right, "Next")).buttons
    assert "**0 points**" in (await ada.slash("stats")).text


async def test_next_keeps_the_choices(scene):
    first = await scene.ada.slash("play", target=10, cards=5, whole=True, difficulty="hard")
    second = await scene.ada.press(first, "Next")
    puzzle = puzzle_in(second.text)
    assert (len(puzzle.numbers), puzzle.target) == (5, 10)
    assert "no fractions or negative steps" in second.text


async def test_an_option_of_another_game_gets_a_message(scene):
    seen = await scene.ada.slash("play", game="komachi", cards=5)
    assert seen.text == "Only the 24 game takes `cards`."


def test_levels_differ():
    easy, medium, hard = (
        difficulty(practice.deal(practice.Wish(level=level), (), 1, 60)) for level in range(3)
    )
    assert easy < medium < hard


def test_a_daily_hand_is_never_dealt():
    usual = practice.deal(practice.Wish(), (), 1, 60)
    barred = {tuple(map(int, usual.numbers))}
    assert practice.deal(practice.Wish(), barred, 1, 60).numbers != usual.numbers
    assert practice.deal_round(practice.Wish(), barred, 1)[0] != str(usual)


def test_a_target_out_of_reach_deals_nothing():
    assert practice.deal(practice.Wish(target=9973, level=2), (), 1, 0.2) is None


@pytest.mark.parametrize("large", range(5))
def test_tiles_are_drawn_as_on_the_show(large):
    text, _ = practice.deal_round(practice.Wish("countdown", large=large), (), large)
    puzzle = Puzzle.parse(text, "countdown")
    assert len(puzzle.numbers) == 6
    assert len({tile for tile in puzzle.numbers if tile > 10}) == large
    assert 101 <= puzzle.target <= 999
