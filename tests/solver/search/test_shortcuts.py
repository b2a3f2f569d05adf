"""The shortcuts for + − × ÷ find just what the general search finds."""

import random

import pytest

from solver import Puzzle, check, solve
from solver.sameness import fingerprint
from solver.search import parts, tables

CARDS = ["1", "1", "2", "3", "4", "6", "7", "-2", "-5", "1/2"]


@pytest.fixture
def agree(monkeypatch):
    def prints(puzzle):
        tables.forget()
        solutions = list(solve(puzzle))
        tables.forget()
        for solution in solutions[:10]:
            assert check(puzzle, str(solution)).correct, (puzzle, solution)
        return sorted(fingerprint(each, puzzle) for each in solutions)

    def compare(puzzle):
        quick = prints(puzzle)
        with monkeypatch.context() as patch:
            patch.setattr(parts.Grammar, "regroups", lambda grammar, part: False)
            patch.setattr(parts, "wholes", parts.everything)
            assert quick == prints(puzzle), puzzle
        return quick

    return compare


@pytest.mark.parametrize("options", [{}, {"whole": True}, {"subset": True}], ids=str)
def test_several_zeros(agree, options):
    chance = random.Random(str(options))
    found = []
    for _ in range(25):
        hand = ["0"] * chance.choice([2, 2, 3]) + chance.choices(CARDS, k=3)
        found += agree(Puzzle.parse(" ".join(hand), target=chance.randint(-6, 8) or 9, **options))
    assert found


@pytest.mark.parametrize("options", [{}, {"whole": True}], ids=str)
def test_a_target_of_zero(agree, options):
    chance = random.Random(str(options))
    cards = [*range(-9, 0), *range(1, 60)]
    hands = [chance.sample(cards, chance.choice([4, 4, 4, 5])) for _ in range(40)]
    found = [agree(Puzzle.parse(" ".join(map(str, hand)), target=0, **options)) for hand in hands]
    assert any(found)
    assert not all(found)


def test_zero_from_a_number_and_its_negative(agree):
    """The other three make −1,027, and cannot make 1,027."""
    assert agree(Puzzle.parse("-1000 -20 -7 1027 = 0"))
    assert agree(Puzzle.parse("-10 -10 -10 1000 = 0"))


@pytest.mark.parametrize("game", ["countdown", "24"])
def test_whole_steps(agree, game):
    chance = random.Random(game)
    found = []
    for _ in range(25):
        hand = " ".join(chance.choices([*CARDS, "0", "12", "25"], k=5))
        found += agree(Puzzle.parse(hand, game, target=chance.randint(1, 40), whole=True))
    assert found
