"""Forward tables in NumPy: the whole values that each part makes, and one way to make each.

Values stay below 2³¹, so no step overflows and all is exact. A table shows what can be made. It
also shows what cannot, unless it is *partial*: it left out a fraction, a large value or a cut, or
was made from a table that did.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby, islice
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from solver.expression import Expression
from solver.limits import MAX_NUMBERS
from solver.operators import ADD, DIVIDE, MULTIPLY, NEGATE, POWER, SUBTRACT, Operator
from solver.search.backward import Search
from solver.search.pairs import Step
from solver.search.parts import Cut, Part

Array = NDArray[np.int64]
# A column for each value: the value, its index in `_heads`, and the columns of its operands.
Columns = NDArray[np.int32]

_ROOM = 2_000_000  # columns in all, which is 32 MB
_LOST = 1 << 31  # a step gives this, or more, for a value that no table can hold
_BATCH = 10_000  # pairs of operands between two looks at the clock
_MOST_JOINED = 120  # numbers of one part: every order of five digits
# For each exponent, a base up to which the power cannot overflow. From 63 on, that is 1.
_BASES = np.array([_LOST, *(1 << 62 // exponent for exponent in range(1, 64))])


def _quotient(a: Array, b: Array) -> Array:
    """A fraction is lost below 0, so that it is no loss where steps must be whole and positive."""
    quotient, rest = np.divmod(a, b + (b == 0))
    return np.where((rest == 0) & (b != 0), quotient, -_LOST)


def _power(a: Array, b: Array) -> Array:
    fits = (abs(a) <= _BASES.take(b, mode="clip")) & (b >= (a == 0))
    return np.where(fits, a ** (b * fits), _LOST)


_IN_BULK: dict[Operator, Callable[[Array, Array], Array]] = {
    ADD: np.add,
    SUBTRACT: np.subtract,
    MULTIPLY: np.multiply,
    DIVIDE: _quotient,
    POWER: _power,
    NEGATE: lambda a, _: -a,
}


class Forward:
    """For parts with no unary operator. A table keeps its `most` values nearest 0.

    Unless `narrow` is 0, a last step only takes in one number, of so many at each end of the hand.
    """

    def __init__(self, search: Search, targets: Iterable[int], narrow: int, most: int) -> None:
        self.partial: set[Part] = set()
        self._search, self._narrow, self._most = search, narrow, most
        self._wanted = np.array([min(abs(each), _LOST) for each in targets])
        self._heads: list[Operator | Expression] = [*_IN_BULK]
        self._store: Columns = np.empty((4, _ROOM), np.int32)
        self._used = 0
        self._tables: dict[Part, range] = {}

    def made(self, root: Part) -> dict[int, int]:
        """The column of each value that is a target, or a target's negative."""
        table = self._table(root)
        values = self._store[0, table.start : table.stop]
        places = np.isin(abs(values), self._wanted).nonzero()[0]
        return dict(zip(values[places].tolist(), (places + table.start).tolist(), strict=True))

    def expression(self, column: int) -> Expression:
        value, index, *operands = self._store[:, column].tolist()
        if isinstance(head := self._heads[index], Expression):
            return head
        return Expression(Fraction(value), head, (*map(self.expression, operands[: head.arity]),))

    def _table(self, part: Part) -> range:
        if part not in self._tables:
            found = [self._numbers(part)]
            for columns in self._last_steps(part):
                found.append(columns)
                if sum(each.shape[1] for each in found) > 3 * self._most:
                    found = [self._smallest(part, found)]
            kept, start = self._smallest(part, found), self._used
            self._used += kept.shape[1]
            self._store[:, start : self._used] = kept
            self._tables[part] = range(start, self._used)
        return self._tables[part]

    def _smallest(self, part: Part, found: list[Columns]) -> Columns:
        """The first way to make each value, for as many as there is room."""
        columns = np.concatenate(found, axis=1)
        values = columns[0].astype(np.int64)
        ranks = np.sort(abs(values) << 32 | (values < 0) << 31 | np.arange(len(values)))
        firsts = ranks[np.diff(ranks >> 31, prepend=-1) > 0] & _LOST - 1
        if len(firsts) > (room := min(self._most, _ROOM - self._used)):
            self.partial.add(part)
        kept: Columns = columns.take(firsts[:room], axis=1)
        return kept

    def _numbers(self, part: Part) -> Columns:
        grammar, columns = self._search.grammar, []
        for count, (top, bottom) in enumerate(islice(grammar.numbers(part), _MOST_JOINED + 1)):
            if count == _MOST_JOINED or bottom > 1 or abs(top) >= _LOST:
                self.partial.add(part)
                continue
            digits = next(grammar.spellings(part, (top, 1)))
            columns.append((top, len(self._heads), 0, 0))
            self._heads.append(Expression(Fraction(top), digits=digits))
        return np.array(columns, np.int32).reshape(-1, 4).T

    def _last_steps(self, part: Part) -> Iterator[Columns]:
        if self._narrow and len(part.hand) > 2:
            self.partial.add(part)
        cuts = self._search.grammar.cuts(part, smaller=1 if self._narrow else MAX_NUMBERS)
        for steps, alike in groupby(cuts, key=lambda cut: cut.steps):
            if (usable := [step for step in steps if step.operator in _IN_BULK]) != [*steps]:
                self.partial.add(part)
            chosen = list(alike)
            if self._narrow:
                del chosen[self._narrow : -self._narrow]
            for pairs in self._pairs(part, chosen) if usable else ():
                yield self._results(part, usable, pairs)

    def _pairs(self, part: Part, cuts: Sequence[Cut]) -> Iterator[Array]:
        """In batches, the columns of two operands: for each cut, up to `most` pairs."""
        grids = []
        for cut in cuts:
            left, right = [*map(self._table, cut.parts), range(1)][:2]
            width = min(len(right), max(isqrt(self._most), self._most // (len(left) or 1)))
            count = width and width * min(len(left), self._most // width)
            if count < len(left) * len(right) or not self.partial.isdisjoint(cut.parts):
                self.partial.add(part)
            grids.append((left.start, right.start, width, count))
        lefts, rights, widths, counts = np.array(grids).T
        ends = counts.cumsum()
        for start in range(0, ends[-1], _BATCH):
            self._search.check()
            places = np.arange(start, min(start + _BATCH, ends[-1]))
            grid = ends.searchsorted(places, side="right")
            down, across = np.divmod(places - (ends - counts)[grid], widths[grid])
            yield np.array([lefts[grid] + down, rights[grid] + across])

    def _results(self, part: Part, steps: Sequence[Step], pairs: Array) -> Columns:
        grammar, operands = self._search.grammar, self._store[0].take(pairs).astype(np.int64)
        heads, swaps = np.array([(self._heads.index(s.operator), s.swapped) for s in steps]).T
        results = [_IN_BULK[s.operator](*operands[:: -1 if s.swapped else 1]) for s in steps]
        values = np.stack(results, axis=1).ravel()
        kept = abs(values) < _LOST
        if (values >= _LOST if grammar.rules.whole else ~kept).any():
            self.partial.add(part)
        kept &= values >= max(grammar.lowest, -_LOST)
        if part.hand == self._search.hand:
            kept &= np.isin(abs(values), self._wanted)
        pair, step = np.divmod(places := kept.nonzero()[0], len(steps))
        first = swaps[step]
        columns = values[places], heads[step], pairs[first, pair], pairs[1 - first, pair]
        return np.array(columns, np.int32)
