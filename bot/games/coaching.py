"""The coach, for a board as it stands and for a solved puzzle. These jobs run in a worker."""

from typing import NamedTuple

from bot.games import board
from solver import Expression, Puzzle
from solver.coach import Hints, explain, hints, ideas, is_comparable

LOOK_AROUND = 0.2  # seconds to look for a solution with another idea


class Review(NamedTuple):
    """What a player hears of their own solution."""

    idea: str
    has_another: bool  # whether a solution with another idea was found


def advise(puzzle: Puzzle, moves: str, seconds: float | None = None) -> Hints:
    if not moves:
        return hints(puzzle, seconds)
    if puzzle.rules.join:
        return hints(puzzle, seconds, signs=board.signs_placed(puzzle, moves))
    return hints(puzzle, seconds, steps=board.spread_after(puzzle, moves).steps)


def review(puzzle: Puzzle, solution: Expression) -> Review:
    idea = explain(puzzle, solution).idea
    every = ideas(puzzle, LOOK_AROUND) if is_comparable(puzzle) else frozenset()
    return Review(idea, bool(every - {idea}))
