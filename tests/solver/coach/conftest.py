from dataclasses import replace
from itertools import combinations_with_replacement, islice

import pytest

from solver import Puzzle, deal, solve

ONE_SQUARE = Puzzle.parse("1 2 3 4", operators="+ - * / square", unary="1").rules


def solvable(puzzles):
    return (puzzle for puzzle in puzzles if next(solve(puzzle), None))


def under(rules, puzzles):
    return solvable(replace(puzzle, rules=rules) for puzzle in puzzles)


def with_options(**options):
    return under(Puzzle.parse("1 2 3 4", **options).rules, deal(seed=5))


SAMPLES = {
    "three cards": lambda: deal(seed=1, cards=3),
    "five cards": lambda: deal(seed=1, cards=5),
    "target 10": lambda: deal(seed=1, target=10, numbers="0..9"),
    "target 0": lambda: deal(seed=1, target=0),
    "negative cards": lambda: deal(seed=1, numbers="-9..9"),
    "negative target": lambda: deal(seed=1, target=-12),
    "whole": lambda: deal(seed=1, whole=True),
    "one square": lambda: under(ONE_SQUARE, deal(seed=1)),
    "powers": lambda: with_options(operators="+ - * / ^ sqrt !"),
    "ordered": lambda: with_options(ordered=True),
    "no brackets": lambda: with_options(brackets=False),
    "countdown": lambda: deal("countdown", seed=1),
    "komachi": lambda: deal("komachi", seed=1),
    "fours": lambda: deal("fours", seed=1),
    "year": lambda: deal("year", seed=1),
}


@pytest.fixture(scope="session")
def hands():
    """Every solvable hand of the 24 game."""
    cards = combinations_with_replacement(range(1, 14), 4)
    found = list(solvable(map(Puzzle.parse, cards)))
    assert len(found) == 1362
    return found


@pytest.fixture(scope="session", params=SAMPLES)
def sample(request):
    """Seeded puzzles of one game, bonus or variant."""
    count = 8 if request.param in ("fours", "year") else 15
    return list(islice(SAMPLES[request.param](), count))
