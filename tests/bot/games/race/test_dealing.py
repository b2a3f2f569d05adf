from dataclasses import replace

import pytest

from bot.games.dealing import task
from bot.games.race.dealing import next_round
from bot.store.races import Race
from solver import Puzzle, check

RACE = Race(1, 2, 3, 4, "24", 10, 60, 1, due_at=None)


def test_no_hand_comes_twice_in_a_race():
    rounds = (replace(RACE, numbers="3..5", number=number) for number in range(10))
    assert len({next_round(race, (), 1).puzzle for race in rounds}) == 10


def test_a_reserved_hand_is_never_dealt():
    usual = next_round(RACE, (), 1).puzzle
    reserved = {task(Puzzle.parse(usual))}
    assert next_round(RACE, reserved, 1).puzzle != usual


@pytest.mark.parametrize("large", range(5))
def test_tiles_are_drawn_as_on_the_show(large):
    dealt = next_round(replace(RACE, game="countdown", large=large), (), large)
    puzzle = Puzzle.parse(dealt.puzzle, "countdown")
    assert len(puzzle.numbers) == 6
    assert len({tile for tile in puzzle.numbers if tile > 10}) == large
    assert 101 <= puzzle.target <= 999
    assert check(puzzle, dealt.best).expression
