"""A quick guess at the nearest value, under any rules. It proves nothing.

Take a number off the hand, work out what the rest would need to make, and follow the few needs
that look most within reach. When few numbers are left, take the need's neighbours in their table.
"""

from bisect import bisect
from collections.abc import Iterator
from math import log, log1p
from typing import NamedTuple

from solver.expression import Expression, combine
from solver.limits import CAP
from solver.operators import DIVIDE, PRODUCTS
from solver.search.backward import Search
from solver.search.forms import first_form
from solver.search.pairs import ZERO, Pair, Step, subtract
from solver.search.parts import Cut, Part
from solver.search.tables import TINY


class Branch(NamedTuple):
    """A last step and the value of its smaller operand, with what the larger must then make."""

    cut: Cut
    step: Step
    known: Pair
    need: Pair
    miss: float  # how far it is likely to miss, on a log scale

    @property
    def asked(self) -> Part:
        return self.cut.parts[self.cut.largest]


class Guess(NamedTuple):
    """A value from a part's table, or from a branch and a guess at its need."""

    value: Pair
    branch: Branch | None = None
    inner: "Guess | None" = None


class Guesser:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._tabled = TINY + search.grammar.arithmetic  # the bulk of the largest table

    def guess(self, part: Part, target: Pair, effort: float) -> Expression | None:
        """`effort` is about the number of paths to follow."""
        found = self._nearest(part, target, effort)
        return found and self._written(part, found)

    def _nearest(self, part: Part, need: Pair, effort: float) -> Guess | None:
        found = (
            self._neighbours(part, need)
            if self._has_table(part)
            else self._by_steps(part, need, effort)
        )
        return min(found, key=lambda each: _size(subtract(each.value, need)), default=None)

    def _has_table(self, part: Part) -> bool:
        return part.bulk <= self._tabled or len(part.hand) == 1

    def _neighbours(self, part: Part, need: Pair) -> Iterator[Guess]:
        tables = self._search.tables
        if (values := tables.own.sorted.get(part)) is None:
            values = sorted(tables.values(part), key=_roughly)
            tables.own.spend(len(values))
            tables.own.sorted[part] = values
        at = bisect(values, _roughly(need), key=_roughly)
        return map(Guess, values[max(at - 1, 0) : at + 1])

    def _by_steps(self, part: Part, need: Pair, effort: float) -> Iterator[Guess]:
        looked_up: list[Branch] = []
        deeper: list[Branch] = []
        for branch in self._branches(part, need):
            (looked_up if self._has_table(branch.asked) else deeper).append(branch)
        width = round(effort ** (1 / max(part.bulk - self._tabled - 1, 1))) or 1
        deeper.sort(key=lambda branch: branch.miss)
        for branch in looked_up + deeper[:width]:
            self._search.check()
            if inner := self._nearest(branch.asked, branch.need, effort / width):
                operands = branch.known, inner.value
                value = branch.step.apply(*(operands if branch.cut.largest else operands[::-1]))
                if value and self._search.grammar.allows(value):
                    yield Guess(value, branch, inner)

    def _branches(self, part: Part, need: Pair) -> Iterator[Branch]:
        grammar, rules = self._search.grammar, self._search.rules
        for cut in grammar.cuts(part, smaller=TINY if rules.ordered else 1):
            self._search.check()
            if not cut.at_once or (other := cut.parts[1 - cut.largest]).bulk > TINY:
                continue
            capacity = 1 + sum(log1p(_size(each)) for each in cut.parts[cut.largest].hand)
            # A division seldom comes out whole unless it is aimed at exactly.
            steps = [
                s for s in cut.steps if s.shortcuts and not (rules.whole and s.operator is DIVIDE)
            ]
            for known in self._search.tables.values(other):
                for step in steps:
                    if step.operator not in PRODUCTS or ZERO not in (need, known):
                        wanted = step.shortcuts[cut.largest](need, known)
                        if min(grammar.lowest, 0) <= wanted[0] < CAP > wanted[1]:
                            miss = _likely_miss(step, need, wanted, capacity)
                            yield Branch(cut, step, known, wanted, miss)

    def _written(self, part: Part, guess: Guess) -> Expression:
        if not guess.branch or not guess.inner:
            return first_form(self._search, part, guess.value)
        (parts, _, place, *_), step, known, *_ = guess.branch
        operands = [first_form(self._search, parts[1 - place], known)]
        operands.insert(place, self._written(parts[place], guess.inner))
        return combine(step.operator, *(operands[::-1] if step.swapped else operands))


def _likely_miss(step: Step, result: Pair, need: Pair, capacity: float) -> float:
    """A part's values thin out as their log nears its `capacity`, the log of its numbers' product.

    A product misses by the same share as its factor, and a sum by the same amount as its term.
    """
    size = _size(need) or 1
    saved = 0 if step.operator in PRODUCTS else log1p(_size(result)) - log1p(size)
    return 2 * log(size) ** 2 / capacity - saved


def _roughly(value: Pair) -> float:
    return value[0] / value[1]


def _size(value: Pair) -> float:
    return abs(value[0]) / value[1]
