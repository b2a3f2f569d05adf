from itertools import combinations_with_replacement, islice

import pytest

from solver import Puzzle, PuzzleError, deal, difficulty, solve
from solver.dealing import DEALS, DIFFICULTIES, LARGE_TILES, draw, read_numbers
from solver.games import GAMES


def first(count, *game, **options):
    return list(islice(deal(*game, **options), count))


@pytest.mark.parametrize("game", GAMES)
def test_every_game_deals_different_solvable_puzzles(game):
    puzzles = first(3, game, seed=1)
    assert len(set(puzzles)) == 3
    for puzzle in puzzles:
        assert next(solve(puzzle))
        assert puzzle.target in DEALS[game].targets
        assert Puzzle.parse(str(puzzle), game) == puzzle


def test_a_seed_fixes_the_order():
    assert first(10, seed=7) == first(10, seed=7) != first(10, seed=8)


def test_dealing_ends_when_every_solvable_hand_has_come_once():
    hands = (" ".join(hand) for hand in combinations_with_replacement("123456", 4))
    solvable = [hand + " = 24" for hand in hands if next(solve(Puzzle.parse(hand)), None)]
    assert sorted(map(str, deal(seed=1, numbers=range(1, 7)))) == solvable
    assert list(deal(numbers=[1])) == []


def test_the_difficulties_share_the_hands_out_in_order_whatever_the_seed():
    levels = [
        list(deal(seed=seed, difficulty=name, numbers="1..6"))
        for seed, name in enumerate(DIFFICULTIES)
    ]
    easy, medium, hard = ([difficulty(each) for each in level] for level in levels)
    assert max(easy) < min(medium) <= max(medium) < min(hard)
    assert sum(map(len, levels)) == len(list(deal(numbers="1..6")))


def test_a_lone_solvable_hand_counts_for_every_difficulty():
    for name in DIFFICULTIES:
        assert [str(each) for each in deal(difficulty=name, numbers=[6])] == ["6 6 6 6 = 24"]


def test_the_options_shape_the_puzzle():
    for puzzle in first(5, seed=2, cards=5, numbers=[2, 3, 50], target=range(10, 20), whole=True):
        assert len(puzzle.numbers) == 5
        assert {*puzzle.numbers} <= {2, 3, 50}
        assert 10 <= puzzle.target < 20
        assert puzzle.rules.whole


@pytest.mark.parametrize("large", range(5))
def test_countdown_has_as_many_large_tiles_as_asked_for(large):
    for puzzle in first(3, "countdown", seed=3, large=large):
        assert len(puzzle.numbers) == 6
        assert len({*puzzle.numbers} & {*LARGE_TILES}) == large


def test_a_draw_may_be_out_of_reach():
    assert any(not next(solve(each), None) for each in islice(draw("24", seed=1), 40))


def test_running_out_of_time_is_not_the_end_of_the_puzzles():
    with pytest.raises(TimeoutError):
        next(deal(difficulty="hard", timeout=0))


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"difficulty": "evil"}, "There is no difficulty “evil”. Choose from easy, medium and"),
        ({"cards": 0}, "A hand has from 1 to 12 cards."),
        ({"numbers": []}, "Write the numbers to deal from as a range"),
        ({"numbers": "small"}, "Write the numbers to deal from as a range"),
        ({"numbers": range(10**13)}, "A number can have at most 12 digits."),
        ({"large": 2}, "The option large is"),
        ({"game": "countdown", "large": 5}, "The option large is"),
    ],
)
def test_a_bad_option_is_refused_before_the_first_puzzle(options, said):
    with pytest.raises(PuzzleError, match=said):
        deal(**options)


@pytest.mark.parametrize("text", ["1..9", "1-9", "1 to 9", "１〜９", "9..1", " 1 … 9 "])
def test_ways_of_typing_the_numbers(text):
    assert read_numbers(text) == range(1, 10)
