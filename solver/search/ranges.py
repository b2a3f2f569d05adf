"""Many targets at once: the easy ones first, in one search that keeps what it has learnt."""

import math
from collections.abc import Generator, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from solver.expression import Expression
from solver.operators import SUMS
from solver.search.backward import GaveUp
from solver.search.finder import Finder
from solver.search.parts import Part

Settled = tuple[int, Expression | None]

# Each round gives every open target so much patience, with or without the NumPy searches. Work is
# counted and not timed, so the order is the same on every run.
_ROUNDS = ((100, False), (1000, False), (10_000, True), (math.inf, True))
_GUIDED_ROUNDS = ((0, True), *_ROUNDS[2:])  # the guided search needs no patience
_LISTED_PER_TARGET = 100
_MOST_LISTED = 60_000
# With fewer numbers or open targets, or with Komachi's + and −, NumPy costs more than it saves.
_FEWEST_NUMBERS = 6
_FEWEST_TARGETS = 20
_SHARING_A_SIEVE = {6: 10_000, 7: 700, 8: 100}  # targets, by the size of the hand


def settled(finder: Finder, targets: list[int]) -> Iterator[Settled]:
    """The solutions as they are found, and the gaps when the work or the time is at an end."""
    gaps = []
    try:
        for target, solution in _settling(finder, targets):
            if solution:
                yield target, solution
            else:
                gaps.append((target, None))
    except TimeoutError:
        yield from gaps
        raise
    yield from gaps


def _settling(finder: Finder, targets: list[int]) -> Iterator[Settled]:
    search, roots = finder.search, list(finder.roots())
    for narrow, most in _passes(finder):
        if roots and len(targets) >= _FEWEST_TARGETS:
            before = len(targets)
            targets, roots = yield from _tabled(finder, targets, roots, narrow, most)
            if len(targets) == before and not search.rules.subset and finder.guide:
                break  # the targets are too large for tables, and the guide need not wait for more
    sharing = _SHARING_A_SIEVE.get(len(search.hand)) if finder.is_plain else None
    batch = 1  # at first, so that a solution need not wait for the others
    with suppress(GaveUp):  # then the targets are easy ones, which need no sieve
        while roots and sharing and len(targets) >= _FEWEST_TARGETS:
            yield from _sieved(finder, targets[:batch], roots)
            targets, batch = targets[batch:], sharing
    yield from _asked(finder, targets, roots)


def _passes(finder: Finder) -> list[tuple[int, int]]:
    """For each making of the forward tables, how narrow they are and the most values in one.

    The first is for a quick start. The rest are as wide as fits in a second or so.
    """
    size, rules = len(finder.search.hand), finder.puzzle.rules
    if size < _FEWEST_NUMBERS or (rules.ordered and {*rules.operators} <= {*SUMS}):
        return []
    if rules.ordered or rules.subset or size <= 8:
        return [(1, 15_000), (0, 60_000 if rules.ordered else 30_000)]
    return [(1, 15_000), (2, 30_000), (5, 30_000)] if size == 9 else [(1, 15_000), (2, 15_000)]


def _tabled(
    finder: Finder, targets: list[int], roots: list[Part], narrow: int, most: int
) -> Generator[Settled, None, tuple[list[int], list[Part]]]:
    """Solutions from forward tables. Returns the open targets, and the roots that may make them."""
    from solver.search.forward import Forward  # NumPy takes longer to import than most searches

    forward, waiting = Forward(finder.search, targets, narrow, most), set(targets)
    unsure: list[Part] = []
    for place, root in enumerate(roots):
        # If a simpler root's table is partial, a solution from this one may not be a simplest.
        if not waiting or root.unary or (unsure and unsure[0].bulk < root.bulk):
            unsure += roots[place:]
            break
        for target, column in forward.made(root).items():
            if target in waiting:
                finder.search.check()
                waiting.remove(target)
                yield target, finder.tidied(forward.expression(column))
        if root in forward.partial:
            unsure.append(root)
    return [each for each in targets if each in waiting], unsure


def _sieved(finder: Finder, targets: list[int], roots: list[Part]) -> Iterator[Settled]:
    """One sieve for all the targets, and the exact search for those that it lets through."""
    search = finder.search
    sieve = search.new_sieve(search.hand, [(target, 1) for target in targets], search.rules.subset)
    hopeful: list[list[Part]] = [[] for _ in targets]
    for root in roots:
        for place in sieve.hopes(root.hand) if sieve else range(len(targets)):
            hopeful[place].append(root)
    for target, its_roots in zip(targets, hopeful, strict=True):
        yield target, next(finder.solutions(Fraction(target), its_roots, sieve), None)


def _asked(finder: Finder, targets: list[int], roots: list[Part]) -> Iterator[Settled]:
    """The exact search for each target, in rounds of growing patience."""
    search = finder.search
    makers, unlisted = _listed(finder, targets, roots)
    for patience, search.sieves in _GUIDED_ROUNDS if finder.guide else _ROUNDS:
        still_open = []
        for target in targets:
            search.check()
            search.patience = patience
            roots = [makers[target]] if target in makers else unlisted
            try:
                yield target, next(finder.solutions(Fraction(target), roots), None)
            except GaveUp:
                still_open.append(target)
        targets = still_open


def _listed(
    finder: Finder, targets: list[int], roots: list[Part]
) -> tuple[dict[int, Part], list[Part]]:
    """List the values of the first roots, while that is cheaper than asking them for each target.

    Gives the first root that makes each target, and the roots that are left to ask.
    """
    wanted = {(target, 1) for target in targets}
    makers: dict[int, Part] = {}
    allowance = min(_LISTED_PER_TARGET * len(wanted), _MOST_LISTED)
    for place, part in enumerate(roots):
        values = list(islice(finder.search.tables.values(part), allowance))
        allowance -= len(values)
        if not allowance:
            return makers, roots[place:]
        for target, _ in wanted.intersection(values):
            makers.setdefault(target, part)
        if len(makers) == len(wanted):
            break
    return makers, []
