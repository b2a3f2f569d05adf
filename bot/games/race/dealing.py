"""Deals a race's rounds. This runs in a worker process."""

from collections.abc import Collection
from typing import NamedTuple

from bot.games.dealing import Task, Wish, deal
from bot.games.race import rules
from bot.store.races import Race
from solver import closest, solve
from solver.dealing import draw

BETWEEN_STEPS = ", "


class Dealt(NamedTuple):
    puzzle: str
    best: str  # a solution, or the steps to the closest value


def next_round(race: Race, reserved: Collection[Task], secret: int) -> Dealt | None:
    """None if the race's numbers make too few hands. One `secret` deals no hand twice in a race."""
    seed, number = secret + race.race_id, race.number + 1
    if rules.is_sealed(race):  # as on the show, the target may be out of reach
        puzzle = next(draw(race.game, seed=seed + number, large=race.large))
        return Dealt(str(puzzle), BETWEEN_STEPS.join(closest(puzzle).steps()))
    hands = deal(wish_of(race), reserved, seed, number, None).puzzles
    return Dealt(str(hands[-1]), str(next(solve(hands[-1])))) if len(hands) == number else None


def wish_of(race: Race) -> Wish:
    return Wish(race.game, numbers=race.numbers)
