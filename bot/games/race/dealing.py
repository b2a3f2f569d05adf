"""Deals a race's rounds. This runs in a worker, so it imports nothing of the store."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from bot.games.dealing import Task, Wish, deal
from solver import closest, explain, solve
from solver.dealing import draw


class NextRound(NamedTuple):
    puzzle: str
    best: str  # the way that a person would find to the target, or to the closest value


def as_on_the_show(wish: Wish) -> bool:
    """Whether the target may be out of reach. Other options could put it hopelessly far."""
    return wish == Wish("countdown", large=wish.large)


def next_round(
    wish: Wish, barred: Collection[Task], seed: int, number: int, seconds: float
) -> NextRound | None:
    """None if no hand is left, or none came in time. One seed deals no hand twice."""
    deadline = monotonic() + seconds
    if as_on_the_show(wish):
        puzzle = next(draw(wish.game, seed=seed + number, large=wish.large))
    elif len(puzzles := deal(wish, barred, seed, number, seconds).puzzles) == number:
        puzzle = puzzles[-1]
    else:
        return None
    best = next(solve(puzzle), None) or closest(puzzle)
    with suppress(TimeoutError):
        best = explain(replace(puzzle, target=best.value), timeout=deadline - monotonic()).solution
    return NextRound(str(puzzle), str(best))
