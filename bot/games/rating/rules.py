"""Which hand a rating is dealt, and how a hand moves it. `deal` runs in a worker.

A hand's par is the rating of a player who solves it unaided half of the time.
"""

from bisect import bisect
from collections.abc import Collection
from functools import cache
from random import Random
from typing import NamedTuple

from bot.games.dealing import Task, idea_of
from bot.games.hands import Cards, puzzle_of, ranking
from solver import difficulty

START, LOWEST = 1200, 100
REMEMBERED = 100  # of a player's hands: these are stored, and not dealt again
LEAD = 191  # of a rating over the par of its hand, which makes the chance three in four
NEIGHBOURS = 8  # hands on either side of that par, among which one is drawn

# Fitted by benchmarks/rating.py, so that the players of 4nums.com would be rated 1500.
PAR_AT_ZERO, PAR_PER_DIFFICULTY = 960, 92

WORTH = (1.0, 0.45, 0.3, 0.15)  # of a win, by the hints taken
QUICK, SLOW = 30, 180  # seconds, between which slowness grows from nothing to its most
MOST_FOR_SLOWNESS = 0.12


class Picked(NamedTuple):
    cards: Cards
    par: int
    idea: str


@cache
def par(cards: Cards) -> int:
    return round(PAR_AT_ZERO + PAR_PER_DIFFICULTY * difficulty(puzzle_of(cards)))


def chance(rating: float, par: float) -> float:
    """Of an unaided solve, by Elo's formula."""
    return 1 / (1 + 10 ** ((par - rating) / 400))


def pick(rating: int, barred: Collection[Task], seed: int) -> Cards:
    free = [cards for cards in ranking() if (cards, 24) not in barred]
    place = bisect(free, rating - LEAD, key=par)
    return Random(seed).choice(free[max(place - NEIGHBOURS, 0) : place + NEIGHBOURS])


def deal(rating: int, barred: Collection[Task], seed: int) -> Picked:
    cards = pick(rating, barred, seed)
    return Picked(cards, par(cards), idea_of(puzzle_of(cards)))


def worth(hints: int, seconds: float | None) -> float:
    """Of a solve, where a loss is 0. An untimed one has no `seconds`."""
    slowness = min(max((seconds or 0) - QUICK, 0) / (SLOW - QUICK), 1)
    return WORTH[hints] * (1 - MOST_FOR_SLOWNESS * slowness)


def moved(rating: int, played: int, par: int, worth: float) -> int:
    """The rating after a hand. The more were `played` before it, the smaller the step."""
    change = round(max(1200 / (played + 6), 24) * (worth - chance(rating, par)))
    if worth > WORTH[1]:  # an unaided solve always gains, however slow it was
        change = max(change, 1)
    return max(rating + change, LOWEST)
