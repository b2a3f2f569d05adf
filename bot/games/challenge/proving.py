"""Proves a member's puzzle solvable, and lists its solutions. This runs in a worker."""

import time
from dataclasses import dataclass

from bot.games import solving
from solver import Puzzle, solve
from solver.front_end import Miss, fingerprint, nearest

MOST_SOLUTIONS = 50  # that are counted


@dataclass(frozen=True)
class Proof:
    solutions: dict[str, str]  # by fingerprint, simplest first
    status: solving.Status  # of the search
    miss: Miss | None  # if there are none


def prove(puzzle: Puzzle, seconds: float) -> Proof:
    deadline = time.monotonic() + seconds
    found = solving.take(solve(puzzle, timeout=seconds * solving.FOR_SOLVING), 0, MOST_SOLUTIONS)
    solutions = {fingerprint(each, puzzle): str(each) for each in found.solutions}
    miss = None if solutions else nearest(puzzle, deadline - time.monotonic())
    return Proof(solutions, found.status, miss)
