"""From typed equations to steps: work each side out, and see that the sides agree."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from solver.expression import Expression, combine
from solver.limits import CAP, CAP_DIGITS
from solver.notation import printing
from solver.notation.answers import Node
from solver.notation.cleaning import excerpt
from solver.operators import DIVIDE, NEGATE
from solver.phrases import Phrase


class BadStep(Exception):
    def __init__(self, reason: Literal["undefined", "false_step"], phrase: Phrase) -> None:
        self.reason = reason
        self.phrase = phrase


def work_out(node: Node) -> Expression:
    if node.operator is None:
        value = Fraction(node.digits)
        if max(value.as_integer_ratio()) >= CAP:
            raise _too_large(excerpt(node.digits))
        return Expression(value, digits=node.digits)
    operands = [work_out(operand) for operand in node.operands]
    try:
        return combine(node.operator, *operands)
    except ArithmeticError as error:
        step = printing.operation(node.operator, operands)
        if isinstance(error, OverflowError):
            raise _too_large(step) from None
        if isinstance(error, ZeroDivisionError):
            raise BadStep("undefined", Phrase("{step} divides by zero.", step=step)) from None
        raise BadStep(
            "undefined", Phrase("{step} has no value as a whole number or fraction.", step=step)
        ) from None


def _too_large(step: str) -> BadStep:
    return BadStep(
        "undefined",
        Phrase("{step} passes the limit of {limit} digits.", step=step, limit=CAP_DIGITS),
    )


def steps_of(sides: Sequence[Expression], run_on: bool) -> list[Expression]:
    """The steps in one equation. Raises BadStep if its sides disagree.

    A side either restates the one before, "(13 − 9) × 6 = 4 × 6", or carries on from its result,
    "6 + 6 = 12 + 6". Where both fit, as in "4 × 6 = 24 × 1", `run_on` decides.
    """
    steps = [sides[0]]
    for side in sides[1:]:
        last = steps[-1]
        equal = side.value == last.value
        if last.operator and _starts_with(side, last.value) and (run_on or not equal):
            steps.append(side)
        elif equal:
            steps[-1] = max(last, side, key=_detail)
        else:
            worked, claim = (side, last) if last.operator is None else (last, side)
            value = printing.number(worked.value)
            raise BadStep(
                "false_step",
                Phrase("{step} is {value}, not {claim}.", step=worked, value=value, claim=claim),
            )
    return steps


def _detail(side: Expression) -> int:
    """The fullest statement of a step is the one to judge. A result like −19/5 is not one."""
    return bool(side.operator) if is_number(side) else sum(1 for _ in side.parts())


def _starts_with(side: Expression, value: Fraction) -> bool:
    while side.operands:
        side = side.operands[0]
        if side.value == value and is_number(side):
            return True
    return False


def is_number(part: Expression) -> bool:
    """Whether this is how one number is written: 3, −3, 1/3 or −1/3."""
    if part.operator is NEGATE:
        return is_number(part.operands[0]) and part.operands[0].value > 0
    if part.operator is DIVIDE:
        top, bottom = part.operands
        return top.operator is not DIVIDE and is_number(top) and bottom.operator is None
    return part.operator is None
