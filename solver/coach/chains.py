"""Chains: runs of + and −, or of × and ÷, and how to trim and regroup them.

What is decided here rests on a chain's terms, never on their order or grouping. So rearranging a
solution does not change its idea.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from math import prod
from typing import NamedTuple

from solver.expression import Expression
from solver.operators import ADD, BASIC, DIVIDE, MULTIPLY, PRODUCTS, SUBTRACT, SUMS, Operator
from solver.simplifying import Family

_LARGEST_GROUP = 3  # of terms that are tried together


class Term(NamedTuple):
    part: Expression
    inverted: bool = False  # it is subtracted, or divided by


def numbers(expression: Expression) -> list[Expression]:
    return [part for part in expression.parts() if not part.operator]


def steps(expression: Expression) -> list[Expression]:
    return [part for part in expression.parts() if part.operator]


def last_real_step(expression: Expression) -> Expression:
    """What is left without the final steps that change nothing: x × 1, x ÷ 1, x + 0, x − 0."""
    operator = expression.operator
    if operator in BASIC:
        left, right = expression.operands
        neutral = 1 if operator in PRODUCTS else 0
        if right.value == neutral:
            return last_real_step(left)
        if left.value == neutral and operator in (ADD, MULTIPLY):
            return last_real_step(right)
    return expression


def changes_nothing(part: Expression) -> bool:
    """Whether it is a step such as 1² or −x, whose one operand has the same magnitude."""
    return len(part.operands) == 1 and abs(part.value) == abs(part.operands[0].value)


def family_of(expression: Expression) -> Family | None:
    operator = expression.operator
    return SUMS if operator in SUMS else PRODUCTS if operator in PRODUCTS else None


def terms(part: Expression, family: Family, inverted: bool = False) -> list[Term]:
    if part.operator not in family:
        return [Term(part, inverted)]
    left, right = part.operands
    turned = inverted != (part.operator is family[1])
    return terms(left, family, inverted) + terms(right, family, turned)


def chain(links: Sequence[Term], family: Family) -> Expression:
    """The terms from left to right: those that are not inverted first, and of a sum the largest."""
    if family is SUMS:
        links = sorted(links, key=lambda term: -term.part.value)
    (made, _), *others = sorted(links, key=lambda term: term.inverted)
    for part, inverted in others:
        made = _step(family[inverted], made, part)
    return made


def total(links: Iterable[Term], family: Family) -> Fraction | int:
    if family is SUMS:
        return sum(-part.value if inverted else part.value for part, inverted in links)
    return prod(1 / part.value if inverted else part.value for part, inverted in links)


def core(expression: Expression, trim: bool = True) -> Expression:
    """Its magnitude, made without minus signs in front and, to `trim`, terms that cancel out."""
    if changes_nothing(expression):
        return core(expression.operands[0], trim)
    if expression.operator is None and expression.value < 0:
        return Expression(-expression.value)
    family = family_of(expression)
    if family is None or not expression.value:
        return expression
    written, links = terms(expression, family), []
    for part, inverted in written:
        inner = core(part, trim)
        turned = family is SUMS and (part.value * inner.value < 0) != (expression.value < 0)
        links += terms(inner, family, inverted != turned)
    while trim and (fewer := next(_without_idle(links, family), None)):
        links = fewer
    return expression if links == written else chain(links, family)


def _without_idle(links: list[Term], family: Family) -> Iterator[list[Term]]:
    for group, others in _groups(links):
        if total(group, family) == (family is PRODUCTS) and not all(t.inverted for t in others):
            yield others


def _groups(links: list[Term]) -> Iterator[tuple[list[Term], list[Term]]]:
    """A few of the terms, the fewest first, and the others."""
    for size in range(1, min(_LARGEST_GROUP + 1, len(links))):
        for places in combinations(range(len(links)), size):
            others = [term for place, term in enumerate(links) if place not in places]
            yield [links[place] for place in places], others


def in_two(kept: Expression) -> Expression:
    """A core, regrouped so that its last step shows how it works."""
    family = family_of(kept)
    if family is None or not kept.value:
        return kept
    links = terms(kept, family)
    if family is PRODUCTS:
        if kept.operator is MULTIPLY and all(e.value.denominator == 1 for e in kept.operands):
            return kept
        for group, others in _groups(links):
            if all(_is_factor(side) for side in (others, group)):
                return _step(MULTIPLY, chain(others, family), chain(group, family))
    elif products := [term for term in links if term.part.operator in PRODUCTS]:
        main = max(products, key=lambda term: term.part.value)
        others = [term for term in links if term is not main]
        if total(others, family) < 0:
            return _step(SUBTRACT, main.part, chain(_turned(others), family))
        if main.inverted:
            return _step(SUBTRACT, chain(others, family), main.part)
        halves = sorted([main.part, chain(others, family)], key=lambda half: -half.value)
        return _step(ADD, *halves)
    over, under = ([term for term in links if term.inverted is side] for side in (False, True))
    if not under:
        return kept
    last = DIVIDE if family is PRODUCTS else SUBTRACT
    return _step(last, chain(over, family), chain(_turned(under), family))


def _is_factor(links: list[Term]) -> bool:
    value = total(links, PRODUCTS)
    return value > 1 and value.denominator == 1 and not all(term.inverted for term in links)


def _turned(links: Iterable[Term]) -> list[Term]:
    return [Term(part, not inverted) for part, inverted in links]


def _step(operator: Operator, left: Expression, right: Expression) -> Expression:
    """Unlike `combine`, it has no size cap, which a regrouped chain might pass."""
    value = operator.exact(operator.function(left.value, right.value))
    return Expression(value, operator, (left, right))
