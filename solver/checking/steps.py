"""From typed equations to steps: work each side out, and see that the sides agree."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Literal, NamedTuple

from solver.checking.faults import cards_for, operator_fault
from solver.expression import Expression
from solver.joining import RECURS
from solver.limits import CAP, CAP_DIGITS
from solver.notation import numerals, printing
from solver.notation.answers import Equation, Working
from solver.notation.arithmetic import Node
from solver.notation.cleaning import excerpt, plain
from solver.notation.strict import bare_sides
from solver.notation.tokens import Unreadable
from solver.operators import DIVIDE, NEGATE, POWER, ROOT, Operator
from solver.phrases import Phrase
from solver.puzzle import Puzzle

_MOST_INHERITED = 3  # forms; otherwise 1×1 = 1×1 = 1×1 … would have quadratically many
_MOST_RECALLED = 24  # earlier values, of which a decimal may be the rounding


class Step(NamedTuple):
    """One value, and each way in which it was written. Any of those may be the one meant."""

    forms: tuple[Expression, ...]
    has_result: bool  # whether the player wrote what it comes to
    goes_on: bool  # whether more is done to it, so that it is no answer

    @property
    def value(self) -> Fraction:
        return self.forms[0].value


class BadStep(Exception):
    def __init__(self, reason: Literal["undefined", "false_step", "not_allowed"], phrase: Phrase):
        self.reason, self.phrase = reason, phrase


class Worked(NamedTuple):
    steps: list[Step]
    faults: list[BadStep | Unreadable]  # the lines that gave no steps
    ends_in_fault: bool


def work_through(working: Working, puzzle: Puzzle) -> Worked:
    steps: list[Step] = []
    faults: list[BadStep | Unreadable] = []
    rounding, failed = _Rounding(puzzle), False
    for line in working.lines:
        if failed := isinstance(line, Unreadable):
            faults.append(line)
            continue
        try:
            sides = rounding.sides(line)
            if len(working.lines) == 1 and len(sides) == 2 and puzzle.numbers:
                # "… = 24" on a lone expression names the goal. Missing it is a wrong value.
                worked = [e for e in sides if e.value != puzzle.target or not may_be_one_number(e)]
                sides = sides if sides[0].value == sides[1].value else worked
            steps += [*_steps_of(sides, line.goes_on)]
        except BadStep as error:
            fault = error.reason == "undefined" and operator_fault(line.sides, puzzle)
            faults.append(BadStep("not_allowed", fault) if fault else error)
            failed = True
    results = {puzzle.target, *(step.value for step in steps)} if working.labels else set()
    if not results.issuperset(numerals.value(numerals.spelling(e)) for e in working.labels):
        return Worked([], [Unreadable(Phrase("An operator is missing here."))], True)
    return Worked(steps, faults, failed)


class _Rounding:
    """Reads 2.67 as the 8/3 that an earlier side made, and so too a whole number after ≈."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.earlier: list[tuple[int, int]] = []  # far quicker than Fractions
        self.rounded: set[str] = set()

    def sides(self, equation: Equation) -> list[Expression]:
        nodes, sides = equation.sides, list[Expression]()
        if len(nodes) == 2 and not nodes[0].operator:  # "2.67 ≈ 8/3"
            nodes = nodes[::-1]
        for node in nodes:
            if equation.approximate and node.digits:
                self.rounded.add(node.digits)
            sides.append(work_out(node, partial(self.exact, bool(sides and not node.operator))))
            self.earlier += [each.value.as_integer_ratio() for each in sides[-1].parts()]
        return sides

    def exact(self, is_result: bool, number: Expression) -> Expression:
        """A result rounds the side before it. Any other number is first itself, or a card."""
        if "." not in number.digits and number.digits not in self.rounded:
            return number
        recalled = self.earlier[-1 if is_result else -_MOST_RECALLED :]
        values = [(abs(top), bottom) for top, bottom in reversed(recalled)]
        is_card = not is_result and cards_for(number, self.puzzle)
        if is_card or number.value.as_integer_ratio() in values:
            return number
        whole, _, places = number.digits.replace(RECURS, "").partition(".")
        typed, scale = int(whole + places), 10 ** len(places)
        for top, bottom in values:
            if 2 * top * scale // bottom - 2 * typed in (-1, 0, 1):  # rounded up, or cut off
                return Expression(Fraction(top, bottom))
        return number


def expression_in(text: str) -> Expression:
    """Bare arithmetic, such as a program writes. Raises BadStep or Unreadable."""
    return work_out(bare_sides(plain(text))[0])


def work_out(node: Node, meaning: Callable[[Expression], Expression] | None = None) -> Expression:
    if node.operator is None:
        value = numerals.value(node.digits)
        if max(value.as_integer_ratio()) >= CAP:
            raise _too_large(excerpt(node.digits))
        number = Expression(value, digits="" if "/" in node.digits else node.digits)
        return meaning(number) if meaning else number
    operands = tuple([work_out(each, meaning) for each in node.operands])
    try:
        value = node.operator.apply(*[each.value for each in operands])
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


def _steps_of(sides: Sequence[Expression], goes_on: bool) -> Iterator[Step]:
    """The steps in one equation. Raises BadStep if its sides disagree.

    A side either restates the one before, "(13 − 9) × 6 = 4 × 6", or carries on from its result,
    "6 + 6 = 12 + 6". "4 × 6 = 24 × 1" may do either, so its second step has both forms.
    """
    forms = [sides[0]]
    for last, side in pairwise(sides):
        equal = side.value == last.value
        if forms[0].operator and _starts_with(side, last.value):
            yield Step(tuple(forms), True, goes_on=True)
            forms = [side, *forms[-_MOST_INHERITED:]] if equal else [side]
        elif not equal:
            raise BadStep("false_step", _disagreement(forms, side))
        elif side.operator:
            forms = [*forms, side] if is_number(side) or not is_number(forms[0]) else [side, *forms]
    yield Step(tuple(forms), len(sides) > 1 and any(map(is_number, (sides[0], sides[-1]))), goes_on)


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
