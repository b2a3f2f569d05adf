"""Text out, in ASCII and as Python reads it."""

from dataclasses import replace
from fractions import Fraction

from solver.expression import Expression
from solver.joining import RECURS
from solver.notation import printing
from solver.operators import (
    DIVIDE,
    DOUBLE_FACTORIAL,
    FACTORIAL,
    MULTIPLY,
    POWER,
    ROOT,
    SQUARE,
    Operator,
)

_IN_PYTHON = {
    operator: replace(operator, written=written)
    for operator, written in {
        MULTIPLY: "{} * {}",
        DIVIDE: "{} / {}",
        POWER: "{}**{}",
        ROOT: "sqrt({})",
        FACTORIAL: "factorial({})",
        DOUBLE_FACTORIAL: "factorial2({})",
    }.items()
}
_ROUND = Operator("round", round, "round({})")


def infix(expression: Expression) -> str:
    return str(_translated(expression)).replace("−", "-")


def steps(expression: Expression) -> list[str]:
    """Like `Expression.steps`."""
    lines = [
        f"{infix(printing.last_operation(part))} = {infix(printing.as_number(part))}"
        for part in printing.worked(expression)
    ]
    return lines or [infix(expression)]


def _translated(part: Expression) -> Expression:
    if part.operator is None:
        return Expression(part.value) if RECURS in part.digits else part
    operator, operands = part.operator, tuple(map(_translated, part.operands))
    if operator is SQUARE:
        operator, operands = POWER, (*operands, Expression(Fraction(2)))
    if operator in (FACTORIAL, DOUBLE_FACTORIAL) and _may_be_float(part.operands[0]):
        operands = (Expression(operands[0].value, _ROUND, operands),)  # factorial takes no float
    return Expression(part.value, _IN_PYTHON.get(operator, operator), operands)


def _may_be_float(expression: Expression) -> bool:
    return any(
        part.operator in (DIVIDE, POWER, ROOT) or "." in part.digits or part.value.denominator > 1
        for part in expression.parts()
    )
