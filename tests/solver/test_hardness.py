import itertools
import math

import numpy as np
import pytest

from benchmarks import fit_difficulty
from solver import Puzzle, difficulty, solve
from solver.hardness import WEIGHTS, features, paths


def hardness(text, game="24", **options):
    return difficulty(Puzzle.parse(text, game, **options))


def test_well_known_hands_come_in_the_order_that_players_expect():
    hands = ["1 1 3 8", "1 2 3 4", "5 7 8 9", "4 4 10 10", "3 3 8 8"]
    assert all(hardness(easy) < hardness(hard) for easy, hard in itertools.pairwise(hands))


def test_the_order_of_the_cards_does_not_matter():
    assert len({hardness(" ".join(hand)) for hand in itertools.permutations("2468")}) == 1


@pytest.mark.parametrize("target", [24, 10, 0, -3])
def test_exactly_the_unsolvable_hands_are_infinitely_hard(target):
    for hand in itertools.combinations_with_replacement("01379", 4):
        puzzle = Puzzle.parse(" ".join(hand), target=target)
        assert (difficulty(puzzle) == math.inf) == (next(solve(puzzle), None) is None), puzzle


def test_ruling_out_fractions_takes_paths_away():
    assert hardness("1 2 3 4", whole=True) > hardness("1 2 3 4")
    assert hardness("3 3 8 8", whole=True) == math.inf


@pytest.mark.parametrize(
    ("game", "easy", "hard"),
    [
        ("24", "1 2 3 4 = 10", "1 1 5 8 = 10"),
        ("24", "1 2 3 4 5", "1 7 7 13 13"),
        ("countdown", "25 50 75 100 3 6 = 150", "25 50 75 100 3 6 = 952"),
        ("komachi", "1..9 = 9", "1..9 = 100"),
        ("fours", "4444 = 8", "4444 = 71"),
    ],
)
def test_other_targets_sizes_and_games_have_a_difficulty_too(game, easy, hard):
    assert hardness(easy, game) < hardness(hard, game) < math.inf


def test_a_large_puzzle_is_weighed_by_its_first_solution():
    puzzle = Puzzle.parse("1..12 = 1000")
    assert len(paths(puzzle)) == 1
    assert math.isfinite(difficulty(puzzle))


def test_difficulty_can_be_given_a_time_limit():
    with pytest.raises(TimeoutError):
        difficulty(Puzzle.parse("1..12 = 1000"), timeout=0)


def test_the_features_of_a_path():
    [path] = paths(Puzzle.parse("1 5 5 5"))  # 1 ÷ 5 = 1/5, 5 − 1/5 = 24/5, 24/5 × 5 = 24
    size = math.log(6 / 5) + math.log(29 / 5) + math.log(25)
    assert features(path) == pytest.approx((size, 2, 1, math.log(6)))


def test_spearman_gives_ties_their_mean_rank():
    found = fit_difficulty.spearman(np.array([1, 5, 5, 90]), np.array([1, 2, 3, 4]))
    assert found == pytest.approx(math.sqrt(0.9))


@pytest.fixture(scope="module")
def people():
    if not fit_difficulty.DATA.exists():
        pytest.skip("needs people's solving times, which are not in the repository")
    return fit_difficulty.read(fit_difficulty.DATA)


def test_the_weights_are_the_ones_that_the_fit_gives(people):
    fitted = fit_difficulty.fit(people, np.arange(len(people.puzzles)))
    assert list(fitted) == pytest.approx(WEIGHTS, abs=0.02)
    predicted, _ = fit_difficulty.predict(people, np.array(WEIGHTS))
    assert [difficulty(puzzle) for puzzle in people.puzzles] == pytest.approx(list(predicted))


def test_the_model_foretells_solving_times_of_hands_it_has_not_seen(people):
    assert fit_difficulty.spearman(fit_difficulty.held_out(people, 0), people.seconds) > 0.85
