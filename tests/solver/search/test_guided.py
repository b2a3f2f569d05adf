"""The guided search only brings solutions forward: it adds none, loses none and repeats none."""

import random
from itertools import islice

import pytest

from solver import Puzzle, check, solve
from solver.sameness import fingerprint
from solver.search import backward, finder, tables

DATE = Puzzle.parse("1..12 = 20261226")
CARDS = ["0", "1", "2", "2", "3", "3", "5", "7", "12", "-4", "1/2"]


def right_and_distinct(puzzle, count):
    solutions = list(islice(solve(puzzle), count))
    assert len({fingerprint(each, puzzle) for each in solutions}) == count
    for solution in solutions:
        assert check(puzzle, str(solution)).correct, solution
    return solutions


@pytest.fixture
def without_the_complete_search(monkeypatch):
    """It may still write what a few numbers make."""
    ways = backward.Search.ways

    def of_small_parts(search, part, *rest):
        assert len(part.hand) <= 5, "the guided search has given up"
        return ways(search, part, *rest)

    monkeypatch.setattr(backward.Search, "ways", of_small_parts)


@pytest.mark.usefixtures("without_the_complete_search")
@pytest.mark.parametrize(
    "puzzle",
    [
        DATE,
        Puzzle.parse("1..12 = -20261226"),
        Puzzle.parse("1..12 = 20261226", operators="+ - *", whole=True),
        Puzzle.parse("1..12 = 20261226", operators="+ - * / ^ !"),
        Puzzle.parse("0 -3 1/2 7 7 11 13 17 19 23 = 40321"),
        Puzzle.parse("123456789234 = 314159", "fours"),
    ],
    ids=str,
)
def test_big_hands_are_solved_by_the_guide_alone(puzzle):
    right_and_distinct(puzzle, 3)


@pytest.mark.usefixtures("without_the_complete_search")
def test_a_date_with_few_solutions_takes_factors_of_four_numbers():
    right_and_distinct(Puzzle.parse("1..12 = 20270101"), 5)


@pytest.mark.usefixtures("without_the_complete_search")
def test_where_numbers_may_be_left_out_it_leaves_some_out():
    tiles = "2 3 4 5 6 7 8 9 25 50 75 100"
    short, longer = (Puzzle.parse(tiles, "countdown", target=each) for each in (952, 987653))
    assert len(right_and_distinct(short, 1)[0].steps()) == 3
    assert len(right_and_distinct(longer, 1)[0].steps()) < 9


def test_the_order_is_the_same_with_warm_caches_and_cold():
    tables.forget()
    assert right_and_distinct(DATE, 3) == right_and_distinct(DATE, 3)


@pytest.mark.parametrize("options", [{}, {"whole": True}, {"operators": "+ - *"}], ids=str)
def test_the_solutions_are_those_of_the_complete_search(monkeypatch, options):
    def prints(puzzle):
        return [fingerprint(each, puzzle) for each in solve(puzzle)]

    chance = random.Random(str(options))
    reordered = 0
    for _ in range(10):
        hand = " ".join(chance.choices(CARDS, k=5))
        puzzle = Puzzle.parse(hand, target=chance.randint(-10, 40), **options)
        plain = prints(puzzle)
        with monkeypatch.context() as patch:
            patch.setattr(finder, "_FEWEST_GUIDED", 5)
            patch.setattr(finder, "_BEFORE_THE_GUIDE", 0)
            guided = prints(puzzle)
        assert sorted(guided) == sorted(plain), puzzle
        reordered += guided != plain
    assert reordered


@pytest.mark.parametrize("unary", ["1", "2-3"])
def test_a_unary_operator_that_the_rules_ask_for_is_in_every_solution(unary):
    puzzle = Puzzle.parse("1..10 = 2027", operators="+ - * / square", unary=unary)
    for solution in right_and_distinct(puzzle, 3):
        assert str(solution).count("²") in puzzle.unary_counts


def test_nine_numbers_keep_the_order_of_the_complete_search():
    assert str(next(solve(Puzzle.parse("1..9 = 2027")))) == "(6 × 4 + 8) × 9 × 7 + 5 + 3 + 2 + 1"


def test_what_the_guide_cannot_find_is_left_to_the_complete_search():
    fractions = Puzzle.parse("3 3 8 8 3 3 3 3 3 3 = 1/17496")
    right_and_distinct(fractions, 1)
    assert list(solve(Puzzle.parse("2 2 2 2 2 2 2 2 2 2 = 1023"))) == []
