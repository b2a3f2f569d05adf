import re
from dataclasses import replace
from itertools import count

import pytest

from bot.commands import play
from bot.games import dealing
from bot.games.dealing import Wish
from solver import Puzzle, explain, solve
from solver.coach import FOUR_CARD_IDEAS
from solver.dealing import DEALS
from tests.bot.commands.tapping import selected, tap


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    seeds = count(1)
    monkeypatch.setattr(play, "randbits", lambda _: next(seeds))


@pytest.fixture
def deal(scene, monkeypatch):
    """Gives Ada a practice puzzle of the test's choosing."""
    workers = scene.bot.services.workers

    async def dealt(text, game="24"):
        async def run(*_):
            return [Puzzle.parse(text, game)], True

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


def hints(seen):
    return [line.removeprefix("💡 ") for line in seen.text.splitlines() if line.startswith("💡")]


async def test_hints_go_on_from_the_steps_or_say_which_to_undo(scene, deal):
    ada = scene.ada
    seen = await tap(ada, await deal("3 3 8 8"), "8 ÷ 3 Hint")
    assert "8 ÷ 3 = 8/3\n👍 24 can still be made from here." in seen.text
    assert hints(await tap(ada, seen, "Hint Hint"))[2] == "Try 3 − 8/3 = 1/3."
    seen = await tap(ada, await deal("3 3 8 8"), "8 ÷ 3 + 3 Hint")
    assert hints(seen)[0] == "8/3 + 3 = 17/3 was a dead end: undo it."
    seen = await tap(ada, seen, "+ Hint")
    assert hints(seen)[0] == "8/3 + 3 = 17/3 was a dead end: undo it and what came after it."


async def test_the_next_step_belongs_to_the_last_step_that_was_named(scene, deal):
    seen = await tap(scene.ada, await deal("3 6 8 13"), "Hint Hint Hint")
    _, last, first = hints(seen)
    step = first.removeprefix("Start with ").partition(" = ")[0]
    again = await tap(scene.ada, seen, f"{step} Hint")
    assert (hints(again)[1], hints(again)[2].startswith("Try ")) == (last, True)


async def test_a_hint_in_komachi_says_which_digits_to_join(scene, deal):
    ada = scene.ada
    seen = await tap(ada, await deal("1..9 = 100", "komachi"), "3_4 3+4 5_6 5+6 Hint Hint")
    assert "100 can still be made from here." in seen.text
    assert hints(seen)[1] == "Join 123, 45, 67 and 89, and no other digits."
    assert hints(await tap(ada, seen, "1_2 Hint"))[0] == "1+2 was a dead end: undo it."


async def test_a_solve_names_its_idea_and_whether_there_is_another(scene, deal):
    only = await scene.ada.answer(await deal("3 3 8 8"), "8/(3-8/3)")
    assert only.text.endswith("🧠 Your idea: **Through a fraction**.")
    several = await scene.ada.answer(await deal("2 4 6 8"), "2*6+4+8")
    assert several.text.endswith("There is a way with another idea, too.")


async def test_the_solutions_come_with_the_idea_and_go_on_from_the_board(scene, deal):
    begun = await tap(scene.ada, await deal("3 3 8 8"), "8 ÷ 3")
    shown = (await scene.ada.press(begun, "Show solutions")).text
    assert shown.startswith("🧠 **Through a fraction**\n")
    assert "on the way. It goes on:\n3 − 8/3 = 1/3\n8 ÷ (1/3) = 24\n" in shown
    astray = await tap(scene.ada, await deal("3 3 8 8"), "8 + 3")
    shown = (await scene.ada.press(astray, "Show solutions")).text
    assert ("on the way" in shown, "\n8 ÷ 3 = 8/3\n3 − 8/3" in shown) == (False, True)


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
        ({"game": "komachi", "large": 2}, "The option large is 0 to 4 of Countdown's"),
        ({"numbers": " ".join(map(str, range(1, 45, 2)))}, "That is too long a list."),
        ({"numbers": "2,4,6", "operators": "+ -", "target": 7}, "These options allow no puzzle."),
        ({"numbers": "small"}, "Write the numbers to deal from as a range, such as 1..9."),
        ({"numbers": "1..5000"}, "I deal numbers from −100 to 100."),
        ({"numbers": "1..2"}, "These options allow no puzzle."),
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
    monkeypatch.setattr(dealing.solver, "deal", lambda *_, **__: iter([*hands, other]))
    assert puzzle_in(await daily.ada.slash("play", game="24")) == other


def test_a_deal_that_runs_out_of_time_gives_nothing():
    assert dealing.deal(Wish(target=9973, cards=5, difficulty="hard"), (), 1, 1, 0) == ([], False)


@pytest.mark.parametrize(
    ("options", "rule"),
    [
        ({"operators": "+-", "cards": 3, "numbers": "2，5，10", "target": 17}, "operators + − ·"),
        ({"game": "countdown", "difficulty": "hard", "large": 4}, "25 50 75 100"),
        ({"game": "countdown", "operators": "+ - *"}, "operators + − × ·"),
    ],
)
async def test_any_option_of_a_deal_holds_through_the_form_and_next(scene, options, rule):
    first = await scene.ada.slash("play", **options)
    wrong = await scene.ada.answer(first, "1/0")
    assert (rule in first.text, rule in wrong.text, "Undo" in wrong.buttons) == (True, True, True)
    if "cards" in options:  # 2 + 5 + 10 is the only one
        assert len(puzzle_in(first).numbers) == 3
        assert "allow no puzzle" in (await scene.ada.press(first, "Next")).text
    else:
        assert rule in (await scene.ada.press(first, "Next")).text


@pytest.mark.parametrize("idea", FOUR_CARD_IDEAS)
def test_a_hand_can_be_dealt_for_each_idea(idea):
    [puzzle], _ = dealing.deal(Wish(idea=idea), (), 1, 1, None)
    assert explain(puzzle).idea == idea


async def test_an_idea_holds_through_next_and_says_when_no_hand_has_it(scene):
    seen = await scene.ada.press(await scene.ada.slash("play", idea="sum", cards=3), "Next")
    assert seen.text.startswith("🧠 Practising **Just add and subtract**\n")
    assert (explain(puzzle_in(seen)).idea, len(puzzle_in(seen).numbers)) == ("sum", 3)
    refused = await scene.ada.slash("play", idea="fraction", cards=3, operators="+ -")
    assert refused.text == "I found no puzzle with that idea. Try it with fewer options."
