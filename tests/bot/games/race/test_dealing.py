import pytest

from bot.games.dealing import Wish, task
from bot.games.race import rules
from bot.games.race.dealing import next_round
from bot.store.races import Race
from bot.workers import Workers
from solver import Puzzle, check, closest, explain


def dealt(wish, number=1, barred=(), seed=1):
    """The puzzle as it is read back from a row, and its best answer."""
    found = next_round(wish, barred, seed, number, 60)
    race = Race(1, 2, 3, 4, wish.game, 10, 60, 0, None, options=wish.code, puzzle=found.puzzle)
    puzzle = rules.puzzle_of(race)
    return puzzle, check(puzzle, found.best)


def test_no_hand_comes_twice_in_a_race():
    assert len({dealt(Wish(numbers="3..5"), number)[0] for number in range(1, 11)}) == 10


def test_a_barred_hand_is_never_dealt():
    usual, _ = dealt(Wish())
    assert dealt(Wish(), barred={task(usual)})[0] != usual


def test_no_round_comes_once_the_hands_or_the_time_have_run_out():
    assert next_round(Wish(numbers="6"), (), 1, 2, 60) is None
    assert next_round(Wish(cards=6, difficulty="hard"), (), 1, 1, 0) is None


def test_the_solution_is_the_one_that_a_person_would_find():
    for number in range(1, 11):
        found = next_round(Wish(), (), 1, number, 60)
        assert found.best == str(explain(Puzzle.parse(found.puzzle)).solution)


@pytest.mark.parametrize("large", range(5))
def test_tiles_are_drawn_as_on_the_show(large):
    puzzle, best = dealt(Wish("countdown", large=large), seed=large)
    assert len(puzzle.numbers) == 6
    assert len({tile for tile in puzzle.numbers if tile > 10}) == large
    assert 101 <= puzzle.target <= 999
    assert best.expression.value == closest(puzzle).value


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("24", {"numbers": "-9..-1", "target": 0, "cards": 3}),
        ("24", {"operators": "+ * sqrt ! neg", "whole": True}),
        ("countdown", {"operators": "+ -", "large": 4}),
        ("countdown", {"cards": 4, "target": 50}),
    ],
)
def test_with_options_the_target_can_be_made_under_the_rules_that_the_row_gives(game, options):
    wish = Wish.typed(game, **options)
    puzzle, best = dealt(wish)
    assert best.correct
    assert puzzle.options.get("operators") == wish.operators


async def test_dealing_brings_no_heavy_library_into_its_worker():
    with Workers(1, timeout=60) as workers:
        await workers.run(1, True, next_round, Wish(), (), 1, 1)
        loaded = await workers.chore(eval, "list(__import__('sys').modules)")
    assert not {"discord", "sqlalchemy"}.intersection(loaded)
