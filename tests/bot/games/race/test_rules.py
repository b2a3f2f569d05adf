import pytest

from bot.games.race import rules
from bot.store.races import Entry, Race

RACE = Race(1, 2, 3, 4, "countdown", 5, 90, 1, due_at=None, number=2)


@pytest.mark.parametrize(
    ("distance", "points"), [(0, 10), (1, 7), (5, 7), (6, 5), (10, 5), (11, None)]
)
def test_countdown_scores_up_to_and_at_each_distance(distance, points):
    assert rules.scores(RACE, [Entry(2, 3, 1, 7, 1, distance=distance)], 1).get(7) == points
