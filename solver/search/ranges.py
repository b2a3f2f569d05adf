"""Many targets at once: the easy ones first, in one search that keeps what it has learnt."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from solver.expression import Expression
from solver.search.backward import GaveUp
from solver.search.finder import Finder
from solver.search.parts import Part

# Each round gives every open target so much patience, with or without the NumPy searches. Work is
# counted and not timed, so the order is the same on every run.
_ROUNDS = ((100, False), (1000, False), (10_000, True), (math.inf, True))
_GUIDED_ROUNDS = ((0, True), *_ROUNDS[2:])  # the guided search needs no patience
_LISTED_PER_TARGET = 100
_MOST_LISTED = 60_000


def settled(finder: Finder, targets: list[int]) -> Iterator[tuple[int, Expression | None]]:
    gaps = []
    try:
        for target, solution in _outcomes(finder, targets):
            if solution:
                yield target, solution
            else:
                gaps.append((target, None))
    except TimeoutError:
        yield from gaps
        raise
    yield from gaps


def _outcomes(finder: Finder, targets: list[int]) -> Iterator[tuple[int, Expression | None]]:
    search = finder.search
    makers, unlisted = _listed(finder, targets)
    for patience, search.sieves in _GUIDED_ROUNDS if finder.guide else _ROUNDS:
        still_open = []
        for target in targets:
            search.patience = patience
            roots = [makers[target]] if target in makers else unlisted
            try:
                yield target, next(finder.solutions(Fraction(target), roots), None)
            except GaveUp:
                still_open.append(target)
        targets = still_open


def _listed(finder: Finder, targets: list[int]) -> tuple[dict[int, Part], list[Part]]:
    """List the values of the first roots, while that is cheaper than asking them for each target.

    Gives the first root that makes each target, and the roots that are left to ask.
    """
    wanted = {(target, 1) for target in targets}
    makers: dict[int, Part] = {}
    allowance = min(_LISTED_PER_TARGET * len(wanted), _MOST_LISTED)
    roots = finder.roots()
    for part in roots:
        values = list(islice(finder.search.tables.values(part), allowance))
        for target, _ in wanted.intersection(values):
            makers.setdefault(target, part)
        if not (allowance := allowance - len(values)) or len(makers) == len(wanted):
            return makers, [part, *roots]
    return makers, []
