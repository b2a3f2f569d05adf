import itertools

import pytest

from solver import Puzzle, PuzzleError, check, solve
from solver.hints import HINTS, hints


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
        ("24", "6 7 10 12", "It is a sum: multiply or divide first, then add."),
        ("24", "2 7 8 9", "It is a difference: multiply or divide first, then subtract."),
        ("24", "4 4 10 10", "It is a quotient: make a multiple of the target, then divide."),
        ("countdown", "25 4 7 100 3 6 = 532", "It needs only 4, 6, 7 and 25."),
        ("countdown", "25 4 7 100 3 6 = 100", "The target is already there."),
        ("komachi", "1..9", "Join the digits so that you have 4 numbers."),
        ("fours", "4444 = 71", "It uses .4 and n!."),
        ("fours", "4444 = 43", "It uses 44."),
    ],
)
def test_each_kind_of_solution_is_named(game, text, kind):
    assert ladder(text, game)[0] == kind


@pytest.mark.parametrize(
    ("game", "text", "options", "solution"),
    [
        ("fours", "4444 = 16", {}, "4 + 4 + 4 + 4"),
        ("fours", "4444 = 16", {"recurring": True}, "4 + 4 + 4 + 4"),
        ("fours", "4444 = 5", {}, "(4 × 4 + 4) ÷ 4"),  # not 4^(4 − 4) + 4
        ("fours", "4444 = 7", {}, "4 − 4 ÷ 4 + 4"),  # not 44 ÷ 4 − 4
        ("fours", "4444 = 14", {}, "4 + √4 + 4 + 4"),  # not (4 − .4) × 4 − .4
        ("year", "2027 = 11", {}, "2 + 0 + 2 + 7"),
        ("24", "6 6 6 6", {}, "6 + 6 + 6 + 6"),
        ("24", "2 3 4 6 9", {"operators": "+ - * / ^ sqrt !"}, "3 + 2 + 4 + 6 + 9"),
        ("24", "3 5 7 11", {"operators": "+ - * / square", "unary": "1"}, "5² − (11 − (7 + 3))"),
        ("countdown", "100 75 8 2 3 2 = 700", {}, "75 × 8 + 100"),
        ("komachi", "1..9", {}, "123 − 45 − 67 + 89"),
    ],
)
def test_hints_lead_to_what_a_person_would_find(game, text, options, solution):
    given = hints(Puzzle.parse(text, game, **options))
    assert str(given.solution) == solution
    assert len(given.ladder) == HINTS


def test_an_operator_that_must_be_used_is_shown_with_its_operand():
    puzzle = Puzzle.parse("3 5 7 11", operators="+ - * / square", unary="1")
    assert str(hints(puzzle).ladder[0]) == "It uses 5²."


def test_a_comparison_that_would_take_too_long_still_gives_a_solution(monkeypatch):
    monkeypatch.setattr("solver.easiest._PATIENCE", 0)
    puzzle = Puzzle.parse("2 3 5 7 11 = 100")
    assert check(puzzle, str(hints(puzzle).solution)).correct


def test_a_step_that_changes_nothing_is_passed_over():
    assert ladder("1 3 5 7 = 105")[2] == "Start with 3 × 5 = 15."
    assert ladder("3 4 = 3", "countdown")[1] == "Leave 3 as it is."
    assert ladder("5 5 7 9 = 2")[1:] == [
        "The last real step is 9 − 7. The rest only makes a 1 or a 0.",
        "Start with 5 − 5 = 0.",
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
