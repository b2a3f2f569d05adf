from itertools import combinations_with_replacement, islice
from random import Random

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
        ({"numbers": []}, "Write the numbers to deal from"),
        ({"numbers": "small"}, "Write the numbers to deal from"),
        ({"numbers": range(10**13)}, "A number can have at most 12 digits."),
        ({"numbers": "1,000"}, "Write the numbers to deal from"),
        ({"numbers": "2, 1/2"}, "Write the numbers to deal from"),
        ({"numbers": "1..999999999, 5"}, "Write the numbers to deal from"),
        ({"operators": "+ %"}, "There is no operator “%”"),
        ({"colour": "red"}, "There is no option “colour”"),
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


@pytest.mark.parametrize(
    "text",
    ["2,5,10", "10 5 2 2", "２、５、１０", "[2, 5, 10]", "2, 5 and 10.", "2;5;10,", "2和5，10"],
)
def test_ways_of_typing_a_list(text):
    assert read_numbers(text) == (2, 5, 10)


@pytest.mark.parametrize("text", ["1..3, 13", "1 to 3, K", "1-3 13", "A 2 3 k"])
def test_a_list_may_hold_ranges_and_court_cards(text):
    assert read_numbers(text) == (1, 2, 3, 13)


def test_every_option_of_a_puzzle_is_an_option_of_a_deal():
    assert [*map(str, deal(operators="+ -", cards=3, numbers=[2, 5, 10], target=13))] == [
        "2 5 10 = 13"
    ]
    rules = {"operators": "+ * square", "unary": "1", "subset": True, "ordered": True}
    for puzzle in first(3, seed=1, **rules):
        assert puzzle == Puzzle.parse(str(puzzle), **rules)
        assert "²" in str(next(solve(puzzle)))


@pytest.mark.parametrize(
    "options",
    [
        {"operators": "+", "numbers": "1..3"},
        {"operators": "+ *", "numbers": "7..999"},
        {"operators": "+ - *", "numbers": range(2, 10**6, 2), "target": 25, "cards": 9},
        {"operators": "+ -", "numbers": range(1, 99, 2), "cards": 5, "difficulty": "easy"},
        {"operators": "+ -", "numbers": "5,10,25", "target": "21..24"},
        {"operators": "+ - *", "target": "1/2"},
        {"operators": "* /", "target": 34, "cards": 7},
        {"game": "countdown", "operators": "+ -", "large": 0},
        {"game": "countdown", "target": -5},
        {"game": "countdown", "operators": "- /"},
        {"target": "1000000..999999999999", "cards": 5},
    ],
)
def test_options_that_plainly_allow_no_puzzle_need_no_search(options):
    assert list(deal(**options, timeout=0)) == []


def test_no_solvable_puzzle_is_ever_ruled_out():
    chance = Random(1)
    for _ in range(1500):
        scale = chance.choice([1, 1, 2, 3])
        options = {
            "operators": [*chance.sample("+-*/", chance.randint(1, 3)), *["neg"][: scale // 3]],
            "cards": chance.randint(1, 3),
            "numbers": [scale * each for each in chance.sample(range(-1, 6), 2)],
            "target": chance.choice([chance.randint(-6, 30), chance.randint(0, 6), "1/2", "3..4"]),
            **{name: chance.random() < 0.3 for name in ("subset", "whole")},
        }
        try:
            list(deal(**options, timeout=0))
        except TimeoutError:
            continue
        assert not any(next(solve(each), None) for each in draw("24", **options)), options


def test_a_hard_countdown_and_three_cards_are_dealt():
    [tiles], [cards] = (
        first(1, seed=1, difficulty="hard", **options)
        for options in ({"game": "countdown", "large": 2}, {"cards": 3})
    )
    assert (len(tiles.numbers), len(cards.numbers)) == (6, 3)
    assert difficulty(tiles) > difficulty(*first(1, "countdown", seed=1, difficulty="easy"))


@pytest.mark.parametrize(
    ("options", "released"),
    [
        ({}, ["8 8 8 13 = 24", "1 2 7 8 = 24"]),
        ({"cards": 3, "numbers": "1..99", "target": "10..100"}, ["8 55 62 = 56", "53 63 65 = 55"]),
        ({"difficulty": "hard", "whole": True}, ["5 8 12 12 = 24", "8 8 9 13 = 24"]),
        ({"game": "countdown"}, ["25 2 5 8 8 9 = 768", "25 50 1 7 7 8 = 723"]),
        ({"game": "countdown", "large": 3}, ["25 50 100 8 8 10 = 768", "25 50 100 1 7 7 = 723"]),
        ({"game": "komachi"}, ["1 2 3 4 5 6 7 8 9 = 125", "1 2 3 4 5 6 7 8 9 = 6"]),
        ({"game": "fours"}, ["4 4 4 4 = 58", "4 4 4 4 = 4"]),
        ({"game": "year"}, ["1 9 3 5 = 98", "2 0 1 4 = 63"]),
    ],
)
def test_a_seed_deals_what_it_dealt_in_the_release(options, released):
    assert [*map(str, first(2, seed=1, **options))] == released
