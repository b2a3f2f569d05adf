"""Sets of values as NumPy arrays of residues modulo a prime, with signs ignored.

A residue and its negative count as one, so there are five ways to combine two values:
a + b, a − b, a × b, a ÷ b and b ÷ a. If they give c, then any two of a, b and c give the third.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import combinations, count
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from solver.search.pairs import ZERO, Pair
from solver.search.parts import Hand, Part, halves
from solver.search.tables import Tables

Array = NDArray[np.int64]

# The product of two residues fits 63 bits. The digits are e's: with a prime near a round number,
# targets like 99999989 are simple fractions in disguise, and false hits abound.
PRIME = 2_718_281_831
_FEW = 12  # so many numbers are inverted faster one by one
_LONG = 1500  # from this length, // and × together are faster than %
_LARGEST_BITMAP = 1 << 19
_NONE: Array = np.empty(0, np.int64)


class Residues:
    """A sorted set of residues, each the smaller of itself and its negative."""

    def __init__(self, values: Array, prime: int) -> None:
        self.values = values
        self.prime = prime

    @classmethod
    def of(cls, arrays: Sequence[Array], prime: int) -> "Residues":
        values = np.concatenate(arrays, axis=None)
        values = np.minimum(values, prime - values)
        values.sort()
        distinct = np.empty(len(values), np.bool_)
        distinct[:1] = True
        np.not_equal(values[1:], values[:-1], out=distinct[1:])
        return cls(values[distinct], prime)

    @cached_property
    def _rows(self) -> Array:
        """Rows whose sums and products with another set's give all five combinations."""
        values = self.values
        return np.array([values, values, inverses(values, self.prime), values, -values])

    @cached_property
    def _bitmap(self) -> NDArray[np.bool_]:
        """The low bits of the members and their negatives. About one place in 50 is set."""
        size = 64 << len(self.values).bit_length()
        bitmap = np.zeros(min(size, _LARGEST_BITMAP), np.bool_)
        bitmap[self.values & (len(bitmap) - 1)] = True
        bitmap[(self.prime - self.values) & (len(bitmap) - 1)] = True
        return bitmap

    def combine(self, other: "Residues") -> Array:
        """Every combination, indexed by [way, mine, other's]. Dividing by 0 gives 0."""
        mine, theirs = self._rows[:, :, None], other._rows[:, None, :]
        results = np.empty((5, len(self.values), len(other.values)), np.int64)
        products, sums = results[:3], results[3:]
        np.multiply(mine[:3], theirs[1:4], out=products)
        if products.size < _LONG:
            products %= self.prime
        else:
            products -= products // self.prime * self.prime
        np.add(mine[:2], theirs[3:], out=sums)
        np.abs(sums, out=sums)
        return results

    def find(self, results: Array) -> tuple[Array, Array]:
        """Where in this flat array the set's members stand, and which they are."""
        places = self._bitmap.take(results & (len(self._bitmap) - 1)).nonzero()[0]
        if not len(places):
            return _NONE, _NONE
        found = results.take(places)
        found = np.minimum(found, self.prime - found)
        hits = self.values.take(self.values.searchsorted(found), mode="clip") == found
        return places[hits], found[hits]

    def matches(self, a: "Residues", b: "Residues") -> tuple[Array, Array, Array]:
        """Every (a, b, c) in which a and b combine to a member c of this set."""
        places, found = self.find(a.combine(b).ravel())
        if not len(places):
            return _NONE, _NONE, _NONE
        row, column = np.divmod(places, len(b.values))
        return a.values[row % len(a.values)], b.values[column], found


def inverses(numbers: Array, prime: int) -> Array:
    """The inverse of each number. That of 0 is given as 0."""
    if len(numbers) <= _FEW:
        return np.array([each and pow(each, -1, prime) for each in numbers.tolist()], np.int64)
    # 1/a is b/ab and 1/b is a/ab, so pairing the numbers up halves the work.
    padded = np.ones(1 << (len(numbers) - 1).bit_length(), np.int64)
    np.maximum(numbers, 1, out=padded[: len(numbers)])
    return np.where(numbers, _paired_inverses(padded, prime)[: len(numbers)], 0)


def _paired_inverses(numbers: Array, prime: int) -> Array:
    if len(numbers) <= _FEW:
        return inverses(numbers, prime)
    pairs = numbers.reshape(2, -1)
    return (_paired_inverses(pairs[0] * pairs[1] % prime, prime) * pairs[::-1] % prime).ravel()


class Field:
    """A prime that suits the hand, and the residues of what up to four of its numbers make."""

    def __init__(self, prime: int, tables: Tables, known: dict[Pair, int]) -> None:
        self.prime = prime
        self.tables = tables
        self._known = known

    def residue(self, value: Pair) -> int:
        """0 also for a value that has no residue."""
        if value[1] % self.prime == 0:
            return 0
        residue = value[0] * pow(value[1], -1, self.prime) % self.prime
        return min(residue, self.prime - residue)

    def made(self, hand: Hand) -> Residues:
        if (made := self.tables.own.made.get(hand)) is None:
            self.tables.deadline.check()
            if len(hand) <= 3:
                found = {self._known[value] for value in self.tables.values(Part(hand))}
                made = Residues(np.array(sorted(found), np.int64), self.prime)
            else:
                made = Residues.of(self.last_steps(hand), self.prime)
            self.tables.own.spend(len(made.values))  # with its rows and its bitmap
            self.tables.own.made[hand] = made
        return made

    def last_steps(self, hand: Hand) -> list[Array]:
        """What four or five numbers make, split by split, with repeats and either sign."""
        return [self.made(small).combine(self.made(large)) for large, small in halves(hand)]

    def exact(self, hand: Hand) -> dict[Pair, int]:
        """The hand's exact values, in the order of its table, with their residues."""
        if (residues := self.tables.own.residues.get(hand)) is None:
            residues = _residues(list(self.tables.values(Part(hand))), self.prime)
            self.tables.own.spend(len(residues))
            self.tables.own.residues[hand] = residues
        return residues


def field_for(hand: Hand, tables: Tables) -> Field:
    """The first prime under which all that up to three numbers make keeps its own residue."""
    values = {ZERO}
    for size in (1, 2, 3):
        for few in set(combinations(hand, size)):
            tables.deadline.check()
            values.update(tables.values(Part(few)))
    magnitudes = len({(abs(top), bottom) for top, bottom in values})
    for prime in _primes():
        tables.deadline.check()
        known = _residues(values, prime)  # one without a residue collides with 0
        if len(set(known.values())) == magnitudes:
            break
    return Field(prime, tables, known)


def _residues(values: Collection[Pair], prime: int) -> dict[Pair, int]:
    bottoms = list({bottom for _, bottom in values})
    reduced = np.array([each % prime for each in bottoms], np.int64)
    inverse = dict(zip(bottoms, inverses(reduced, prime).tolist(), strict=True))
    half = prime // 2
    return {value: abs((value[0] * inverse[value[1]] + half) % prime - half) for value in values}


def _primes() -> Iterator[int]:
    yield PRIME
    for number in count(PRIME + 2, 2):
        if all(number % divisor for divisor in range(3, isqrt(number) + 1, 2)):
            yield number
