"""Chooses each day's three hands. This runs in a worker."""

import random
from collections.abc import Collection, Sequence

from bot.games.hands import Cards, ranking

BANDS = ((0, 30), (60, 80), (87, 100))  # easy, medium and hard, in percent of the ranking
REST = 120  # days before a hand may return

# The help, the answer form or the README gives these away.
NEVER_DEALT = frozenset({(3, 3, 8, 8), (1, 3, 4, 10), (1, 2, 3, 4), (1, 5, 5, 5)})


def band(level: int) -> Sequence[Cards]:
    low, high = BANDS[level]
    count = len(ranking())
    return ranking()[count * low // 100 : count * high // 100]


def deal(day: int, resting: Collection[Cards]) -> list[Cards]:
    chance = random.Random(day)
    barred = NEVER_DEALT.union(resting)
    return [
        chance.choice([cards for cards in band(level) if cards not in barred])
        for level in range(len(BANDS))
    ]
