"""Forward: the values that each part can make, and the bounded caches of a search."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, product, starmap
from typing import TYPE_CHECKING, TypeVar

from solver.games import Rules
from solver.limits import CAP
from solver.search.deadline import Deadline
from solver.search.pairs import Pair, everything, wholes
from solver.search.parts import Cut, Grammar, Hand, Part, halves

if TYPE_CHECKING:
    from solver.search.forms import Form
    from solver.search.residues import Residues

T = TypeVar("T")
Table = dict[Pair, None]  # a set that keeps its order

TINY = 3  # a part of this bulk has a few dozen values, and the next puzzle may well share it
_LARGEST_TABLE = 60_000
_BATCH = 100  # steps between two looks at the clock


class Cache:
    """What has been worked out. Past its budget it is emptied: that costs only time."""

    def __init__(self, budget: int) -> None:
        self.tables: dict[Part, Table] = {}
        self.sorted: dict[Part, list[Pair]] = {}
        self.cuts: dict[Part, list[Cut]] = {}
        self.answers: dict[tuple[Part, Pair], bool] = {}
        self.forms: dict[tuple[Part, Pair], Iterable[Form]] = {}
        self.questions: Counter[Part] = Counter()
        self.made: dict[Hand, Residues] = {}
        self.residues: dict[Hand, dict[Pair, int]] = {}
        self._budget = self._left = budget

    def spend(self, weight: int) -> None:
        """The unit is one stored value, about 150 bytes.

        Objects that the garbage collector visits count for more, since it stops the clock checks.
        """
        self._left -= weight
        if self._left < 0:
            self._left = self._budget
            stores = self.tables, self.sorted, self.cuts, self.answers, self.forms, self.questions
            for each in (*stores, self.made, self.residues):
                each.clear()


@lru_cache(maxsize=4)
def _shared_by_searches(rules: Rules, signed: bool) -> tuple[Grammar, Cache]:
    return Grammar(rules, signed), Cache(60_000)


def forget() -> None:
    """Drop what searches share, so that the next one starts cold."""
    _shared_by_searches.cache_clear()


class Tables:
    def __init__(self, rules: Rules, signed: bool, deadline: Deadline) -> None:
        self.grammar, self.shared = _shared_by_searches(rules, signed)
        self.own = Cache(300_000)
        self.deadline = deadline

    def cuts(self, part: Part) -> Iterable[Cut]:
        cache = self.shared if part.bulk <= TINY else self.own
        if (known := cache.cuts.get(part)) is not None:
            return known
        cuts = self.grammar.cuts(part)
        first = list(islice(cuts, _BATCH))
        if len(first) == _BATCH:
            return chain(first, cuts)
        cache.spend(16 * len(first))
        cache.cuts[part] = first
        return first

    def table(self, part: Part) -> Table | None:
        """The part's table if it is at hand, or so small that making it costs next to nothing."""
        if len(part.hand) + part.unary > TINY:
            return self.own.tables.get(part)
        if (table := self.shared.tables.get(part)) is None:
            table = dict.fromkeys(self._few_values(part))
            self.shared.spend(len(table) + 4)
            self.shared.tables[part] = table
        return table

    def _few_values(self, part: Part) -> Iterable[Pair]:
        if len(part.hand) == 1 or not self.grammar.regroups(part):
            return chain.from_iterable(self._batches(part))
        # The same for + − × ÷ alone, without the cost of cuts and batches. In so small a hand,
        # the smaller side is one number.
        lowest, denominators = self.grammar.lowest, self.grammar.denominators
        at_once = wholes if self.grammar.rules.whole else everything
        return [
            value
            for large, small in halves(part.hand)
            for known in self.values(Part(large))
            for value in at_once(known, small[0])
            if lowest <= value[0] and value[1] < denominators
        ]

    def note_question(self, part: Part) -> None:
        """Make a part's table once the questions to it have cost about as much as that would."""
        asked = self.own.questions[part] = self.own.questions[part] + 1
        if asked == (3 if self.grammar.rules.ordered else 12) ** (part.bulk - TINY):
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
            self.own.spend(len(seen))
            self.own.tables[part] = seen

    def _batches(self, part: Part) -> Iterator[list[Pair]]:
        lowest, denominators = self.grammar.lowest, self.grammar.denominators
        yield from self._batched(self.grammar.numbers(part))
        for parts, steps, _, at_once, _ in self.cuts(part):
            for operands in self._batched(self.choices(parts)):
                results: list[Iterable[Pair | None]]
                if at_once and self.grammar.basic:
                    results = list(starmap(at_once, operands))
                else:
                    results = [starmap(step.apply, operands) for step in steps]
                yield [
                    value
                    for value in chain.from_iterable(results)
                    if value and lowest <= value[0] < CAP and value[1] < denominators
                ]

    def _batched(self, items: Iterator[T]) -> Iterator[list[T]]:
        self.deadline.check()
        while batch := list(islice(items, _BATCH)):
            yield batch
            self.deadline.check()

    def choices(self, parts: Sequence[Part]) -> Iterator[tuple[Pair, ...]]:
        """Every choice of one value from each part, lazily."""
        tables = [table for part in parts if (table := self.table(part)) is not None]
        if len(tables) == len(parts):
            return product(*tables)
        return (
            (first, *rest) for first in self.values(parts[0]) for rest in self.choices(parts[1:])
        )
