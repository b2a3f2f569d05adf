"""The fast path for + − × ÷: rule out, in bulk, the values that lead nowhere.

The sieve builds nothing. It only shortens the lists that the exact search goes through, so a
false hit costs time, and the solutions and their order are those of the plain search.

Walking down from the target, a sub-hand *needs* certain values, and a hand of up to four numbers
*makes* certain values. At a split, a need, a value of the smaller side and one of the larger
side must meet. Any two of them give the third, so the two smallest sets are combined and looked
up in the largest. A larger side of five or more has no table: it offers its *live* needs, those
that meet at one of its own splits.

Why no solution is lost. Take a step of a solution whose result has a residue that is not 0.

- Each value of up to four numbers has a residue, which is 0 only if the value is 0. The prime is
  chosen so that the values of up to three numbers keep distinct residues, and so a difference
  of two of them is 0 only if they are equal.
- The smaller operand is such a value. If it is 0, the step adds or subtracts, since its result is
  not 0. Otherwise it can be inverted. Either way the larger operand has a residue too, and the
  three meet.
- The larger operand is in its table, or live by the same argument, or its residue is 0. That may
  be 0 × anything, or a multiple of the prime. So 0 always counts as live, and the sieve never
  claims to cover it: the exact search takes that step unaided.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from solver.search.backward import GaveUp
from solver.search.pairs import Pair
from solver.search.parts import Hand, halves, parents
from solver.search.residues import Array, Field, Residues

Shortlist = Callable[[Hand, Hand], list[Pair] | None]

_TABLED = 4
# Above this, the exact search goes ahead unaided. Asking would sieve most of the puzzle at once,
# and the first solution would wait for it.
_LARGEST_ASKED = 6
_MANY_NEEDS = 300
_MOST_MET = 600_000  # needs, where several values are wanted
_ZERO = np.zeros(1, np.int64)


class Sieve:
    """For one hand of up to nine numbers, and its wanted values. Many cost little more than one.

    It covers those, and whatever the steps towards them need, unless the residue is 0.
    """

    def __init__(self, field: Field, hand: Hand, values: Sequence[Pair], subset: bool) -> None:
        self._field = field
        self._hand = hand
        self._wanted = np.array([field.residue(value) for value in values])
        self._room = _MOST_MET if len(values) > 1 else math.inf
        self._subset = subset  # the values are wanted of every sub-hand too
        self._needed: dict[Hand, Residues] = {}
        self._live: dict[Hand, Residues] = {}
        self._meetings: dict[tuple[Hand, Hand], tuple[Array, Array]] = {}

    def covers(self, value: Pair) -> bool:
        return self._field.residue(value) != 0

    def hopes(self, hand: Hand) -> list[int]:
        """The places of the wanted values that the hand may make. It makes none of the others.

        Raises GaveUp if they have so many solutions that keeping track would fill the memory.
        """
        places: list[int] = self._offers(hand).find(self._wanted)[0].tolist()
        return places

    def shortlists(self, hand: Hand, value: Pair) -> Shortlist:
        """For a split of a covered hand: the values of the smaller side that are worth trying."""
        wanted = self._field.residue(value)

        def shortlist(large: Hand, small: Hand) -> list[Pair] | None:
            if len(large) > _LARGEST_ASKED and large not in self._live:
                return None
            needs, smalls = self._meet(hand, large, small)
            if not len(needs) or not (hits := set(smalls[needs == wanted].tolist())):
                return []
            return [each for each, r in self._field.exact(small).items() if r in hits]

        return shortlist

    def _needs(self, hand: Hand) -> Residues:
        if hand not in self._needed:
            self._field.tables.deadline.check()
            needs = [self._wanted] if self._subset or hand == self._hand else []
            for parent, taken in parents(hand, self._hand):
                needs.append(_combine(self._needs(parent), self._field.made(taken)))
            self._needed[hand] = self._without_zero(needs)
        return self._needed[hand]

    def _without_zero(self, arrays: list[Array]) -> Residues:
        values = Residues.of(arrays, self._field.prime).values
        return Residues(values[values.searchsorted(1) :], self._field.prime)

    def _offers(self, hand: Hand) -> Residues:
        if len(hand) <= _TABLED:
            return self._field.made(hand)
        if hand not in self._live:
            needs = self._needs(hand)
            if len(hand) == _TABLED + 1 and len(needs.values) > _MANY_NEEDS:
                # The needs would be the largest set at each split, so one look-up serves them all.
                met = [needs.find(np.concatenate(self._field.last_steps(hand), axis=None))[1]]
            else:
                met = [self._meet(hand, large, small)[0] for large, small in halves(hand)]
            self._room -= sum(map(len, met))
            if self._room < 0:
                raise GaveUp
            self._live[hand] = Residues.of([_ZERO, *met], self._field.prime)
            # The other needs, which take nearly all the memory, have done their work.
            self._needed[hand] = self._without_zero(met)
        return self._live[hand]

    def _meet(self, hand: Hand, large: Hand, small: Hand) -> tuple[Array, Array]:
        """The needs that this split may meet, each beside the smaller side's value."""
        if (known := self._meetings.get((large, small))) is not None:
            return known
        self._field.tables.deadline.check()
        sets = [self._needs(hand), self._field.made(small), self._offers(large)]
        first, second, third = sorted(range(3), key=lambda index: len(sets[index].values))
        found = sets[third].matches(sets[first], sets[second])
        needs, smalls, larges = (found[(first, second, third).index(each)] for each in range(3))
        if len(needs):
            real = (smalls | larges) != 0  # a need times 0 is 0, but that undoes no step
            needs, smalls = needs[real], smalls[real]
        self._meetings[large, small] = needs, smalls
        return needs, smalls


def _combine(a: Residues, b: Residues) -> Array:
    """NumPy is fastest with the long axis last."""
    return a.combine(b) if len(a.values) < len(b.values) else b.combine(a)
