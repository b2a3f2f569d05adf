"""Expressions, built lazily and only along the ways that reach the wanted value."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice, tee
from typing import TYPE_CHECKING, NamedTuple

from solver.expression import Expression
from solver.operators import ADD, PRODUCTS, SUMS, Operator
from solver.sameness import Key, key_from
from solver.search.backward import Search
from solver.search.pairs import ZERO, Pair
from solver.search.parts import Part
from solver.search.tables import TINY
from solver.simplifying import effort

if TYPE_CHECKING:
    from solver.search.sieve import Sieve


class Form(NamedTuple):
    expression: Expression
    key: Key


def build(search: Search, part: Part, value: Pair, sieve: Sieve | None = None) -> Iterator[Form]:
    """The part's expressions with this value: each distinct one, some of them more than once."""
    exact, ordered = Fraction(*value), search.rules.ordered
    regroups = search.grammar.regroups(part)
    if regroups and value == ZERO:
        if not search.makes(part, ZERO):
            return
        regroups = False  # the key of a 0 depends on how its chain is grouped
    if regroups and part.hand.count(ZERO) > 1:
        yield from _with_spare_zero(search, part, value)
        return
    for digits in search.grammar.spellings(part, value):
        number = Expression(exact, digits=digits)
        yield Form(number, key_from(number, (), ordered))
    sieve = search.sieve_for(part, value, sieve)
    for step, parts, values in search.ways(part, value, sieve):
        absorbed = search.absorbs(step, value)
        for forms in _operands(search, parts, values, absorbed, sieve):
            search.check()
            operands, keys = zip(*(forms[::-1] if step.swapped else forms), strict=True)
            if regroups and _rearranged(step.operator, operands):
                continue
            expression = Expression(exact, step.operator, operands)
            yield Form(expression, key_from(expression, keys, ordered))


def first_form(search: Search, part: Part, value: Pair) -> Expression:
    """One way to write a value that the part is known to make."""
    return next(build(search, part, value)).expression


def _with_spare_zero(search: Search, part: Part, value: Pair) -> Iterator[Form]:
    """One 0 does all that several can: 0 × the unwanted numbers, plus or minus the others."""
    place = part.hand.index(ZERO)
    fewer = Part(part.hand[:place] + part.hand[place + 1 :])
    zero = Expression(Fraction(0))
    for expression, key in build(search, fewer, value):
        yield Form(Expression(expression.value, ADD, (expression, zero)), key)


def _rearranged(operator: Operator, operands: Sequence[Expression]) -> bool:
    """Whether the same chain also turns up as a + b + c − d − e, or the like with × and ÷."""
    family = SUMS if operator in SUMS else PRODUCTS
    if operator not in family:
        return False
    left, right = operands[0].operator, operands[1].operator
    if operator is family[1]:
        return right in family
    return family[1] in (left, right) or left is right is operator


def _operands(
    search: Search,
    parts: Sequence[Part],
    values: Sequence[Pair],
    absorbed: bool,
    sieve: Sieve | None,
) -> Iterator[tuple[Form, ...]]:
    """Every choice of one form for each operand, lazily."""
    firsts = _distinct(search, parts[0], values[0], sieve)
    if absorbed and values[0] != ZERO:
        firsts = islice(firsts, 1)
    if len(parts) == 1:
        return zip(firsts)
    if len(parts) == 2 and parts[1].bulk <= TINY and not absorbed:
        seconds = _distinct(search, parts[1], values[1], None)
        return ((first, second) for first in firsts for second in seconds)
    return (
        (first, *rest)
        for first in firsts
        for rest in _operands(search, parts[1:], values[1:], absorbed, None)
    )


def _distinct(search: Search, part: Part, value: Pair, sieve: Sieve | None) -> Iterable[Form]:
    """One form for each key. It is built once, and replayed for whoever asks again."""
    if part.bulk > TINY:
        cache = search.tables.own
        source = cache.forms.get((part, value)) or _first_of_each(search, part, value, sieve)
        cache.forms[part, value], mine = tee(source)
        return mine
    cache = search.tables.shared
    if (known := cache.forms.get((part, value))) is None:
        best: dict[str, Form] = {}
        for form in build(search, part, value):
            rival = best.setdefault(form.key.text, form)
            if rival is not form and effort(form.expression) < effort(rival.expression):
                best[form.key.text] = form
        cache.spend(5 * len(best))
        known = cache.forms[part, value] = list(best.values())
    return known


def _first_of_each(search: Search, part: Part, value: Pair, sieve: Sieve | None) -> Iterator[Form]:
    seen = set()
    for form in build(search, part, value, sieve):
        if form.key.text not in seen:
            seen.add(form.key.text)
            search.tables.own.spend(36)
            yield form
