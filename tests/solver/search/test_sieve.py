"""The sieve only saves time: with it and without, the same solutions come in the same order."""

import random
from fractions import Fraction
from itertools import islice

import numpy as np
import pytest

from solver import Puzzle, solve
from solver.search import backward, residues, sieve, tables
from solver.search.residues import PRIME

AWKWARD = [0, 1, 1, 2, 2, 3, 5, 7, 7, 12, -1, -4, Fraction(1, 2), Fraction(-2, 3)]
MULTIPLES = [PRIME, 2 * PRIME, PRIME + 1, PRIME - 2, Fraction(1, PRIME), Fraction(PRIME, 3)]


@pytest.fixture
def agree(monkeypatch):
    """Compares the first solutions of the two searches, and returns them."""

    def compare(puzzle, most=40):
        sieved = list(map(str, islice(solve(puzzle), most)))
        with monkeypatch.context() as patch:
            patch.setattr(backward, "SIEVE_SIZES", range(0))
            assert sieved == list(map(str, islice(solve(puzzle), most))), puzzle
        return sieved

    return compare


def some_value(chance, hand):
    """The value of a random expression, which often makes a target with few solutions."""
    values = list(map(Fraction, hand))
    while len(values) > 1:
        chance.shuffle(values)
        a, b = values.pop(), values.pop()
        values.append(chance.choice([a + b, a - b, a * b, *([a / b] if b else [])]))
    return values[0]


def solvable(chance, hand):
    return Puzzle(tuple(map(Fraction, hand)), some_value(chance, hand))


@pytest.mark.parametrize("seed", range(12))
def test_zeros_ones_repeats_and_fractions(agree, seed):
    chance = random.Random(seed)
    assert agree(solvable(chance, chance.choices(AWKWARD, k=6)))


@pytest.mark.parametrize("seed", range(10))
def test_numbers_that_are_multiples_of_the_prime(agree, seed):
    chance = random.Random(seed)
    assert agree(solvable(chance, chance.choices(MULTIPLES, k=2) + chance.choices(AWKWARD, k=4)))


@pytest.mark.parametrize("seed", range(12))
def test_a_prime_so_small_that_its_multiples_are_everywhere(agree, monkeypatch, seed):
    monkeypatch.setattr(residues, "PRIME", 11)
    chance = random.Random(seed)
    assert agree(solvable(chance, chance.choices([0, 1, 2, 2, 3, 3, 4, 11], k=6)))


@pytest.mark.parametrize(
    "text",
    [
        f"3 5 7 {PRIME - 3 * 5 * 7 - 24} 11 13 = {PRIME}",  # the target has residue 0
        f"3 5 7 {PRIME - 3 * 5 * 7 - 11} 11 13 = {PRIME + 13}",  # so has a part of five
        f"3 5 7 {PRIME - 3 * 5 * 7 - 11} 11 13 = 13/{PRIME}",  # and the target has none
        f"3 5 7 {PRIME - 3 * 5 * 7} 11 13 = {PRIME * 11 + 13}",  # a part of four has residue 0
        "5 5 101 1009 10007 100003 = 100003",  # 0 × anything, and then a number
        "2 3 6 1009 10007 100003 = 1000730021",
    ],
)
def test_a_part_whose_residue_is_zero(agree, text):
    assert agree(Puzzle.parse(text))


@pytest.mark.parametrize("many_needs", [0, 10**9], ids=["one look-up", "split by split"])
@pytest.mark.parametrize(
    "text", ["0 2 2 7 7 19 19 = 2527", "3 3 3 7 7 7 7 = 7212", "2 2 2 2 5 5 5 5 = 2496"]
)
def test_seven_and_eight_numbers(agree, monkeypatch, text, many_needs):
    monkeypatch.setattr(sieve, "_MANY_NEEDS", many_needs)
    assert agree(Puzzle.parse(text), most=None)


@pytest.mark.parametrize("seed", range(8))
def test_without_division(agree, seed):
    chance = random.Random(seed)
    hand = chance.choices(AWKWARD, k=6)
    a, b, c, d, e, f = hand
    target = chance.choice([(a + b) * (c - d) * e + f, a * b * c - d * (e + f), (a * b - c) * d])
    agree(Puzzle.parse(" ".join(map(str, hand)), target=str(target), operators="+ - *"))


def test_nine_numbers(agree):
    assert agree(Puzzle.parse("2 2 2 2 2 3 3 3 3 = 866"), most=None)


def test_whole_steps_with_eight_numbers(agree):
    assert agree(Puzzle.parse("2 2 3 3 3 10 10 10 = 8971", "countdown"), most=None)


def test_the_sieve_spares_the_exact_search_most_of_its_work(monkeypatch):
    asked = []
    ways = backward.Search.ways
    monkeypatch.setattr(backward.Search, "ways", lambda *given: asked.append(1) or ways(*given))
    puzzle = Puzzle.parse("3 7 11 13 17 19 = 99991")

    tables.forget()
    assert not list(solve(puzzle))
    with_sieve = len(asked)
    monkeypatch.setattr(backward, "SIEVE_SIZES", range(0))
    assert not list(solve(puzzle))

    assert len(asked) > 50 * with_sieve


@pytest.mark.parametrize("length", [0, 1, 12, 13, 16, 17, 1000])
def test_inverses_of_a_whole_array(length):
    numbers = [0, PRIME - 1, *random.Random(length).sample(range(1, PRIME), length)][:length]
    expected = [pow(each, -1, PRIME) if each else 0 for each in numbers]
    assert residues.inverses(np.array(numbers, np.int64), PRIME).tolist() == expected
