"""Solutions are printed for people, and the checker reads them back."""

import pytest

from solver import Puzzle, check, solve
from solver.checking.steps import expression_in


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("7^2^0", "7^(2^0)"),
        ("(7^2)^0", "(7^2)^0"),
        ("2^3²", "2^(3²)"),
        ("2^3!", "2^(3!)"),
        ("3!^2", "3!^2"),
        ("4^√4", "4^√4"),
        ("-3!", "−3!"),
    ],
)
def test_an_exponent_shows_how_far_it_reaches(typed, printed):
    expression = expression_in(typed)
    assert str(expression) == printed
    assert expression_in(printed) == expression


def test_the_brackets_of_an_exponent_do_not_break_a_rule_against_brackets():
    puzzle = Puzzle.parse("2 3 2 = 512", "komachi", operators="^")
    [solution] = map(str, solve(puzzle))
    assert solution == "2^(3^2)"
    assert check(puzzle, solution).correct


@pytest.mark.parametrize(
    ("text", "typed", "steps"),
    [
        ("2 5 = 3", "-2 + 5", ["−2 + 5 = 3"]),
        ("0 5 = 5", "-0 + 5", ["−0 + 5 = 5"]),
        ("4 2 = 1/16", "4^(-2)", ["4^(−2) = 1/16"]),
        ("1 2 = -3", "-(1 + 2)", ["−(1 + 2) = −3"]),
        ("1 2 3 4 = -11", "-(1 + 2 * 3) - 4", ["2 × 3 = 6", "−(1 + 6) = −7", "−7 − 4 = −11"]),
        ("1 3 2 = 5/3", "-(1 / 3) + 2", ["−(1 ÷ 3) = −1/3", "−1/3 + 2 = 5/3"]),
        ("2 5 = 7", "-(-2) + 5", ["−(−2) = 2", "2 + 5 = 7"]),
    ],
)
def test_a_minus_gets_no_line_that_says_nothing(text, typed, steps):
    assert expression_in(typed).steps() == steps
    assert check(
        Puzzle.parse(text, operators="+ - * / ^ neg", unary="1-2"), "\n".join(steps)
    ).correct
