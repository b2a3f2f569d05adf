import itertools

import pytest

from solver import Puzzle, PuzzleError, check, solve
from solver.hints import hints


def ladder(text, game="24"):
    return [str(hint) for hint in hints(Puzzle.parse(text, game)).ladder]


def test_the_ladder_goes_from_the_kind_to_the_last_step_to_the_first():
    assert ladder("3 3 8 8") == [
        "It passes through a fraction.",
        "The last step is 8 ÷ (1/3).",
        "Start with 8 ÷ 3 = 8/3.",
    ]


@pytest.mark.parametrize(
    ("game", "text", "kind"),
    [
        ("24", "6 6 6 6", "Adding and subtracting do all the real work."),
        ("24", "1 3 4 10", "It is a product: look for two factors of the target."),
        ("24", "7 7 12 12", "It is a sum: multiply or divide first, then add."),
        ("24", "2 7 8 9", "It is a difference: multiply or divide first, then subtract."),
        ("24", "4 4 10 10", "It is a quotient: make a multiple of the target, then divide."),
        ("countdown", "25 4 7 100 3 6 = 532", "It needs only 4, 6, 7 and 25."),
        ("countdown", "25 4 7 100 3 6 = 100", "The target is already there."),
        ("komachi", "1..9", "Join the digits so that you have 4 numbers."),
        ("fours", "4444 = 71", "It uses 4.4, .4 and n!."),
        ("fours", "4444 = 7", "It uses 44."),
    ],
)
def test_each_kind_of_solution_is_named(game, text, kind):
    assert ladder(text, game)[0] == kind


def test_a_step_that_changes_nothing_is_passed_over():
    assert ladder("1 2 3 4")[2] == "Start with 2 × 3 = 6."
    assert ladder("3 4 = 3", "countdown")[1] == "Leave 3 as it is."
    assert ladder("5 5 7 9 = 2")[1:] == [
        "The last real step is 9 − 7. The rest only makes a 1 or a 0.",
        "Start with 5 ÷ 5 = 1.",
    ]


def test_every_hand_of_24_gets_three_useful_hints_about_one_right_answer():
    for hand in itertools.combinations_with_replacement(range(1, 14), 4):
        puzzle = Puzzle.parse(str(list(hand)))
        if next(solve(puzzle), None):
            given = hints(puzzle)
            last, first = (hint.arguments["step"] for hint in given.ladder[1:])
            assert check(puzzle, str(given.solution)).correct
            assert {f"{last} = 24", first} <= set(given.solution.steps())
            assert "24" not in last.split() or last == "48 − 24", puzzle
            assert first != f"{last} = 24", puzzle


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("24", "-3 8 1 0"),
        ("24", "1..12 = 1000"),
        ("countdown", "25 50 75 100 3 6 = 952"),
        ("komachi", "9..1"),
        *[("fours", f"4444 = {target}") for target in (0, 1, 10, 31)],
    ],
)
def test_the_hinted_solution_keeps_the_rules_of_its_game(game, text):
    puzzle = Puzzle.parse(text, game)
    assert check(puzzle, str(hints(puzzle).solution)).correct


def test_an_unsolvable_puzzle_has_no_hints():
    with pytest.raises(PuzzleError, match="no solution"):
        hints(Puzzle.parse("1 1 1 1"))
