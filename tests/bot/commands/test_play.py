import re
from dataclasses import replace
from itertools import count

import pytest

from bot.commands import play
from bot.games import practice
from bot.games.practice import Wish
from solver import Puzzle, solve
from solver.dealing import DEALS
from tests.bot.commands.tapping import selected, tap


@pytest.fixture(autouse=True)
def seeded_and_patient(monkeypatch, workers):
    seeds = count(1)
    monkeypatch.setattr(play, "randbits", lambda _: next(seeds))
    monkeypatch.setattr(workers, "timeout", 120)


@pytest.fixture
def deal(scene, monkeypatch):
    """Gives Ada a practice puzzle of the test's choosing."""
    workers = scene.bot.services.workers

    async def dealt(text, game="24"):
        async def run(*_):
            return [Puzzle.parse(text, game)]

        with monkeypatch.context() as patch:
            patch.setattr(workers, "run", run)
            return await scene.ada.slash("play", game=game)

    return dealt


def puzzle_in(seen, game="24"):
    target, numbers = re.search(r"Make \*\*(\d+)\*\* from\s\*\*(.+)\*\*", seen.text).groups()
    return Puzzle.parse(numbers, game, target=target)


@pytest.mark.parametrize("game", DEALS)
async def test_a_whole_sitting_is_one_message(scene, game):
    ada = scene.ada
    seen = first = await ada.slash("play", game=game)
    assert seen.private
    await scene.restart()
    for hints in 1, 2, 3:
        seen = await ada.press(seen, "Hint")
        assert seen.text.count("💡") == hints

    solution = str(next(solve(puzzle_in(seen, game))))
    seen = await ada.answer(seen, "1/0", "Type it")
    assert (seen.text.count("💡"), seen.text.count("❌")) == (3, 1)
    opened = await ada.press(seen, "Type it")
    assert "1/0" in str(opened.form)
    seen = await ada.submit(opened, solution)
    assert "✅" in seen.text
    seen = await ada.press(seen, "Show solutions")
    assert "**1.**" in seen.text
    seen = await ada.press(seen, "Next")
    assert ("Hint" in seen.buttons, "💡" in seen.text) == (True, False)
    assert [message.id for message in scene.channel.history(viewer=scene.ada.actor)] == [
        first.message.id
    ]
    assert "I store nothing" in (await ada.slash("mydata export")).text


async def test_a_tap_changes_only_the_board_with_no_database_or_worker(scene, deal, monkeypatch):
    ada = scene.ada
    seen = await ada.press(await deal("6 9 11 12"), "Hint")
    hint, *_, rules = seen.text.splitlines()
    with monkeypatch.context() as patch:
        patch.setattr(scene.bot, "context", replace(scene.bot.context, services=None))
        seen = await tap(ada, seen, "11 − 9")
    assert seen.text.splitlines() == [hint, "Make **24** from **6 9 11 12**", "11 − 9 = 2", rules]
    assert (selected(seen), seen.buttons[-2:]) == (["2"], ["Show solutions", "Next"])
    assert "✅ Correct: (11 − 9) × 6 + 12 = 24" in (await tap(ada, seen, "× 6 +")).text


async def test_a_wrong_typed_answer_leaves_the_steps_on_the_board(scene, deal):
    seen = await tap(scene.ada, await deal("6 9 11 12"), "11 − 9")
    assert "11 − 9 = 2\n❌" in (await scene.ada.answer(seen, "6+9", "Type it")).text


def above_the_rules(seen):
    return seen.text.rpartition("\n")[0]


async def test_a_hint_takes_account_of_the_steps(scene, deal):
    ada = scene.ada
    seen = await tap(ada, await deal("3 3 8 8"), "8 ÷ 3 Hint")
    assert above_the_rules(seen).endswith("8 ÷ 3 = 8/3\n💡 24 can still be made from here.")
    assert above_the_rules(await tap(ada, seen, "Hint")).endswith("💡 Try 3 − 8/3 = 1/3.")
    seen = await tap(ada, await deal("3 3 8 8"), "8 ÷ 3 + 3 Hint")
    assert above_the_rules(seen).endswith("24 cannot be made from here. Undo 8/3 + 3 = 17/3.")
    seen = await tap(ada, seen, "+ Hint")
    assert above_the_rules(seen).endswith("Undo 8/3 + 3 = 17/3 and what came after it.")


async def test_a_hint_in_komachi_names_a_gap(scene, deal):
    ada = scene.ada
    seen = await tap(ada, await deal("1..9 = 100", "komachi"), "3_4 3+4 5_6 5+6 Hint Hint")
    assert above_the_rules(seen).endswith("100 can still be made from here.\n💡 Try 7+8.")
    assert above_the_rules(await tap(ada, seen, "1_2 Hint")).endswith("Undo 1+2.")


@pytest.mark.parametrize("taps", ["Hint", "{0} + {1} Hint", "Show solutions"])
async def test_no_help_is_given_with_a_puzzle_that_is_a_daily_hand(daily, deal, taps):
    seen = await deal(daily.cards(2))
    if taps == "Show solutions":
        seen = await daily.ada.press(seen, taps)
    else:
        seen = await tap(daily.ada, seen, taps.format(*daily.hands[2].cards))
    assert ("💡" in seen.text, "**1.**" in seen.text) == (False, False)
    assert any("Give up" in label for label in seen.buttons)


async def test_next_keeps_the_choices(scene):
    options = {"target": 10, "cards": 5, "whole": True, "difficulty": "hard", "numbers": "2..6"}
    first = await scene.ada.slash("play", **options)
    second = await scene.ada.press(first, "Next")
    puzzle = puzzle_in(second)
    assert (len(puzzle.numbers), puzzle.target) == (5, 10)
    assert set(puzzle.numbers) <= {2, 3, 4, 5, 6}
    assert puzzle != puzzle_in(first)
    assert "no fractions or negative steps" in second.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": "komachi", "cards": 5}, "Only the 24 game takes `cards`."),
        ({"numbers": "small"}, "Write the numbers to deal from as a range, such as 1..9."),
        ({"numbers": "1..5000"}, "I deal numbers from −100 to 100."),
        ({"numbers": "1..2"}, "I found no such hand that makes the target."),
    ],
)
async def test_options_that_cannot_be_met_get_a_message(scene, options, message):
    assert (await scene.ada.slash("play", **options)).text.startswith(message)


async def test_the_daily_hands_are_kept_out_of_the_deal(daily, monkeypatch):
    hands = [Puzzle.parse(daily.cards(level)) for level in range(3)]
    other = Puzzle.parse("1 2 3 18")

    async def run(_user, _quick, job, *arguments):
        return job(*arguments, None)

    monkeypatch.setattr(daily.bot.services.workers, "run", run)
    monkeypatch.setattr(practice.solver, "deal", lambda **_: iter([*hands, other]))
    assert puzzle_in(await daily.ada.slash("play")) == other


def test_a_deal_that_runs_out_of_time_gives_nothing():
    assert practice.deal(Wish(target=9973, cards=5, difficulty="hard"), (), 1, 1, 0) == []
