"""Forward: the values that each part can make, in a cache of bounded size."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product, starmap
from typing import Any, TypeVar

from solver.limits import CAP
from solver.search.deadline import Deadline
from solver.search.pairs import Pair
from solver.search.parts import Cut, Grammar, Part

K = TypeVar("K")
V = TypeVar("V")
Table = dict[Pair, None]  # a set that keeps its order

_LARGEST_TABLE = 60_000
_BUDGET = 600_000  # for one search, in units of one stored value: about 150 bytes

# Tables of a few dozen values outlive their search, since the next hand shares many of them.
_SHARED: dict[tuple[Grammar, Part], Table] = {}
_MOST_SHARED = 1_000


class Tables:
    def __init__(self, grammar: Grammar, deadline: Deadline) -> None:
        self.grammar = grammar
        self.deadline = deadline
        self._tables: dict[Part, Table] = {}
        self._cuts: dict[Part, list[Cut]] = {}
        self._caches: dict[int, dict[Any, Any]] = {}
        self._spent = 0

    def keep(self, cache: dict[K, V], key: K, item: V, weight: int) -> V:
        """Store an item in one of the search's caches, which share one budget."""
        self.spend(weight)
        self._caches[id(cache)] = cache
        cache[key] = item
        return item

    def spend(self, weight: int) -> None:
        """Past the budget every cache is emptied. That costs time, and changes no result."""
        self._spent += weight
        if self._spent > _BUDGET:
            self._spent = 0
            for cache in self._caches.values():
                while cache:
                    self.deadline.check()
                    cache.popitem()

    def cuts(self, part: Part) -> Iterable[Cut]:
        if (known := self._cuts.get(part)) is not None:
            return known
        cuts = self.grammar.cuts(part)
        if len(part.hand) > 7:  # asked too seldom to be worth keeping
            return cuts
        first = list(islice(cuts, 1_000))
        if len(first) == 1_000:
            return self.grammar.cuts(part)
        return self.keep(self._cuts, part, first, 3 * len(first))

    def table(self, part: Part) -> Table | None:
        """The part's table if it is at hand, or so small that making it costs next to nothing."""
        table = self._tables.get(part)
        if table is None and len(part.hand) + part.unary <= 3:
            table = _SHARED.get((self.grammar, part))
            if table is None:
                table = dict.fromkeys([each for batch in self._batches(part) for each in batch])
                if len(table) <= 100:
                    if len(_SHARED) >= _MOST_SHARED:
                        _SHARED.clear()
                    _SHARED[self.grammar, part] = table
            self.keep(self._tables, part, table, len(table))
        return table

    def tabulate(self, part: Part) -> None:
        """Make the part's table, unless it turns out too large to keep."""
        for _ in islice(self.values(part), _LARGEST_TABLE):
            pass

    def values(self, part: Part) -> Iterable[Pair]:
        """Every value of the part, lazily and in a fixed order. A huge part may repeat some."""
        table = self.table(part)
        return self._stream(part) if table is None else table

    def _stream(self, part: Part) -> Iterator[Pair]:
        seen: Table = {}
        whole = True
        for batch in self._batches(part):
            for value in batch:
                if value not in seen:
                    seen[value] = None
                    yield value
            if len(seen) > _LARGEST_TABLE:
                seen, whole = {}, False
        if whole:
            self.keep(self._tables, part, seen, len(seen))

    def _batches(self, part: Part) -> Iterator[Iterable[Pair]]:
        lowest, denominators = self.grammar.lowest, self.grammar.denominators
        numbers = self.grammar.numbers(part)
        while some := list(islice(numbers, 100)):
            self.deadline.check()
            yield some
        for cut in self.cuts(part):
            self.deadline.check()
            choices = self.choices(cut.parts)
            while operands := list(islice(choices, 100)):
                self.deadline.check()
                yield [
                    value
                    for step in cut.steps
                    for value in starmap(step.apply, operands)
                    if value and lowest <= value[0] < CAP and value[1] < denominators
                ]

    def choices(self, parts: Sequence[Part]) -> Iterator[tuple[Pair, ...]]:
        """Every choice of one value from each part, lazily."""
        tables = [table for part in parts if (table := self.table(part)) is not None]
        if len(tables) == len(parts):
            return product(*tables)
        return (
            (first, *rest) for first in self.values(parts[0]) for rest in self.choices(parts[1:])
        )
