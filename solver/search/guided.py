"""A guided search for big hands: quick where there are solutions to spare, and never a proof.

It works as a person would, in positive whole numbers. Write the need as rest × factor ± term, with
a factor and a term that few numbers make. Go on with whichever rest is smallest beside the product
of the numbers left, until four or fewer make it.

A *piece* is a value with the numbers that make it, or are left to make it: the value in the high
bits of one integer, above a bit for each place in the hand.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush, nsmallest
from itertools import combinations, starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.expression import Expression, combine
from solver.limits import MAX_NUMBERS
from solver.operators import ADD, MULTIPLY, SUBTRACT
from solver.search.backward import Search
from solver.search.forms import first_form
from solver.search.parts import Part

Pieces = NDArray[np.int64]

_LARGEST = 1 << 48  # so that a piece fits 63 bits, with room for a sum
_PLACES = (1 << MAX_NUMBERS) - 1
_NO_TERM, _NO_FACTOR = 0, 1 << MAX_NUMBERS
_BRANCHES = 200  # kept of the thousands of rests that one need has
_LONGEST_QUEUE = 20_000
_HITS = 8  # solutions taken from one need, since more of them would look much alike
_TWO_FOURS = 8  # with fewer numbers left, a factor of four is found as the rest
_EASY = 0.35  # below this power of its numbers' product, a smaller need is no easier


class Need(NamedTuple):
    """A piece to make, so that it × `factor` ± `term` is the `parent`."""

    rank: float
    piece: int
    factor: int = _NO_FACTOR
    term: int = _NO_TERM
    parent: Need | None = None


class Guide:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._sizes = np.ones(1)  # for each set of places, about the log of its numbers' product
        contents = np.zeros(1, np.int64)
        for top, bottom in search.hand:
            self._sizes = np.append(self._sizes, self._sizes + np.log1p(abs(top) / bottom))
            kind = (MAX_NUMBERS + 1) ** search.hand.index((top, bottom))
            contents = np.append(contents, contents + kind)
        # Where numbers repeat, several sets of places hold the same ones. The first stands for all.
        _, firsts, kinds = np.unique(contents, return_index=True, return_inverse=True)
        self._alike = firsts[kinds]

        ones, twos = self._tabled(1), self._tabled(2)
        first_twos = self._firsts(twos)
        threes = np.unique(self._combined(first_twos, ones))
        fours = np.concatenate([self._combined(threes, ones), self._combined(first_twos, twos)])
        fours.sort()
        fours = fours[np.diff(fours, prepend=0) > 0]  # far quicker than np.unique
        factors = np.concatenate([[_NO_FACTOR], self._firsts(ones), first_twos, threes])
        self._made = np.sort(np.concatenate([factors, fours]))
        # Terms, and the factors to try with them. Fours are too many to try with every term.
        self._pairings = [
            (np.concatenate([[_NO_TERM], ones, twos]), factors),
            (np.concatenate([[_NO_TERM], ones]), fours),
        ]

    def _firsts(self, pieces: Pieces) -> Pieces:
        kept: Pieces = pieces[self._alike[pieces & _PLACES] == pieces & _PLACES]
        return kept

    def _tabled(self, count: int) -> Pieces:
        pieces = []
        for chosen in combinations(range(len(self._search.hand)), count):
            places = sum(1 << place for place in chosen)
            for top, bottom in self._search.tables.values(self._part(places)):
                if 0 < top < _LARGEST and bottom == 1:
                    pieces.append(top << MAX_NUMBERS | places)
        return np.array(pieces, np.int64)

    def _combined(self, these: Pieces, those: Pieces) -> Pieces:
        """The sums, differences and products of pieces that share no number."""
        self._search.check()
        mine, theirs = ((these[:, None] & those & _PLACES) == 0).nonzero()
        a, b = these[mine] >> MAX_NUMBERS, those[theirs] >> MAX_NUMBERS
        values = np.array([a + b, abs(a - b), a * np.where(a < _LARGEST // b, b, 0)])
        pieces = values << MAX_NUMBERS | (these[mine] | those[theirs]) & _PLACES
        return self._firsts(pieces[(values > 0) & (values < _LARGEST)])

    def solutions(self, target: int, effort: int, slack: int = 0) -> Iterator[Expression]:
        """What working on `effort` needs finds within `slack` of the target. It may repeat."""
        if target < 0:
            yield from filter(None, map(_negated, self.solutions(-target, effort, slack)))
        if not 0 <= target < _LARGEST - slack:
            return
        queue = [Need(0, target << MAX_NUMBERS | len(self._alike) - 1)]
        seen = set()
        while queue and (effort := effort - 1) >= 0:
            need = heappop(queue)
            if self._search.rules.subset and (fewer := self._made_of_fewer(need.piece)):
                yield self._written(need._replace(piece=fewer))
            left = (need.piece & _PLACES).bit_count()
            pairings = self._pairings if left >= _TWO_FOURS else self._pairings[:1]
            ways = [self._rests(need.piece, 0 if need.parent else slack, *e) for e in pairings]
            rests, factors, terms = map(np.concatenate, zip(*ways, strict=True))
            made = self._made.take(self._made.searchsorted(rests), mode="clip") == rests
            for at in made.nonzero()[0][:_HITS]:
                yield self._written(Need(0, int(rests[at]), int(factors[at]), int(terms[at]), need))
            for rank, at in self._most_hopeful(rests):
                if (rest := int(rests[at])) not in seen:
                    seen.add(rest)
                    heappush(queue, Need(rank, rest, int(factors[at]), int(terms[at]), need))
            if len(queue) > _LONGEST_QUEUE:
                queue = nsmallest(effort, queue)  # the turn of the others would never come

    def _made_of_fewer(self, need: int) -> int | None:
        """The piece that makes the need from the fewest of its numbers, if there is one."""
        start, end = self._made.searchsorted([need & ~_PLACES, need | _PLACES])
        fitting = [each for each in self._made[start:end].tolist() if each & need == each]
        return min((each for each in fitting if each & _PLACES), key=int.bit_count, default=None)

    def _rests(self, need: int, slack: int, terms: Pieces, factors: Pieces) -> tuple[Pieces, ...]:
        """Each way to write the need, as a rest, a factor and a term."""
        self._search.check()
        spent = ~need & _PLACES
        terms, factors = (each[each & spent == 0] for each in (terms, factors))
        terms = terms[(terms >> MAX_NUMBERS > slack) | (terms == _NO_TERM)]
        value, amounts = need >> MAX_NUMBERS, terms >> MAX_NUMBERS
        products = abs(np.concatenate([value - amounts, value + amounts])) + slack
        terms = np.concatenate([terms, terms])
        factors = factors[factors >> MAX_NUMBERS <= products.max()]
        fits = products % (factors >> MAX_NUMBERS)[:, None] <= 2 * slack
        self._search.check()
        by, of = fits.nonzero()
        factors, terms = factors[by], terms[of]
        values = products[of] // (factors >> MAX_NUMBERS)
        left = self._alike[(need ^ factors ^ terms) & _PLACES]
        real = (values > 0) & (left > 0) & (factors & terms & _PLACES == 0)
        return (values << MAX_NUMBERS | left)[real], factors[real], terms[real]

    def _most_hopeful(self, rests: Pieces) -> Iterator[tuple[float, int]]:
        """The ranks and indexes of the best rests that are too large to be looked up."""
        self._search.check()
        counts = np.bitwise_count(rests & _PLACES)
        shares = np.log(rests >> MAX_NUMBERS) / self._sizes[rests & _PLACES]
        ranks = np.maximum(shares, _EASY) + counts / 1000  # of the easy ones, the nearest the end
        best = (counts > 4).nonzero()[0]
        if len(best) > _BRANCHES:
            best = best[ranks[best] <= np.partition(ranks[best], _BRANCHES)[_BRANCHES]]
            best = best[ranks[best].argsort(kind="stable")[:_BRANCHES]]
        return zip(ranks[best].tolist(), best.tolist(), strict=True)

    def _part(self, piece: int) -> Part:
        return Part(tuple(each for at, each in enumerate(self._search.hand) if piece >> at & 1))

    def _written(self, need: Need) -> Expression:
        def form(piece: int) -> Expression:
            return first_form(self._search, self._part(piece), (piece >> MAX_NUMBERS, 1))

        result = form(need.piece)
        while need.parent:
            if need.factor != _NO_FACTOR:
                result = combine(MULTIPLY, result, form(need.factor))
            if need.term != _NO_TERM:
                term = form(need.term)
                ways = (ADD, result, term), (SUBTRACT, result, term), (SUBTRACT, term, result)
                wanted = need.parent.piece >> MAX_NUMBERS
                result = min(starmap(combine, ways), key=lambda way: abs(way.value - wanted))
            need = need.parent
        return result


def _negated(expression: Expression) -> Expression | None:
    """Made negative by turning one of its differences around, if it has one."""
    if expression.operator is SUBTRACT:
        return combine(SUBTRACT, *expression.operands[::-1])
    if expression.operator in (ADD, MULTIPLY):
        for this, other in (expression.operands, expression.operands[::-1]):
            if turned := _negated(this):
                return combine(SUBTRACT if expression.operator is ADD else MULTIPLY, turned, other)
    return None
