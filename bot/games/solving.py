"""The searches of /solve, which run in a worker."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Literal, TypeAlias

from solver import Expression, Puzzle, solve
from solver.coach import Explanation, explain, is_comparable
from solver.front_end import Miss, fingerprint, nearest, survey, ungrouped

PAGE_SIZE = 5
ROWS = 12  # on a page of a range
FOR_SOLVING = 0.85  # of the time, if no solution has turned up; the rest finds the closest value

Status: TypeAlias = Literal["complete", "more", "timeout", "memory"]


@dataclass(frozen=True)
class Page:
    """One page of a puzzle's solutions, and what is known about the rest."""

    solutions: tuple[Expression, ...]
    status: Status
    miss: Miss | None = None
    explanation: Explanation | None = None  # of the very first


@dataclass(frozen=True)
class Listing:
    """What came of a range of targets."""

    rows: list[tuple[int, str]]  # each target that was made, with its solution
    impossible: tuple[int, ...]
    unsettled: tuple[int, ...]
    first_gap: int | None
    solutions: tuple[Expression, ...] = ()  # of the rows, if they fit one page


def search(puzzle: Puzzle, page: int, for_people: bool, seconds: float) -> Page:
    """The solutions on `page`, counted from 0, or failing any, the closest value.

    A reply of an older release goes on in the library's order, which is not `for_people`.
    """
    deadline = time.monotonic() + seconds
    share = seconds * FOR_SOLVING
    solutions = _for_people(puzzle, share) if for_people else solve(puzzle, timeout=share)
    found = take(solutions, page * PAGE_SIZE, PAGE_SIZE)
    miss = None if found.solutions or page else nearest(puzzle, deadline - time.monotonic())
    if miss and miss.expression.value == puzzle.target:
        found, miss = replace(found, solutions=(miss.expression,)), None
    leads = found.solutions and not page
    return replace(
        found, miss=miss, explanation=explain(puzzle, found.solutions[0]) if leads else None
    )


def tabulate(puzzle: Puzzle, targets: range, seconds: float) -> Listing:
    found = survey(puzzle, targets, seconds * FOR_SOLVING)
    rows = [(target, str(solution)) for target, solution in found.reached.items()]
    few = () if rows[ROWS:] else tuple(found.reached.values())
    return Listing(rows, found.impossible, found.unsettled, found.first_gap, few)


def take(solutions: Iterator[Expression], start: int, count: int) -> Page:
    """One more is sought than fits, to know if there are more."""
    found: list[Expression] = []
    try:
        for solution in islice(solutions, start, start + count + 1):
            found.append(solution)
    except TimeoutError:
        return Page(tuple(found), "timeout")
    except MemoryError:
        return Page(tuple(found), "memory")
    return Page(tuple(found[:count]), "more" if found[count:] else "complete")


def _for_people(puzzle: Puzzle, seconds: float) -> Iterator[Expression]:
    """Every solution once: first the one that a person would find, and last mere regroupings."""
    deadline, solutions = time.monotonic() + seconds, solve(puzzle, timeout=seconds)
    if (first := next(solutions, None)) is None:
        return
    try:
        left = deadline - time.monotonic()
        lead = explain(puzzle, timeout=left).solution if is_comparable(puzzle) else first
    except TimeoutError:
        yield first
        raise
    yield lead
    shown, put_off = {ungrouped(lead)}, []
    for solution in chain([first], solutions):
        if (key := ungrouped(solution)) not in shown:
            shown.add(key)
            yield solution
        elif fingerprint(solution, puzzle) != fingerprint(lead, puzzle):
            put_off.append(solution)
    yield from put_off
