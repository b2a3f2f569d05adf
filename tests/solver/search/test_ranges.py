"""`reach` says of each target what `solve` would, with the solutions first."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import count, islice

import pytest

from solver import Puzzle, check, solve
from solver.search import deadline, ranges, tables
from solver.solving import reach

FOURS = Puzzle.parse("4444 = 1", "fours")


@pytest.mark.parametrize("listed", [1, 100], ids=["asked", "listed"])
@pytest.mark.parametrize(
    ("size", "options"),
    [
        (5, {}),
        (6, {"operators": "+ - *"}),
        (5, {"game": "countdown"}),
        (6, {"game": "komachi", "leading_minus": True}),
        (3, {"game": "year", "unary": "0-2"}),
    ],
    ids=str,
)
def test_each_target_gets_the_first_solution_of_solve(monkeypatch, listed, size, options):
    monkeypatch.setattr(ranges, "_LISTED_PER_TARGET", listed)
    monkeypatch.setattr(ranges, "_ROUNDS", ((2, False), *ranges._ROUNDS))
    chance = random.Random(str(options))
    puzzle = Puzzle.parse(" ".join(chance.choices("0123456789", k=size)), target=1, **options)
    targets = chance.sample(range(-20, 300), 25)
    assert sorted(reach(puzzle, targets)) == [
        (each, next(solve(replace(puzzle, target=Fraction(each))), None))
        for each in sorted(targets)
    ]


def test_the_gaps_come_last_and_the_order_is_fixed():
    tables.forget()
    cold, warm = (list(reach(FOURS, range(70, 80))) for _ in range(2))
    assert cold == warm
    assert cold[-2:] == [(73, None), (77, None)]


def test_each_target_comes_once():
    puzzle = Puzzle.parse("1 2")
    assert [target for target, _ in reach(puzzle, [3, 7, 3, 1])] == [3, 1, 7]
    assert list(reach(puzzle, range(0))) == []


def cut_short(monkeypatch, puzzle, targets, looks):
    tables.forget()
    monkeypatch.setattr(deadline, "monotonic", count().__next__)
    settled = []
    with pytest.raises(TimeoutError):
        settled.extend(reach(puzzle, targets, timeout=looks))
    return dict(settled)


def test_a_hard_gap_holds_up_no_solution_and_is_never_guessed(monkeypatch):
    settled = cut_short(monkeypatch, Puzzle.parse("2027 = 1", "fours"), range(76, 83), 20_000)
    assert all(settled.values())
    assert set(settled) == {77, 78, 80, 81, 82}


def test_gaps_that_are_proved_are_given_before_the_timeout(monkeypatch):
    puzzle = Puzzle.parse("3 7 11 13 17 19 23 29 = 1", whole=True)
    settled = cut_short(monkeypatch, puzzle, [-1, 99999989, 122], 5000)
    assert {target: bool(each) for target, each in settled.items()} == {122: True, -1: False}


@pytest.mark.parametrize("start", [1000, 20261220])
def test_a_big_hand(start):
    puzzle = Puzzle.parse("1..12")
    for target, solution in islice(reach(puzzle, range(start, start + 10)), 3):
        assert check(replace(puzzle, target=Fraction(target)), str(solution)).correct


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("2 2 2 3 3 3 7", {}),
        ("0 -2 1/2 3 3 3 3", {"operators": "- * /"}),
        ("1 1 2 2 5 5 5", {"whole": True}),
        ("2 0 2 7 1 1 3", {"ordered": True, "leading_minus": True, "operators": "+ - *"}),
    ],
)
def test_chains_reach_only_what_the_search_does(monkeypatch, text, options):
    monkeypatch.setattr(ranges, "_LISTED_PER_TARGET", 1)
    puzzle, targets = Puzzle.parse(text, **options), range(-12, 300, 11)
    chained = dict(reach(puzzle, targets))
    monkeypatch.setattr(ranges, "_FEWEST_CHAINED", 99)
    searched = dict(reach(puzzle, targets))
    assert chained != searched
    for target in targets:
        assert bool(chained[target]) == bool(searched[target])
        if chained[target]:
            assert check(replace(puzzle, target=Fraction(target)), str(chained[target])).correct
