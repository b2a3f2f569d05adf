"""When two solutions are the same: reduce each to a key, bottom up. docs/games.md has the rule.

A key depends only on the operator and on the keys and signs of the operands. So the search may
keep one expression for each key at every level, and lose no distinct solution.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from hashlib import blake2b
from typing import NamedTuple

from solver.expression import Expression
from solver.operators import ADD, MULTIPLY, NEGATE, PRODUCTS, SUBTRACT, SUMS, Operator
from solver.puzzle import Puzzle


class Key(NamedTuple):
    text: str  # equal exactly for parts that are the same
    size: int  # the part's magnitude if that is 0 or 1, otherwise 2
    chain: Operator | None = None  # ADD for a sum, MULTIPLY for a product
    over: tuple[Key, ...] = ()  # what the chain adds or multiplies
    under: tuple[Key, ...] = ()  # what it subtracts or divides by


def fingerprint(expression: Expression, puzzle: Puzzle) -> str:
    """A short name for a solution's key. Answers are stored by it: a change needs a migration."""
    text = key(expression, puzzle.rules.ordered).text
    return blake2b(text.encode(), digest_size=8).hexdigest()


def key(expression: Expression, ordered: bool) -> Key:
    return key_from(expression, [key(each, ordered) for each in expression.operands], ordered)


def key_from(expression: Expression, keys: Sequence[Key], ordered: bool) -> Key:
    """The key of an expression, given those of its operands."""
    operator, operands = expression.operator, expression.operands
    top, bottom = expression.value.as_integer_ratio()
    size = 0 if top == 0 else 1 if abs(top) == bottom else 2
    if operator is None:
        return Key(f"{top if ordered else abs(top)}/{bottom}", size)
    if ordered:
        idle = len(keys) == 1 and operands[0].value == expression.value  # 1!, 2!, √1
        return keys[0] if idle else _in_order(operator, keys)
    if len(keys) == 1 and abs(operands[0].value) == abs(expression.value):  # also −a and (−1)²
        return keys[0]
    if operator in SUMS:
        left, right = operands[0].value, operands[1].value
        return _sum(keys[0], keys[1], left, right, operator is SUBTRACT, top < 0, size)
    if operator in PRODUCTS:
        return _product(keys[0], keys[1], operator is not MULTIPLY, size)
    # The magnitude tells 2^(3 − 1) from 2^(1 − 3), whose operands reduce alike.
    return Key(f"{operator.name}[{abs(top)}/{bottom}]({_listed(keys)})", size)


def _sum(
    a: Key, b: Key, left: Fraction, right: Fraction, minus: bool, negative: bool, size: int
) -> Key:
    a_over, a_under = _sides(a, ADD, (left.numerator < 0) ^ negative)
    b_over, b_under = _sides(b, ADD, (right.numerator < 0) ^ negative ^ minus)
    return _chain(ADD, a_over + b_over, a_under + b_under, 0, size)


def _product(a: Key, b: Key, divided: bool, size: int) -> Key:
    if size == 0:
        return min((each for each in (a, b) if each.size == 0), key=_shortest)
    a_over, a_under = _sides(a, MULTIPLY, False)
    b_over, b_under = _sides(b, MULTIPLY, divided)
    return _chain(MULTIPLY, a_over + b_over, a_under + b_under, 1, size)


def _sides(part: Key, chain: Operator, flipped: bool) -> tuple[tuple[Key, ...], tuple[Key, ...]]:
    over, under = (part.over, part.under) if part.chain is chain else ((part,), ())
    return (under, over) if flipped else (over, under)


def _chain(
    chain: Operator, above: tuple[Key, ...], below: tuple[Key, ...], idle: int, size: int
) -> Key:
    over = sorted([part for part in above if part.size != idle])
    under = sorted([part for part in below if part.size != idle])
    if not over:
        spare = [part for part in above + below if part.size == idle]
        over = sorted(spare, key=_shortest)[:1]
    for part in under[::-1]:
        if part in over and len(over) + len(under) > 2:
            over.remove(part)
            under.remove(part)
    if len(over) == 1 and not under:
        return over[0]
    text = f"{chain.name}({_listed(over)};{_listed(under)})"
    return Key(text, size, chain, tuple(over), tuple(under))


def _in_order(operator: Operator, keys: Sequence[Key]) -> Key:
    """Only needless brackets are forgotten: a + (b − c), a × (b ÷ c), −(a × b), −(−a)."""
    first, last = keys[0], keys[-1]
    if operator is NEGATE and first.chain is NEGATE:
        return first.over[0]
    if operator is NEGATE and first.chain in PRODUCTS:
        return _in_order(first.chain, [_in_order(NEGATE, first.over[:1]), first.over[1]])
    if (operator is ADD and last.chain in SUMS) or (
        operator is MULTIPLY and last.chain in PRODUCTS
    ):
        assert last.chain
        return _in_order(last.chain, [_in_order(operator, [first, last.over[0]]), last.over[1]])
    return Key(f"{operator.name}({_listed(keys)})", 2, operator, tuple(keys))


def _listed(keys: Sequence[Key]) -> str:
    return ",".join([each.text for each in keys])


def _shortest(part: Key) -> tuple[int, str]:
    return len(part.text), part.text
