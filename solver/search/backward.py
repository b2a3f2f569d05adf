"""Backward: from a wanted value to the expressions that make it.

Cut a part into operands, take each value of the smaller ones, invert the operator, and ask the
largest for the one value that it needs. Expressions are built only along paths that arrive.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice, tee
from typing import TYPE_CHECKING, NamedTuple

from solver.expression import Expression
from solver.operators import BASIC, MULTIPLY, PRODUCTS
from solver.sameness import Key, key_from
from solver.search.pairs import ZERO, Pair, Step
from solver.search.parts import Cut, Hand, Part
from solver.search.tables import Tables

if TYPE_CHECKING:
    from solver.search.residues import Field
    from solver.search.sieve import Sieve

SIEVE_SIZES = range(6, 10)
# Whole steps keep tables so small that the plain search is quicker up to here.
_LARGEST_PLAIN_WHOLE = 7


class Form(NamedTuple):
    expression: Expression
    key: Key


class Way(NamedTuple):
    """A last step, with a value for each of its operands that the operand can make."""

    step: Step
    parts: tuple[Part, ...]
    values: tuple[Pair, ...]


class Search:
    """With `merge`, one expression stands for all that are the same."""

    def __init__(self, tables: Tables, hand: Hand, merge: bool = True) -> None:
        self.tables = tables
        self.grammar = tables.grammar
        self.rules = rules = tables.grammar.rules
        self.check = tables.deadline.check
        self.merge = merge
        self._hand = hand
        self._answers: dict[tuple[Part, Pair], bool] = {}
        self._forms: dict[tuple[Part, Pair], Iterator[Form]] = {}
        self._asked: Counter[Part] = Counter()
        self._field: Field | None = None
        self._sieving = (
            tuple(each for each in rules.operators if each.arity > 1) == BASIC
            and rules.brackets
            and not (rules.ordered or rules.join)
        )

    def forms(self, part: Part, value: Pair, sieve: Sieve | None = None) -> Iterator[Form]:
        """The expressions of a part with this value, lazily. Each is built once, then replayed."""
        source = self._forms.get((part, value)) or self.build(part, value, sieve)
        kept, mine = tee(source)
        self.tables.keep(self._forms, (part, value), kept, 4)
        return mine

    def build(self, part: Part, value: Pair, sieve: Sieve | None = None) -> Iterator[Form]:
        exact, ordered = Fraction(*value), self.rules.ordered
        for digits in self.grammar.spellings(part, value):
            number = Expression(exact, digits=digits)
            yield Form(number, key_from(number, (), ordered))
        if len(part.hand) == 1 and not (part.unary or part.minus):
            return
        seen = set()
        sieve = self._sieve_for(part, value, sieve)
        for step, parts, values in self._ways(part, value, sieve):
            absorbed = self._absorbs(step, value)
            for forms in self._operands(parts, values, absorbed, sieve):
                self.check()
                operands, keys = zip(*(forms[::-1] if step.swapped else forms), strict=True)
                expression = Expression(exact, step.operator, operands)
                key = key_from(expression, keys, ordered)
                if key.text not in seen:
                    if self.merge:
                        seen.add(key.text)
                    self.tables.spend(12)
                    yield Form(expression, key)

    def _operands(
        self, parts: Sequence[Part], values: Sequence[Pair], absorbed: bool, sieve: Sieve | None
    ) -> Iterator[tuple[Form, ...]]:
        firsts = self.forms(parts[0], values[0], sieve)
        for first in islice(firsts, 1) if absorbed and values[0] != ZERO else firsts:
            if len(parts) == 1:
                yield (first,)
            else:
                for rest in self._operands(parts[1:], values[1:], absorbed, None):
                    yield (first, *rest)

    def makes(self, part: Part, value: Pair, sieve: Sieve | None = None) -> bool:
        if (table := self.tables.table(part)) is not None:
            return value in table
        if self.rules.join and any(self.grammar.spellings(part, value)):
            return True
        if not self.grammar.allows(value):
            return False
        if (answer := self._answers.get((part, value))) is not None:
            return answer
        # Make a part's table once the questions to it have cost about as much.
        self._asked[part] += 1
        if self._asked[part] == 8 ** (len(part.hand) + part.unary - 3) and not sieve:
            self.tables.tabulate(part)
        answer = any(self._ways(part, value, self._sieve_for(part, value, sieve)))
        return self.tables.keep(self._answers, (part, value), answer, 2)

    def _ways(self, part: Part, value: Pair, sieve: Sieve | None) -> Iterator[Way]:
        if not self.grammar.allows(value):
            return
        shortlist = sieve.shortlists(part.hand, value) if sieve else None
        for cut in self.tables.cuts(part):
            parts, steps, place = cut
            knowns = shortlist(parts[0].hand, parts[1].hand) if shortlist else None
            if knowns is None:
                knowns = self.tables.choices(parts[:place] + parts[place + 1 :])
            elif not knowns:
                continue
            self.check()
            if value == ZERO:
                yield from self._zero_products(cut, sieve)
                steps = tuple(step for step in steps if not self._absorbs(step, value))
            asked = parts[place]
            table = self.tables.table(asked)
            for known in knowns:
                self.check()
                for step in steps:
                    needs: Iterable[Pair]
                    if step.shortcuts and value[0] and known[0][0]:
                        needs = (step.shortcuts[place](value, known[0]),)
                    else:
                        needs = self._needs(step, cut, value, known)
                    for need in needs:
                        if self.makes(asked, need, sieve) if table is None else need in table:
                            yield Way(step, parts, (*known[:place], need, *known[place:]))

    def _needs(self, step: Step, cut: Cut, value: Pair, known: tuple[Pair, ...]) -> Iterator[Pair]:
        """The values of the largest operand that would do. With no inverse, try all it has."""
        place = cut.largest
        candidates = step.candidates(place, value, known)
        for need in self.tables.values(cut.parts[place]) if candidates is None else candidates:
            self.check()
            if step.apply(*known[:place], need, *known[place:]) == value:
                yield need

    def _absorbs(self, step: Step, value: Pair) -> bool:
        """0 × anything is the same solution whatever the anything, so one will do."""
        return value == ZERO and step.operator in PRODUCTS and not self.rules.ordered and self.merge

    def _zero_products(self, cut: Cut, sieve: Sieve | None) -> Iterator[Way]:
        for step in cut.steps:
            if self._absorbs(step, ZERO):
                for place in (1, 0) if step.operator is MULTIPLY else (int(step.swapped),):
                    if self.makes(cut.parts[place], ZERO, sieve):
                        other = cut.parts[1 - place]
                        anything = next((v for v in self.tables.values(other) if v != ZERO), ZERO)
                        values = (ZERO, anything) if place == 0 else (anything, ZERO)
                        if step.apply(*values) and self.makes(other, anything):
                            yield Way(step, cut.parts, values)

    def _sieve_for(self, part: Part, value: Pair, inherited: Sieve | None) -> Sieve | None:
        size = len(part.hand)
        if size < 5 or not self._sieving or part.unary:
            return None
        if inherited and inherited.covers(part.hand, value):
            return inherited
        if size not in SIEVE_SIZES or (self.rules.whole and size <= _LARGEST_PLAIN_WHOLE):
            return None
        from solver.search import residues, sieve  # NumPy takes longer to import than most searches

        self._field = self._field or residues.field_for(self._hand, self.tables)
        fresh = sieve.Sieve(self._field, part.hand, value)
        return fresh if fresh.covers(part.hand, value) else None
