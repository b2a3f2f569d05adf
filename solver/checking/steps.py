"""From typed equations to steps: work each side out, and see that the sides agree."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Literal, NamedTuple

from solver.expression import Expression, combine
from solver.limits import CAP, CAP_DIGITS
from solver.notation import numerals, printing
from solver.notation.answers import Working
from solver.notation.arithmetic import Arithmetic, Node
from solver.notation.cleaning import excerpt, plain
from solver.notation.context import tokenize
from solver.operators import DIVIDE, NEGATE, POWER, ROOT, Operator
from solver.phrases import Phrase
from solver.puzzle import Puzzle

_MOST_INHERITED = 3  # forms; otherwise 1×1 = 1×1 = 1×1 … would have quadratically many


class Step(NamedTuple):
    """One value, and each way in which it was written. Any of those may be the one meant."""

    forms: tuple[Expression, ...]
    has_result: bool  # whether the player wrote what it comes to

    @property
    def value(self) -> Fraction:
        return self.forms[0].value


class BadStep(Exception):
    def __init__(self, reason: Literal["undefined", "false_step"], phrase: Phrase) -> None:
        self.reason = reason
        self.phrase = phrase


def steps_in(working: Working, puzzle: Puzzle | None) -> list[Step]:
    """Raises BadStep, or Unreadable for a number that has no part in them."""
    equations = [[work_out(side) for side in sides] for sides in working.equations]
    if working.strays:
        _account_for_strays(working, [side for sides in equations for side in sides], puzzle)
    first = equations[0]
    if puzzle and len(equations) == 1 and len(first) == 2 and first[0].value != first[1].value:
        # "… = 24" on a lone expression names the goal. Missing it is a wrong value.
        equations = [[side for side in first if side.value != puzzle.target or not is_number(side)]]
    return [step for sides in equations for step in _steps_of(sides)]


def expression_in(text: str) -> Expression:
    """Bare arithmetic, such as a program writes. Raises BadStep or Unreadable."""
    text = plain(text)
    return work_out(Arithmetic(text, tokenize(text, {}), {}).expression())


def work_out(node: Node) -> Expression:
    if node.operator is None:
        value = numerals.value(node.digits)
        if max(value.as_integer_ratio()) >= CAP:
            raise _too_large(excerpt(node.digits))
        return Expression(value, digits="" if "/" in node.digits else node.digits)
    operands = tuple(map(work_out, node.operands))
    try:
        value = combine(node.operator, *operands).value
    except ArithmeticError as error:
        raise _undefined(node.operator, operands, error) from None
    return Expression(value, node.operator, operands, node.digits)


def _undefined(operator: Operator, operands: Sequence[Expression], error: Exception) -> BadStep:
    step = printing.operation(operator, operands)
    if isinstance(error, OverflowError):
        return _too_large(step)
    if isinstance(error, ZeroDivisionError):
        phrase = Phrase("{step} divides by zero.", step=step)
    elif operator in (ROOT, POWER) and operands[0].value:
        phrase = Phrase(
            "{step} is not a whole number or fraction. Every step must be one, "
            "even if a later step would undo the root.",
            step=step,
        )
    else:
        phrase = Phrase("{step} has no value as a whole number or fraction.", step=step)
    return BadStep("undefined", phrase)


def _too_large(step: str) -> BadStep:
    return BadStep(
        "undefined",
        Phrase("{step} passes the limit of {limit} digits.", step=step, limit=CAP_DIGITS),
    )


def _account_for_strays(working: Working, sides: list[Expression], puzzle: Puzzle | None) -> None:
    """A number by itself may be a result or the target. Apart from the steps, also a card."""
    results = {side.value for side in sides} | ({puzzle.target} if puzzle else set())
    cards = {part.value for side in sides for part in side.parts()}
    cards.update(puzzle.numbers if puzzle else ())
    for stray in working.strays:
        if stray.value not in results and (stray.tied or stray.value not in cards):
            raise stray.refusal


def _steps_of(sides: Sequence[Expression]) -> Iterator[Step]:
    """The steps in one equation. Raises BadStep if its sides disagree.

    A side either restates the one before, "(13 − 9) × 6 = 4 × 6", or carries on from its result,
    "6 + 6 = 12 + 6". "4 × 6 = 24 × 1" may do either, so its second step has both forms.
    """
    forms = [sides[0]]
    for last, side in pairwise(sides):
        equal = side.value == last.value
        if forms[0].operator and _starts_with(side, last.value):
            yield Step(tuple(forms), True)
            forms = [side, *forms[-_MOST_INHERITED:]] if equal else [side]
        elif not equal:
            raise BadStep("false_step", _disagreement(forms, side))
        elif side.operator:
            forms = [*forms, side] if is_number(side) or not is_number(forms[0]) else [side, *forms]
    yield Step(tuple(forms), len(sides) > 1 and any(map(is_number, (sides[0], sides[-1]))))


def _disagreement(forms: Sequence[Expression], side: Expression) -> Phrase:
    last = next((each for each in reversed(forms) if not is_number(each)), forms[0])
    worked, claim = (side, last) if last.operator is None and side.operator else (last, side)
    said = claim.digits or str(claim).replace(" ÷ ", "/") if is_number(claim) else str(claim)
    value = printing.decimal(worked.value) if "." in said else printing.result(worked)
    if is_number(worked) and worked.operator is not DIVIDE:
        return Phrase("{value} is not {claim}.", value=worked, claim=said)
    return Phrase("{step} is {value}, not {claim}.", step=worked, value=value, claim=said)


def _starts_with(side: Expression, value: Fraction) -> bool:
    while side.operands and not side.digits:
        side = side.operands[0]
        if side.value == value and is_number(side):
            return True
    return False


def is_number(part: Expression) -> bool:
    """Whether this is how one number is written: 3, −3, 1/3, −1/3 or 2⅓."""
    if part.operator is NEGATE:
        return part.value.numerator < 0 and is_number(part.operands[0])
    if part.operator is DIVIDE:
        top, bottom = part.operands
        return bottom.operator is None and top.operator is not DIVIDE and is_number(top)
    return part.operator is None or bool(part.digits)


def may_be_one_number(part: Expression) -> bool:
    """Whether this may stand for a card or a result. 8/3 may, but 8/2 is always a division."""
    if part.operator is None:
        return True
    unsigned = part.operands[0] if part.operator is NEGATE else part
    return is_number(part) and (part.value.denominator > 1 or unsigned.operator is not DIVIDE)


def numbers_in(form: Expression) -> Iterator[Expression]:
    """The numbers that an operation is written with, taking 8/3 as one."""
    pending = list(form.operands)
    while pending:
        part = pending.pop()
        if may_be_one_number(part):
            yield part
        else:
            pending += part.operands


def explains(step: Step, expression: Expression) -> bool:
    """Whether the step only shows the working of a part, as 6 × 4 does for (1 + 2 + 3) × 4."""
    for part in expression.parts():
        if part.value == step.value:
            inside = [each.value for each in part.parts()][:-1]
            if is_number(step.forms[0]) or _holds_all(inside, numbers_in(step.forms[0])):
                return True
    return False


def _holds_all(values: list[Fraction], numbers: Iterable[Expression]) -> bool:
    return Counter(each.value for each in numbers) <= Counter(values)
