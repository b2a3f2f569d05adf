import pickle
from fractions import Fraction

import pytest

from solver import Expression, Puzzle, PuzzleError
from solver.expression import combine
from solver.hints import hints
from solver.operators import ADD, MULTIPLY, SQUARE, SUBTRACT


def step(operator, *operands):
    cards = (Expression(Fraction(n)) if isinstance(n, int) else n for n in operands)
    return combine(operator, *cards)


def said(given):
    return " | ".join(map(str, given.ladder))


@pytest.mark.parametrize(
    ("game", "text", "ladder"),
    [
        (
            "24",
            "3 3 8 8",
            "It passes through a fraction. | The last step is 8 ÷ (1/3). | Start with 8 ÷ 3 = 8/3.",
        ),
        (
            "24",
            "2 2 9 10",
            "Set one number aside, to add at the end. | The last step is 14 + 10. | "
            "Start with 9 − 2 = 7.",
        ),
        (
            "24",
            "8 9 11 13",
            "Look for 24 in only some of the numbers. "
            "The rest makes a 1, to multiply or divide by. | The last step is 13 + 11. | "
            "Start with 9 − 8 = 1.",
        ),
        (
            "24",
            "4 6 7 7",
            "Two equal numbers cancel out, and the rest makes 24. | Make 24 as 6 × 4. "
            "The last step is then 0 + 24. | Start with 7 − 7 = 0.",
        ),
        (
            "countdown",
            "50 2 4 6 7 8 = 657",
            "Get near 657 with a multiple of 50. | The last step is 650 + 7. | "
            "Start with 6 + 4 = 10.",
        ),
        (
            "countdown",
            "25 4 7 100 3 6 = 107",
            "One step is enough. | The last step uses +. It needs only 7 and 100. | "
            "Start with 100 + 7 = 107.",
        ),
        (
            "countdown",
            "25 4 7 100 3 6 = 100",
            "No step is needed. | The target is already there. | The answer is just 100.",
        ),
        (
            "komachi",
            "1..9 = 62",
            "Place the big numbers first. The biggest is 45. | "
            "Join 12 and 45, and no other digits. | It begins 12 + 3 + 45 …",
        ),
        (
            "year",
            "2041 = 48",
            "Join digits to make 12. Look for 48 in only some of the numbers. "
            "Use up the rest in a way that changes nothing. | The last step is 48 + 0. | "
            "Start with 12 × 4 = 48.",
        ),
        (
            "fours",
            "4444 = 19",
            "It uses 4! (4 × 3 × 2 × 1). | The last step is 20 − 1. | "
            "Start with 4! = 24, then 24 − 4 = 20.",
        ),
    ],
)
def test_the_ladder_goes_from_the_idea_to_the_last_step_to_the_first(game, text, ladder):
    given = hints(Puzzle.parse(text, game))
    assert said(given) == ladder
    assert (given.undo, given.outlook, given.on_the_way) == (0, None, False)
    assert pickle.loads(pickle.dumps(given)) == given


def test_hints_go_on_from_a_right_step_of_the_players_own():
    given = hints(Puzzle.parse("3 6 8 13"), steps=[step(SUBTRACT, 6, 3)])
    assert str(given.solution) == "8 + (6 − 3) + 13"
    assert said(given).endswith("The last step is 11 + 13. | Try 8 + 3 = 11.")
    assert given.remaining == ("8 + 3 = 11", "11 + 13 = 24")
    assert (str(given.outlook), given.on_the_way) == ("24 can still be made from here.", True)


def test_another_way_to_the_last_step_that_was_named_keeps_that_step():
    puzzle = Puzzle.parse("3 6 8 13")
    assert hints(puzzle).remaining == ("13 + 8 = 21", "21 + 6 = 27", "27 − 3 = 24")
    assert hints(puzzle, steps=[step(ADD, 6, 8)]).remaining == ("14 + 13 = 27", "27 − 3 = 24")


def test_the_first_step_that_went_wrong_is_named():
    puzzle, right, wrong = Puzzle.parse("2 2 9 10"), step(SUBTRACT, 9, 2), step(MULTIPLY, 9, 10)
    given = hints(puzzle, steps=[right, step(ADD, right, 2)])
    assert (given.undo, given.on_the_way) == (1, False)
    assert str(given.outlook) == "7 + 2 = 9 was a dead end: undo it."
    assert str(given.ladder[2]) == "Try 7 × 2 = 14."
    given = hints(puzzle, steps=[wrong, step(ADD, 2, 2)])
    assert str(given.outlook) == "9 × 10 = 90 was a dead end: undo it and what came after it."
    assert (given.undo, given.ladder) == (2, hints(puzzle).ladder)


def test_a_square_that_is_used_is_not_asked_for_again():
    puzzle = Puzzle.parse("3 5 7 11", operators="+ - * / square", unary="1")
    assert str(hints(puzzle).ladder[0]).startswith("It uses ")
    given = hints(puzzle, steps=[step(SQUARE, 5)])
    assert (str(given.solution).count("²"), "²" in said(given), given.undo) == (1, False, 0)


def test_a_countdown_step_that_does_no_harm_is_not_on_the_way():
    given = hints(Puzzle.parse("25 4 7 100 3 6 = 107", "countdown"), steps=[step(ADD, 3, 6)])
    assert (str(given.solution), given.undo, given.on_the_way) == ("100 + 7", 0, False)


def test_signs_in_a_row_lead_to_a_solution_that_has_them():
    puzzle = Puzzle.parse("1..9", "komachi")
    given = hints(puzzle, signs=[(3, "+"), (5, "−")])
    assert (str(given.solution), given.on_the_way) == ("12 + 3 + 4 + 5 − 6 − 7 + 89", True)
    given = hints(puzzle, signs=[(3, "+"), (5, "−"), (1, "−"), (8, "+")])
    assert str(given.outlook) == "1−2 was a dead end: undo it and what came after it."
    assert (given.undo, str(given.solution)) == (2, "12 + 3 + 4 + 5 − 6 − 7 + 89")


def test_an_unsolvable_puzzle_has_no_hints():
    with pytest.raises(PuzzleError, match="no solution"):
        hints(Puzzle.parse("1 1 1 1"))
