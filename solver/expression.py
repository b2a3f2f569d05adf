"""Exact expressions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from solver.notation import printing
from solver.operators import Operator


@dataclass(frozen=True, slots=True, repr=False)
class Expression:
    """A number, or an operator and its operands. `str()` gives the infix form."""

    value: Fraction
    operator: Operator | None = None
    operands: tuple[Expression, ...] = ()
    digits: str = ""  # how a number is spelt, where that matters: 123, .4

    def steps(self) -> list[str]:
        """The working, one operation to a line: "8 ÷ 3 = 8/3"."""
        return [printing.step(part) for part in printing.worked(self)] or [str(self)]

    def rpn(self) -> str:
        """Reverse Polish notation: "8 3 8 3 / - /"."""
        return " ".join(printing.word(part) for part in self.parts())

    def parts(self) -> Iterator[Expression]:
        """Every number and operation, in the order of working."""
        backwards, pending = [], [self]
        while pending:
            backwards.append(part := pending.pop())
            pending += part.operands
        return reversed(backwards)

    def __str__(self) -> str:
        return printing.infix(self)

    def __repr__(self) -> str:
        return f"<Expression {self}>"


def combine(operator: Operator, *operands: Expression) -> Expression:
    """Raises ArithmeticError if the step has no value."""
    return Expression(operator.apply(*[each.value for each in operands]), operator, operands)
