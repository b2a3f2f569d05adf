"""Text out. Brackets stand only where a parser or a person would misread it without them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from solver.operators import (
    ATOM,
    EXPONENT,
    NEGATE,
    POSTFIX,
    PREFIX,
    PRODUCT,
    SIGN,
    Fixity,
    Operator,
)

if TYPE_CHECKING:
    from solver.expression import Expression

_MOST_PLACES = 8


def number(value: Fraction) -> str:
    return str(value).replace("-", "−")


def result(expression: Expression) -> str:
    """The value. What was made from decimals stays a decimal: 24 + 4.4 is 28.4, not 142/5."""
    if expression.value.denominator > 1 and any("." in e.digits for e in expression.parts()):
        return decimal(expression.value)
    return number(expression.value)


def decimal(value: Fraction) -> str:
    """With a decimal point, if it ends soon enough. Otherwise as a fraction."""
    whole, rest = divmod(abs(value) * 10**_MOST_PLACES, 10**_MOST_PLACES)
    if rest.denominator > 1 or not rest:
        return number(value)
    return f"{'−' * (value < 0)}{whole}.{int(rest):0{_MOST_PLACES}}".rstrip("0")


def infix(expression: Expression, first: bool = True) -> str:
    """`first` says that nothing stands to the left, so a negative number needs no brackets."""
    if expression.operator is None:
        return expression.digits or number(expression.value)
    return operation(expression.operator, expression.operands, first)


def operation(operator: Operator, operands: Sequence[Expression], first: bool = True) -> str:
    texts = []
    first = first and operator.fixity is not Fixity.PREFIX
    for operand, floor in zip(operands, operator.floors, strict=True):
        first = first or operator.fixity is Fixity.CALL
        precedence = _precedence(operand, first)
        # On one line, few can tell how far the exponent of 7^2^0 or 2^3! reaches.
        raised = operator.precedence == floor == EXPONENT and precedence in (EXPONENT, POSTFIX)
        bare = precedence >= floor and not raised
        text = infix(operand, first) if bare else ""
        # √(5 + 1)² is read as the square of a root, so a root of that square needs brackets.
        if not bare or (floor == PREFIX and text.startswith("(")):
            text = f"({infix(operand)})"
        texts.append(text)
        first = False
    return operator.written.format(*texts)


def worked(expression: Expression) -> list[Expression]:
    """The operations that get a line of working, in order.

    "−(3) = −3" says nothing. So a minus shares the line of the operation that it negates, as in
    "−(1 + 2) = −3", and a minus on a card shares the line that uses it.
    """
    if expression.operator is None or _is_negated_card(expression):
        return []
    inner = expression
    while inner.operator is NEGATE:
        inner = inner.operands[0]
    return [*(part for operand in inner.operands for part in worked(operand)), expression]


def step(expression: Expression) -> str:
    """The last operation, on the values of its operands, and its result."""
    if _is_negated_card(expression):  # as a move of its own, which "−3 = −3" would not look like
        return f"−({expression.operands[0]}) = {result(expression)}"
    return f"{last_operation(expression)} = {result(expression)}"


def last_operation(expression: Expression) -> Expression:
    if expression.operator is NEGATE:
        return replace(expression, operands=(last_operation(expression.operands[0]),))
    operands = (each if _is_negated_card(each) else as_number(each) for each in expression.operands)
    return replace(expression, operands=tuple(operands))


def _is_negated_card(part: Expression) -> bool:
    return part.operator is NEGATE and part.operands[0].operator is None and part.value <= 0


def as_number(expression: Expression) -> Expression:
    """An operation's result, to stand in a later step."""
    if expression.operator is None:
        return expression
    written = result(expression)
    return type(expression)(expression.value, digits=written if "." in written else "")


def word(expression: Expression) -> str:
    """The word that ends the expression in RPN."""
    if expression.operator:
        return expression.operator.name
    return expression.digits or str(expression.value)


def brackets(expression: Expression) -> int:
    """How many pairs of brackets the grouping needs. In (−3)² or 7^(2^0) they are only spelling."""
    if expression.operator is None:
        return 0
    count = int(expression.operator.fixity is Fixity.CALL)
    for operand, floor in zip(expression.operands, expression.operator.floors, strict=True):
        if operand.operator:
            count += brackets(operand) + (operand.operator.precedence < floor)
    return count


def _precedence(expression: Expression, first: bool) -> int:
    if expression.operator:
        return expression.operator.precedence
    top, bottom = expression.value.as_integer_ratio()
    if top < 0 and not first:
        return 0
    return PRODUCT if bottom > 1 and not expression.digits else SIGN if top < 0 else ATOM
