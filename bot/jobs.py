"""What runs inside a worker process. It imports no Discord or SQL, so workers start quickly."""

import math
import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement, islice
from typing import Literal, TypeAlias

from bot.games.spoilers import InPlay, given_away
from solver import Puzzle, difficulty, solve
from solver.expression import Expression
from solver.misses import Miss, nearest
from solver.ranges import survey

PAGE_SIZE = 5
MEMORY_CAP = 2 * 1024**3
FOR_SOLVING = 0.85  # of the time, if no solution has turned up; the rest finds the closest value

Cards: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Page:
    """One page of a puzzle's solutions, and what is known about the rest."""

    solutions: tuple[Expression, ...]
    status: Literal["complete", "more", "timeout", "memory"]
    miss: Miss | None = None
    spoils: InPlay | None = None


@dataclass(frozen=True)
class Table:
    """What came of a range of targets."""

    rows: list[tuple[int, str]]  # each target that was made, with its solution
    impossible: tuple[int, ...]
    unsettled: tuple[int, ...]
    first_gap: int | None
    spoils: InPlay | None


def prepare() -> None:
    """Cap this process's memory. Only Linux enforces such a limit."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each idle NumPy thread would eat into the cap
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the host's own limit is lower already
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def search(puzzle: Puzzle, page: int, playing: Sequence[InPlay], seconds: float) -> Page:
    """The solutions on `page`, counted from 0, or failing any, the closest value."""
    deadline = time.monotonic() + seconds
    found = list_solutions(puzzle, page * PAGE_SIZE, PAGE_SIZE, seconds * FOR_SOLVING)
    miss = None if found.solutions or page else nearest(puzzle, deadline - time.monotonic())
    if miss and miss.expression.value == puzzle.target:
        found, miss = replace(found, solutions=(miss.expression,)), None
    shown = [miss.expression] if miss else found.solutions
    return replace(found, miss=miss, spoils=given_away(playing, shown))


def tabulate(puzzle: Puzzle, targets: range, playing: Sequence[InPlay], seconds: float) -> Table:
    found = survey(puzzle, targets, seconds * FOR_SOLVING)
    rows = [(target, str(solution)) for target, solution in found.reached.items()]
    spoils = given_away(playing, list(found.reached.values()))
    return Table(rows, found.impossible, found.unsettled, found.first_gap, spoils)


def list_solutions(puzzle: Puzzle, start: int, count: int, seconds: float) -> Page:
    """One more is sought than fits, to know if there are more."""
    found: list[Expression] = []
    try:
        for solution in islice(solve(puzzle, timeout=seconds), start, start + count + 1):
            found.append(solution)
    except TimeoutError:
        return Page(tuple(found), "timeout")
    except MemoryError:
        return Page(tuple(found), "memory")
    return Page(tuple(found[:count]), "more" if found[count:] else "complete")


def rank() -> list[Cards]:
    """Every solvable hand of four cards, easiest first."""
    hands = combinations_with_replacement(range(1, 14), 4)
    rated = sorted((difficulty(_puzzle(cards)), cards) for cards in hands)
    return [cards for rating, cards in rated if math.isfinite(rating)]


def _puzzle(cards: Cards) -> Puzzle:
    return Puzzle.parse(" ".join(map(str, cards)))
