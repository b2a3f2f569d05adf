"""Every value that + − × ÷ make within a window, found with NumPy and without listing the rest.

As in the sieve, signs are ignored, and of a step's result and operands any two give the third in
one of five ways. Walking down from the target, each sub-hand gets the *windows* that its value
must lie in. Walking up, it *offers* its exact values that lie in them. Up to four numbers offer
their whole table.

Why no value is lost. Floats only stand for intervals, and each is widened by more than its
rounding error. So if a step's result is in a window of its hand, its larger operand is in a window
of its own, and is offered by the same argument. The smaller operand is in a table. The three
intervals then meet, and the step is worked out exactly, under the puzzle's own rules. The one
exception is x × 0, which would put every x in a window: there, any one x stands for them all.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.search.backward import GaveUp, Search
from solver.search.pairs import ZERO, Pair
from solver.search.parts import Hand, Part, parents

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

_TABLED = 4
_BATCH = 20_000
_MOST_OFFERED = 100_000  # by all the larger hands together
_ERROR = 2.0**-50  # eight times that of one rounding
_TINY, _HUGE = 1e-300, 1e300


class Intervals(NamedTuple):
    """Of magnitudes. A `low` is never infinite and a `high` never 0, so no result is NaN."""

    low: Floats
    high: Floats

    @classmethod
    def around(cls, low: Floats, high: Floats) -> Intervals:
        return cls(np.clip(low * (1 - _ERROR) - _TINY, 0, _HUGE), high * (1 + _ERROR) + _TINY)

    @classmethod
    def union(cls, several: Sequence[Intervals]) -> Intervals:
        """Sorted, with those that overlap merged. For that, the two ends can be sorted apart."""
        low, high = (
            np.sort(np.concatenate(ends, axis=None)) for ends in zip(*several, strict=True)
        )
        apart = low[1:] > high[:-1]
        return cls(np.append(low[:1], low[1:][apart]), np.append(high[:-1][apart], high[-1:]))

    def combine(self, other: Intervals) -> Intervals:
        """a + b, |a − b|, a × b, a ÷ b and b ÷ a, indexed by [way, mine, other's]."""
        a, A, (b, B) = self.low[:, None], self.high[:, None], other
        with np.errstate(divide="ignore", over="ignore", under="ignore"):
            low = np.array([a + b, np.maximum(a - B, b - A), a * b, a / B, b / A])
            high = np.array([A + B, np.maximum(A - b, B - a), A * B, A / b, B / a])
            return Intervals.around(low, high)

    def overlaps(self, others: Intervals) -> Iterator[tuple[int, range]]:
        """Each of the others that meets these sorted ones: its flat index, and theirs."""
        low, high = others.low.ravel(), others.high.ravel()
        firsts = self.high.searchsorted(low)
        hits = (np.append(self.low, np.inf)[firsts] <= high).nonzero()[0]
        ends = self.low.searchsorted(high[hits], side="right")
        return zip(hits.tolist(), map(range, firsts[hits].tolist(), ends.tolist()), strict=True)


class Offer(NamedTuple):
    """Exact values in order of magnitude, and an interval for each."""

    values: list[Pair]
    intervals: Intervals

    @classmethod
    def of(cls, values: Collection[Pair]) -> Offer:
        listed = list(values)
        sizes = np.array([abs(top) / bottom for top, bottom in listed], np.float64)
        order = sizes.argsort()
        return cls([listed[at] for at in order.tolist()], Intervals.around(*[sizes[order]] * 2))


class Windows:
    """For a hand of up to nine numbers, so that the smaller side of each split has a table."""

    def __init__(self, search: Search, lowest: Fraction, highest: Fraction) -> None:
        self._search = search
        low, high = max(lowest, -highest, Fraction(0)), max(highest, -lowest)
        self._wanted = Intervals.around(np.array([float(low)]), np.array([float(high)]))
        self._windows: dict[Hand, Intervals] = {}
        self._offers: dict[Hand, Offer] = {}
        self._room = _MOST_OFFERED

    def values(self, hand: Hand) -> list[Pair]:
        """Values that a root makes, among them all those from `lowest` to `highest`.

        Raises GaveUp if the windows let through more values than there is memory for.
        """
        values, intervals = self._offer(hand)
        return [values[at] for at, _ in self._wanted.overlaps(intervals)]

    def _windows_of(self, hand: Hand) -> Intervals:
        if hand not in self._windows:
            is_root = hand == self._search.hand or self._search.rules.subset
            found = [self._wanted] if is_root else []
            for parent, taken in parents(hand, self._search.hand):
                self._search.check()
                windows, (values, (low, high)) = self._windows_of(parent), self._offer(taken)
                zeros = int(values[:1] == [ZERO])
                found.append(windows.combine(Intervals(low[zeros:], high[zeros:])))
                found += [windows] * zeros  # x ± 0. For x × 0, any one x will do.
            self._windows[hand] = Intervals.union(found)
        return self._windows[hand]

    def _offer(self, hand: Hand) -> Offer:
        if hand not in self._offers:
            if len(hand) <= _TABLED:
                self._offers[hand] = Offer.of(list(self._search.tables.values(Part(hand))))
            else:
                self._offers[hand] = Offer.of(self._in_windows(hand))
        return self._offers[hand]

    def _in_windows(self, hand: Hand) -> set[Pair]:
        kept: set[Pair] = set()
        results = self._last_steps(hand)
        while batch := set(islice(results, _BATCH)):
            values, intervals = Offer.of(batch)
            kept.update(values[at] for at, _ in self._windows_of(hand).overlaps(intervals))
            if len(kept) > self._room:
                raise GaveUp
        self._room -= len(kept)
        return kept

    def _last_steps(self, hand: Hand) -> Iterator[Pair]:
        allows = self._search.grammar.allows
        for (large, small), steps, *_ in self._search.tables.cuts(Part(hand)):
            self._search.check()
            larges, smalls = self._offer(large.hand), self._offer(small.hand)
            pairs = self._meetings(hand, larges, smalls)
            if smalls.values[:1] == [ZERO]:
                pairs = chain(pairs, zip([ZERO], self._search.tables.values(large), strict=False))
            for a, b in pairs:
                self._search.check()
                yield from (
                    value for step in steps if (value := step.apply(a, b)) and allows(value)
                )

    def _meetings(self, hand: Hand, a: Offer, b: Offer) -> Iterator[tuple[Pair, Pair]]:
        """The operands that may give a value in a window. The two smallest sets are combined."""
        windows = self._windows_of(hand)
        if len(a.values) < len(b.values):
            yield from (pair[::-1] for pair in self._meetings(hand, b, a))
        elif not b.values:
            return
        elif len(windows.low) < len(a.values):
            for at, found in a.intervals.overlaps(windows.combine(b.intervals)):
                yield from ((a.values[each], b.values[at % len(b.values)]) for each in found)
        else:
            for at, _ in windows.overlaps(b.intervals.combine(a.intervals)):
                row, column = divmod(at, len(a.values))
                yield a.values[column], b.values[row % len(b.values)]
