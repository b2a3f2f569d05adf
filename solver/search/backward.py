"""Backward: which last steps give a part a wanted value.

Cut the part into operands, take each value of the smaller ones, invert the operator, and ask the
largest for the one value that it needs.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from solver.operators import MULTIPLY, PRODUCTS
from solver.search.pairs import ZERO, Pair, Step
from solver.search.parts import Cut, Hand, Part
from solver.search.tables import Tables

if TYPE_CHECKING:
    from solver.search.residues import Field
    from solver.search.sieve import Sieve

SIEVE_SIZES = range(6, 10)
# Whole steps keep tables so small that the plain search is quicker up to here.
_LARGEST_PLAIN_WHOLE = 7

# A last step, its operands, and for each a value that it can make.
Way = tuple[Step, tuple[Part, ...], tuple[Pair, ...]]


class GaveUp(Exception):
    """The search has used up its patience. All that it has settled stays in its caches."""


class Search:
    def __init__(self, tables: Tables, hand: Hand) -> None:
        self.tables = tables
        self.grammar = tables.grammar
        self.rules = tables.grammar.rules
        self.check = tables.deadline.check
        self.hand = hand
        self.patience = math.inf  # how many more open questions it may take up
        self.sieves = True  # without, its questions build up tables that serve other targets too
        self._field: Field | None = None

    def take_up_question(self) -> None:
        if self.patience <= 0:
            raise GaveUp
        self.patience -= 1

    def makes(self, part: Part, value: Pair, sieve: Sieve | None = None) -> bool:
        if (table := self.tables.table(part)) is not None:
            return value in table
        if self.rules.join and any(self.grammar.spellings(part, value)):
            return True
        if not self.grammar.allows(value):
            return False
        cache = self.tables.own
        if (answer := cache.answers.get((part, value))) is None:
            self.take_up_question()
            if value == ZERO and self.grammar.regroups(part):
                answer = self._makes_zero(part.hand)
            else:
                sieve = self.sieve_for(part, value, sieve)
                if sieve is None:
                    self.tables.note_question(part)
                answer = any(self.ways(part, value, sieve))
            cache.spend(3)
            cache.answers[part, value] = answer
        return answer

    def _makes_zero(self, hand: Hand) -> bool:
        """The sieve cannot look for 0, so ask for something that it can.

        If fewer numbers make 0, multiply that by the rest. Otherwise no step but the last is 0,
        each can be undone, and the equation can be solved for any one of its numbers.
        """
        self.check()
        rests = [Part(hand[:place] + hand[place + 1 :]) for place in range(len(hand))]
        if any(self.makes(rest, ZERO) for rest in rests):
            return True
        top, bottom = hand[-1]
        return self.makes(rests[-1], (top, bottom)) or self.makes(rests[-1], (-top, bottom))

    def ways(self, part: Part, value: Pair, sieve: Sieve | None) -> Iterator[Way]:
        if not self.grammar.allows(value):
            return
        shortlist = sieve.shortlists(part.hand, value) if sieve else None
        for cut in self.tables.cuts(part):
            self.check()
            parts, steps, place, at_once, unusual = cut
            if at_once is None or value == ZERO:
                yield from self._any_ways(cut, value)
                continue
            # The same where there is + − × or ÷, which is where nearly all the time goes.
            asked, other = parts[place], parts[1 - place]
            knowns: Iterable[Pair] | None = shortlist and shortlist(asked.hand, other.hand)
            if knowns == []:
                continue
            table = self.tables.table(asked)
            misses = table.keys().isdisjoint if table is not None else None
            for known in knowns or self.tables.values(other):
                if not (misses and misses(at_once(value, known))):
                    self.check()
                    for step in steps:
                        if not step.shortcuts or (known == ZERO and step.operator in PRODUCTS):
                            continue
                        need = step.shortcuts[place](value, known)
                        if self.makes(asked, need, sieve) if table is None else need in table:
                            yield step, parts, ((known, need) if place else (need, known))
                for step in unusual:
                    if (needs := step.candidates[place](value, known)) != []:
                        yield from self._tried(cut, step, value, (known,), needs)

    def _any_ways(self, cut: Cut, value: Pair) -> Iterator[Way]:
        parts, steps, place = cut.parts, cut.steps, cut.largest
        for step in steps:
            if self.absorbs(step, value):
                yield from self._zero_products(step, parts)
        steps = tuple(step for step in steps if not self.absorbs(step, value))
        for known in self.tables.choices(parts[:place] + parts[place + 1 :]):
            self.check()
            for step in steps:
                if (needs := step.candidates[place](value, *known)) != []:
                    yield from self._tried(cut, step, value, known, needs)

    def _tried(
        self, cut: Cut, step: Step, value: Pair, known: tuple[Pair, ...], needs: list[Pair] | None
    ) -> Iterator[Way]:
        """The ways in which the largest operand has one of the `needs`, or if None, any value."""
        parts, place = cut.parts, cut.largest
        for need in self.tables.values(parts[place]) if needs is None else needs:
            self.check()
            values = (*known[:place], need, *known[place:])
            if step.apply(*values) == value and (needs is None or self.makes(parts[place], need)):
                yield step, parts, values

    def absorbs(self, step: Step, value: Pair) -> bool:
        """0 × anything is the same solution whatever the anything, so one will do."""
        return value == ZERO and step.operator in PRODUCTS and not self.rules.ordered

    def _zero_products(self, step: Step, parts: tuple[Part, ...]) -> Iterator[Way]:
        for place in (1, 0) if step.operator is MULTIPLY else (int(step.swapped),):
            if self.makes(parts[place], ZERO):
                other = parts[1 - place]
                anything = next((each for each in self.tables.values(other) if each != ZERO), ZERO)
                values = (anything, ZERO) if place else (ZERO, anything)
                if step.apply(*values) and self.makes(other, anything):
                    yield step, parts, values

    def sieve_for(self, part: Part, value: Pair, inherited: Sieve | None) -> Sieve | None:
        """The sieve that the search came with if it covers this question, or else a new one."""
        if len(part.hand) < 5 or part.unary:
            return None
        sieve = inherited or self.new_sieve(part.hand, [value])
        return sieve if sieve and sieve.covers(value) else None

    def new_sieve(self, hand: Hand, values: list[Pair], subset: bool = False) -> Sieve | None:
        if len(hand) not in SIEVE_SIZES or not self.grammar.arithmetic or not self.sieves:
            return None
        if self.rules.whole and len(hand) <= _LARGEST_PLAIN_WHOLE and len(values) == 1:
            return None
        from solver.search import residues, sieve  # NumPy takes longer to import than most searches

        self._field = self._field or residues.field_for(self.hand, self.tables)
        return sieve.Sieve(self._field, hand, values, subset)
