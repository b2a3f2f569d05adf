"""Guesses and windows only save time: `closest` gives what listing every value gives."""

import pickle
import random
from dataclasses import replace
from fractions import Fraction
from itertools import count

import pytest

from solver import Puzzle, check, closest
from solver.search import deadline, nearest, tables, windows
from solver.search.deadline import Deadline
from solver.search.finder import Finder

AWKWARD = ["0", "0", "1", "1", "2", "3", "3", "7", "12", "25", "-1", "-4", "1/2", "-2/3"]
# Their sums and quotients differ by less than a float can tell.
TWINS = ["999999999999", "999999999998", "999999999997", "1/999999999999", "1/999999999998", "1"]
RULES = [{}, {"operators": "+ - *"}, {"subset": True}, {"whole": True}, {"game": "countdown"}]
PRIMES = "3 7 11 13 17 19 23 29 31 37 41 43 = 98765432101"


def every_value(puzzle):
    finder = Finder(puzzle, Deadline(None), negative=True)
    return {value for part in finder.roots() for value in finder.search.tables.values(part)}


def agrees_with_the_listing(chance, hand, **options):
    puzzle = Puzzle.parse(" ".join(hand), target=1, **options)
    values = sorted(Fraction(*each) for each in every_value(puzzle))
    for _ in range(4 if len(values) > 1 else 0):
        at = chance.choice([0, len(values) - 2, *chance.choices(range(len(values) - 1), k=6)])
        low, high = values[at : at + 2]
        share = chance.choice([Fraction(1, 2), Fraction(1, 10**30), Fraction(2, 3)])
        near = replace(puzzle, target=low + (high - low) * share)
        assert closest(near).value == (low if share <= Fraction(1, 2) else high), near
    for target, value in [(values[0] - 7, values[0]), (values[-1] + 7, values[-1])] * bool(values):
        assert closest(replace(puzzle, target=target)).value == value, puzzle


@pytest.mark.parametrize("cards", [AWKWARD, TWINS], ids=["awkward", "twins"])
@pytest.mark.parametrize("options", RULES, ids=str)
def test_five_numbers(monkeypatch, cards, options):
    monkeypatch.setattr(nearest, "WINDOW_SIZES", range(5, 10))
    chance = random.Random(str(options))
    for _ in range(3):
        agrees_with_the_listing(chance, chance.choices(cards, k=5), **options)


@pytest.mark.parametrize(
    ("hand", "options"),
    [
        ("0 2 2 3 3 7", {}),
        ("5 5 5 5 -2 1/3", {"subset": True}),
        ("2 2 2 2 3 3 3", {}),
        ("1 1 2 2 5 5 25", {"game": "countdown"}),
        ("3 3 3 3 7 7 7 7", {"operators": "+ - *"}),
    ],
)
def test_more_numbers(hand, options):
    agrees_with_the_listing(random.Random(hand), hand.split(), **options)


def test_windows_that_let_too_much_through_give_way_to_the_listing(monkeypatch):
    monkeypatch.setattr(windows, "_MOST_OFFERED", -1)
    agrees_with_the_listing(random.Random(1), ["2", "2", "2", "3", "3", "7"])


def test_only_what_lies_in_a_window_takes_up_room(monkeypatch):
    monkeypatch.setattr(windows, "GaveUp", AssertionError)
    assert closest(Puzzle.parse("3 7 11 13 17 19 23 29 = 1/99999989")).value == Fraction(
        3, 215656441
    )


def test_windows_spare_the_listing_of_large_parts(monkeypatch):
    listed = []
    values = tables.Tables.values
    monkeypatch.setattr(
        tables.Tables, "values", lambda *given: listed.append(given[1]) or values(*given)
    )
    assert closest(Puzzle.parse("3 7 11 13 17 19 23 = 9999991")).value == 9464546
    assert max(len(part.hand) for part in listed) == 4


def cut_short(monkeypatch, puzzle, looks):
    """The error of a search that may look at the clock so many times."""
    tables.forget()
    monkeypatch.setattr(deadline, "monotonic", count().__next__)
    with pytest.raises(TimeoutError) as caught:
        closest(puzzle, timeout=looks)
    return caught.value


@pytest.mark.parametrize(
    ("options", "share"),
    [
        ({}, 10**-3),
        ({"game": "countdown"}, 10**-2),
        ({"operators": "+ - * / ^ !"}, 10**-3),
        ({"ordered": True}, 10**-1),
        ({"brackets": False}, 10**-1),
    ],
    ids=str,
)
def test_a_search_that_is_cut_short_has_come_close(monkeypatch, options, share):
    puzzle = Puzzle.parse(PRIMES, **options)
    best = cut_short(monkeypatch, puzzle, 1500).best
    assert check(replace(puzzle, target=best.value), str(best)).correct
    assert abs(best.value - puzzle.target) < puzzle.target * share


def test_the_guide_brings_a_big_hand_within_a_few(monkeypatch):
    puzzle = Puzzle.parse("13 17 16 3 13 22 13 10 34 34 = 58276962")
    approach = nearest.Approach(Finder(puzzle, Deadline(None), negative=False))
    approach._offer(Finder(puzzle, Deadline(None), negative=False).first(Fraction(1000)))
    approach._follow_the_guide()
    assert abs(approach.best.value - puzzle.target) < 10


def test_best_is_none_until_something_is_found_and_survives_pickling(monkeypatch):
    puzzle = Puzzle.parse(PRIMES)
    assert cut_short(monkeypatch, puzzle, 0).best is None
    error = cut_short(monkeypatch, puzzle, 1000)
    assert pickle.loads(pickle.dumps(error)).best == error.best is not None
