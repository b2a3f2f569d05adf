"""What runs inside a worker process. It imports only the solver, so workers start quickly."""

import math
import os
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations_with_replacement, islice
from typing import Literal, TypeAlias

from solver import Puzzle, PuzzleError, closest, difficulty, solve
from solver.expression import Expression
from solver.hints import hints
from solver.phrases import Phrase
from solver.sameness import fingerprint

PAGE_SIZE = 5
MEMORY_CAP = 2 * 1024**3
NEAREST_UP_TO = 5  # numbers; past that, finding the nearest value costs more than the proof did

Cards: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Page:
    """One page of a puzzle's solutions, and what is known about the rest."""

    solutions: tuple[Expression, ...]
    status: Literal["complete", "more", "timeout", "memory"]
    nearest: Expression | None = None


@dataclass(frozen=True)
class Hand:
    """Everything that a game needs to know about a solvable hand."""

    cards: Cards
    puzzle: Puzzle
    solutions: dict[str, str]  # by fingerprint, simplest first
    hints: tuple[Phrase, ...]


def prepare() -> None:
    """Cap this process's memory. Only Linux enforces such a limit."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each idle NumPy thread would eat into the cap
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the host's own limit is lower already
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def search(puzzle: Puzzle, page: int, seconds: float) -> Page:
    """The solutions on `page`, counted from 0. One more is sought, to know if there are more."""
    deadline = time.monotonic() + seconds
    start = page * PAGE_SIZE
    found: list[Expression] = []
    try:
        for solution in islice(solve(puzzle, timeout=seconds), start, start + PAGE_SIZE + 1):
            found.append(solution)
    except TimeoutError:
        return Page(tuple(found), "timeout")
    except MemoryError:
        return Page(tuple(found), "memory")
    if found or page:
        return Page(tuple(found[:PAGE_SIZE]), "more" if found[PAGE_SIZE:] else "complete")
    if puzzle.rules.nearest or len(puzzle.numbers) <= NEAREST_UP_TO:
        with suppress(TimeoutError, MemoryError, PuzzleError):
            return Page((), "complete", closest(puzzle, timeout=deadline - time.monotonic()))
    return Page((), "complete")


def study(cards: Cards) -> Hand:
    puzzle = _puzzle(cards)
    solutions = {fingerprint(solution, puzzle): str(solution) for solution in solve(puzzle)}
    return Hand(cards, puzzle, solutions, tuple(hints(puzzle).ladder))


def rank() -> list[Cards]:
    """Every solvable hand of four cards, easiest first."""
    hands = combinations_with_replacement(range(1, 14), 4)
    rated = sorted((difficulty(_puzzle(cards)), cards) for cards in hands)
    return [cards for rating, cards in rated if math.isfinite(rating)]


def _puzzle(cards: Cards) -> Puzzle:
    return Puzzle.parse(" ".join(map(str, cards)))
