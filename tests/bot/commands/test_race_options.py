"""Races with real deals, under the options of a deal."""

import re

import pytest

from bot.games.race.service import Races
from bot.views import race_results
from bot.workers import BusyError
from solver import Puzzle, solve
from tests.bot.commands.scene import text, until


def hands(scene):
    return re.findall(r"from\s\*\*(.+)\*\*", "\n".join(map(text, scene.public)))


async def test_a_class_races_with_three_cards_and_only_plus_and_minus(scene):
    options = {"operators": "+-", "target": 10, "cards": 3, "numbers": "1-9", "difficulty": "easy"}
    opening = await scene.ada.slash("race", rounds=1, **options)
    assert "Make **10** · 3 cards · Numbers: 1..9 · Easy · 60 seconds a round" in opening.text
    assert "operators + − · every number once" in opening.text
    round = await until(scene, "Round 1")
    assert "operators + − ·" in text(round)
    board = await scene.ben.press(round, "Play")
    assert board.buttons[3:6] == ["+", "−", "Undo"]
    a, b, c = hands(scene)[0].split()
    assert "×" in (await scene.ben.answer(board, f"{a}*{b}*{c}")).text.partition("❌")[2]
    right = next(solve(Puzzle.parse(f"{a} {b} {c} = 10", operators="+ -")))
    assert "scores 3 points" in (await scene.ben.slash("answer", expression=str(right))).text
    again = await scene.ben.press(await until(scene, "Final standings"), "Rematch")
    assert again.text.splitlines()[:-1] == opening.text.splitlines()[:-1]


async def test_two_quiet_rounds_end_a_race_whose_hands_came_from_the_chosen_numbers(scene):
    await scene.ada.slash("race", numbers="5..7")
    await until(scene, "Nobody answered for two rounds")
    assert len(set(hands(scene))) == 2
    assert set("".join(hands(scene))) <= set("567 ")


async def test_options_that_make_no_race_are_refused_in_private(scene):
    for options, why in (
        ({"numbers": "6..6", "rounds": 2}, "I found 1, and need 2"),
        ({"operators": "+ -", "target": 500}, "These options allow no puzzle"),
        ({"large": 2}, "Countdown's usual six tiles"),
        ({"game": "countdown", "whole": False}, "is in whole numbers"),
    ):
        refused = await scene.ada.slash("race", **options)
        assert (refused.private, why in refused.text) == (True, True)
    assert scene.bot.services.one(Races).running == {}


@pytest.mark.parametrize(
    ("posted", "kept"),
    [
        ("24|2|30|1", "\n30 seconds a round"),
        ("24|2|30|1|1..9|7", "Numbers: 1..9 · 30 seconds"),
        ("countdown|2|30|3||7", "Large tiles: 3 · 30 seconds"),
    ],
)
async def test_an_earlier_releases_rematch_keeps_its_options(scene, monkeypatch, posted, kept):
    monkeypatch.setattr(race_results, "action", lambda *parts: f"race.again|{posted}")
    await scene.ada.press(await scene.ada.slash("race"), "Stop")
    assert kept in (await scene.ada.press(await until(scene, "Final standings"), "Rematch")).text


@pytest.mark.parametrize(
    ("trouble", "then"), [(BusyError, "Round 1"), (TimeoutError, "could not deal the next hand")]
)
async def test_a_deal_waits_for_a_busy_worker_but_not_for_ever(scene, monkeypatch, trouble, then):
    async def fails(*job):
        raise trouble

    await scene.ada.slash("race")
    with monkeypatch.context() as patch:
        patch.setattr(scene.bot.services.workers, "run", fails)
        await scene.skip(6)
    await until(scene, then)
