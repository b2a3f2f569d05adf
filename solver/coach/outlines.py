"""A solution as a person sees it: the facts that its idea and its sentences are drawn from."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from solver.coach import chains
from solver.coach.glosses import is_trick
from solver.expression import Expression
from solver.games import Rules
from solver.operators import MULTIPLY, SUMS

LARGE = 25  # Countdown's smallest large number


class Adjusted(NamedTuple):
    """(large + change) × times."""

    large: Fraction
    change: Fraction
    times: Fraction


@dataclass(frozen=True)
class Outline:
    solution: Expression
    rules: Rules

    @cached_property
    def core(self) -> Expression:
        """Without what changes nothing. In a row of digits, some always happen to cancel."""
        return chains.core(self.solution, trim=not self.in_a_row)

    @cached_property
    def last(self) -> Expression:
        """The core, as a last step on two parts."""
        return chains.in_two(self.core)

    @cached_property
    def spare(self) -> list[Fraction]:
        """The numbers that the core does without."""
        if self.core is self.solution:
            return []
        used, needed = (
            Counter(abs(each.value) for each in chains.numbers(part))
            for part in (self.solution, self.core)
        )
        return sorted((used - needed).elements())

    @cached_property
    def idle(self) -> Expression | None:
        """The step that turns all the spare numbers into a 1 or a 0, if there is one."""
        for step in chains.steps(self.solution) if len(self.spare) > 1 else ():
            if step.value in (0, 1) and sorted(n.value for n in chains.numbers(step)) == self.spare:
                return step
        return None

    @property
    def in_a_row(self) -> bool:
        return self.rules.join and self.rules.ordered and not self.rules.brackets

    @property
    def uses_all(self) -> bool:
        return not self.rules.subset

    @cached_property
    def joined(self) -> list[Expression]:
        """The numbers that are made of several digits, or with a point."""
        parts = chains.numbers(self.solution) if self.rules.join else ()
        return [each for each in parts if len(each.digits) > 1]

    @cached_property
    def blocks(self) -> list[Expression]:
        """The largest parts of the core that end in a step such as √ or !."""

        def within(part: Expression) -> list[Expression]:
            if is_trick(part):
                return [part]
            return [block for operand in part.operands for block in within(operand)]

        return within(self.core)

    @cached_property
    def adjusted(self) -> Adjusted | None:
        """The main product, if it multiplies a large number that was changed a little first."""
        main = self.last
        if main.operator in SUMS:
            main = chains.in_two(main.operands[0])
        if main.operator is not MULTIPLY:
            return None
        times, factor = sorted(main.operands, key=lambda each: each.value)
        links = chains.terms(factor, SUMS)
        large = max((t.part.value for t in links if not (t.inverted or t.part.operator)), default=0)
        change = factor.value - large
        if large >= LARGE and 0 < 2 * abs(change) < large:
            return Adjusted(Fraction(large), change, times.value)
        return None
