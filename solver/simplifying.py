"""The simplest way to write a solution."""

from fractions import Fraction

from solver.checking.faults import form_fault
from solver.expression import Expression, combine
from solver.notation.printing import brackets
from solver.operators import (
    ADD,
    DIVIDE,
    MULTIPLY,
    NEGATE,
    PRODUCTS,
    SUBTRACT,
    SUMS,
    Operator,
)
from solver.puzzle import Puzzle
from solver.sameness import Key, key

Family = tuple[Operator, Operator]


def effort(expression: Expression) -> tuple[int, int, int, int]:
    """Lower is simpler: steps that are fractions, negative steps, brackets, divisions."""
    fractions = negatives = divisions = 0
    parts = [expression]
    for part in parts:
        if part.operator:
            parts += part.operands
            fractions += part.value.denominator > 1
            negatives += part.value.numerator < 0
            divisions += part.operator is DIVIDE
    return fractions, negatives, brackets(expression), divisions


def simplest(expression: Expression, same_as: Key, puzzle: Puzzle) -> Expression:
    """The solution tidied, unless that would break a rule or make it another solution."""
    ordered = puzzle.rules.ordered
    if ordered and not puzzle.rules.brackets:  # there is only one way to write it
        return expression
    try:
        tidied = _from_the_left(expression) if ordered else _tidy(expression)
    except OverflowError:
        return expression
    if tidied == expression:
        return expression
    if key(tidied, ordered).text == same_as.text and not form_fault(tidied, puzzle):
        return tidied
    return expression


def _tidy(expression: Expression) -> Expression:
    """Each chain in one order: add or multiply first, so that no step is negative or a fraction."""
    operator = expression.operator
    if operator is None:
        return expression
    family = SUMS if operator in SUMS else PRODUCTS if operator in PRODUCTS else None
    if family is None:
        return Expression(expression.value, operator, tuple(map(_tidy, expression.operands)))
    over: list[Expression] = []
    under: list[Expression] = []
    _flatten(expression, family, over, under)
    over.sort(key=_weight, reverse=True)
    under.sort(key=_weight, reverse=True)
    links = [(family[0], part) for part in over[1:]] + [(family[1], part) for part in under]
    if family is PRODUCTS and over[0].operator in SUMS and all(b.value == 1 for _, b in links):
        return _tidy(_on_first_term(over[0], links))
    return _link(over[0], links, expression.value)


def _flatten(
    part: Expression, family: Family, over: list[Expression], under: list[Expression]
) -> None:
    if part.operator not in family:
        part = _tidy(part)
        if part.operator not in family:
            over.append(part)
            return
    left, right = part.operands
    _flatten(left, family, over, under)
    if part.operator is family[0]:
        _flatten(right, family, over, under)
    else:
        _flatten(right, family, under, over)


def _weight(part: Expression) -> tuple[bool, bool, Fraction]:
    return part.value != 1, part.operator is not None, part.value


def _link(
    first: Expression, links: list[tuple[Operator, Expression]], value: Fraction
) -> Expression:
    for operator, part in links[:-1]:
        first = combine(operator, first, part)
    operator, part = links[-1]
    return Expression(value, operator, (first, part))


def _on_first_term(part: Expression, ones: list[tuple[Operator, Expression]]) -> Expression:
    """(a + b) × 1 needs brackets, and a × 1 + b does not."""
    if part.operator not in SUMS:
        return _link(part, ones, part.value)
    left, right = part.operands
    return Expression(part.value, part.operator, (_on_first_term(left, ones), right))


def _from_the_left(expression: Expression) -> Expression:
    """Without needless brackets, and otherwise unchanged."""
    operator = expression.operator
    if operator is None:
        return expression
    operands = tuple(map(_from_the_left, expression.operands))
    *before, last = operands
    family = SUMS if operator is ADD else PRODUCTS if operator in (MULTIPLY, NEGATE) else ()
    if last.operator and last.operator in family:
        left = _from_the_left(combine(operator, *before, last.operands[0]))
        return Expression(expression.value, last.operator, (left, last.operands[1]))
    return Expression(expression.value, operator, operands)


def without_minus(expression: Expression) -> Expression | None:
    """The expression's magnitude with no minus sign in front of any part, if there is a way."""
    operator, operands = expression.operator, expression.operands
    if all(part.operator is not NEGATE for part in expression.parts()) and expression.value >= 0:
        return expression
    parts = [part for operand in operands if (part := without_minus(operand))]
    if operator is None or len(parts) < len(operands):
        return None
    if operator is NEGATE:
        return parts[0]
    if operator in SUMS:
        left, right = operands
        alike = (left.value < 0) == ((right.value < 0) != (operator is SUBTRACT))
        operator = ADD if alike else SUBTRACT
        if not alike:
            parts.sort(key=lambda part: part.value, reverse=True)
    try:
        rewritten = combine(operator, *parts)
    except ArithmeticError:
        return None
    return rewritten if rewritten.value == abs(expression.value) else None
