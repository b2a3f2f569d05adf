"""One puzzle's solutions: which parts to search, in what order, and how to write what is found."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from solver.expression import Expression
from solver.operators import BASIC, MULTIPLY, SUMS
from solver.puzzle import Puzzle
from solver.sameness import key
from solver.search import programs
from solver.search.backward import Search
from solver.search.deadline import Deadline
from solver.search.forms import Form, build
from solver.search.parts import Part
from solver.search.tables import Tables
from solver.simplifying import effort, simplest

if TYPE_CHECKING:
    from solver.search.guided import Guide
    from solver.search.sieve import Sieve

# Up to so many numbers, it takes no time to find every writing and put the simplest first.
_LARGEST_SORTED = 4
_FEWEST_GUIDED = 10
_GUIDED_EFFORT = 2000  # a second or two of work; what the guide finds at all, it finds early
_BEFORE_THE_GUIDE = 5  # where numbers may be left out, solutions of so few still come first


class Finder:
    """Searches a puzzle's numbers and rules for any target; for one below 0 only if `negative`."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline, negative: bool) -> None:
        self.puzzle = puzzle
        rules = puzzle.rules
        numbers = [number.as_integer_ratio() for number in puzzle.numbers]
        hand = tuple(numbers if rules.ordered else sorted(numbers))
        self._any_order = rules.brackets and not rules.ordered
        # Where + − × ÷ make a positive value from positive numbers, no step need be negative:
        # turning each negative difference around gives the same solution.
        can_turn = self._any_order and {*SUMS} <= {*rules.operators} <= {*BASIC}
        signed = negative or min(hand)[0] < 0 or not can_turn
        self.search = Search(Tables(rules, signed, deadline), hand)
        # Only + − × and perhaps ÷, with brackets and in any order.
        self.is_plain = self.search.grammar.arithmetic and puzzle.unary_counts == range(1)

    def roots(self) -> Iterator[Part]:
        """What a whole solution may use: the fewest numbers first, then the fewest unary steps."""
        numbers, rules = self.search.hand, self.puzzle.rules
        for size in range(1 if rules.subset else len(numbers), len(numbers) + 1):
            for unary in self.puzzle.unary_counts:
                for hand in programs.hands(numbers, rules, size):
                    yield Part(hand, unary)
                    if rules.leading_minus:
                        yield Part(hand, unary, minus=True)

    @cached_property
    def guide(self) -> Guide | None:
        """The guided search, if the hand is big and the rules allow all that it does."""
        puzzle = self.puzzle
        if len(puzzle.numbers) < _FEWEST_GUIDED or not self._any_order:
            return None
        if 0 not in puzzle.unary_counts or not {*SUMS, MULTIPLY} <= {*puzzle.rules.operators}:
            return None
        if sum(number not in (0, 1) for number in puzzle.numbers) <= _BEFORE_THE_GUIDE:
            return None  # zeros and ones leave the complete search little to go astray in
        from solver.search.guided import Guide  # NumPy takes longer to import than most searches

        return Guide(self.search)

    def solutions(
        self, target: Fraction, roots: list[Part] | None = None, sieve: Sieve | None = None
    ) -> Iterator[Expression]:
        """The distinct solutions. Only one such iterator may be in use at a time."""
        forms = self._forms(target, self.roots() if roots is None else roots, sieve)
        seen: set[str] = set()
        try:
            for expression, same_as in forms:
                if same_as.text not in seen:
                    seen.add(same_as.text)
                    self.search.check()
                    yield simplest(expression, same_as, self.puzzle)
        finally:
            self.search.tables.own.forms.clear()  # they refer to the search, and keep it alive

    def first(self, target: Fraction) -> Expression | None:
        return next(self.solutions(target), None)

    def tidied(self, expression: Expression) -> Expression:
        return simplest(expression, key(expression, self.puzzle.rules.ordered), self.puzzle)

    def _forms(
        self, target: Fraction, roots: Iterable[Part], sieve: Sieve | None
    ) -> Iterator[Form]:
        value = target.as_integer_ratio()
        guided = self._guided(target)
        for part in roots:
            self.search.check()
            if part.bulk > _BEFORE_THE_GUIDE:
                yield from guided  # which is spent after the first time
            if len(part.hand) < len(self.search.hand):  # then larger roots need its table anyway
                table = self.search.tables.table(part)
                if table is not None and value not in table:
                    continue
            forms: Iterable[Form] = build(self.search, part, value, sieve)
            if len(part.hand) <= _LARGEST_SORTED and not part.unary:
                forms = sorted(forms, key=lambda form: effort(form.expression))
            yield from forms

    def _guided(self, target: Fraction) -> Iterator[Form]:
        whole = target.denominator == 1 and self.search.grammar.allows((target.numerator, 1))
        if whole and self.search.sieves and self.guide:
            found = self.guide.solutions(target.numerator, _GUIDED_EFFORT)
            seen = set()
            for count, expression in enumerate(found):
                yield (form := Form(expression, key(expression, ordered=False)))
                seen.add(form.key.text)
                if count > 200 * len(seen):  # it is going round in circles
                    return
