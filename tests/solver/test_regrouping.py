"""Solutions that only regroup one another can be told from those that differ."""

from itertools import islice

import pytest

from solver import Puzzle, solve
from solver.checking.steps import expression_in
from solver.regrouping import ungrouped


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("1 × 2 ÷ (3 ÷ (45 × 67)) + 8 + 9", "1 × 2 ÷ 3 × 45 × 67 + 8 + 9", True),
        ("1 × 2 ÷ (3 ÷ (45 × 67)) + 8 + 9", "1 × 2 ÷ (3 ÷ 45 ÷ 67) + 8 + 9", True),
        ("9 − (5 − 2)", "9 − 5 + 2", True),
        ("−(1 − 2) × 3", "(−1 + 2) × 3", True),
        ("1 + 2 + 3", "1 × 2 × 3", False),
        ("(1 + 2) × 3", "12 − 3", False),
        ("2 × (3 + 4) − 5", "2 + 3 × 4 − 5", False),
    ],
)
def test_only_the_grouping_is_forgotten(one, other, alike):
    assert (ungrouped(expression_in(one)) == ungrouped(expression_in(other))) == alike


def test_three_of_the_first_five_ways_to_2027_are_one():
    puzzle = Puzzle.parse("1..9 = 2027", "komachi", operators="+ - * /", brackets=True)
    assert len({*map(ungrouped, islice(solve(puzzle), 5))}) == 3


def test_with_numbers_in_any_order_no_solution_regroups_another():
    solutions = list(solve(Puzzle.parse("2 3 4 6 9")))
    assert len({*map(ungrouped, solutions)}) == len(solutions) > 10
