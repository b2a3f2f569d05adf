"""Many targets at once: the easy ones first, in one search that keeps what it has learnt."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, product

from solver.expression import Expression
from solver.operators import BASIC
from solver.search.backward import GaveUp, Search
from solver.search.finder import Finder
from solver.search.pairs import Pair, step_for
from solver.search.parts import Part

Outcome = tuple[int, Expression | None]

# Each round gives every open target so much patience, with or without the NumPy searches. Work is
# counted and not timed, so the order is the same on every run.
_ROUNDS = ((100, False), (1000, False), (10_000, True), (math.inf, True))
_GUIDED_ROUNDS = ((0, True), *_ROUNDS[2:])  # the guided search needs no patience
_LISTED_PER_TARGET = 100
_MOST_LISTED = 60_000
_FEWEST_CHAINED = 7
_MOST_CHAINS = 20_000


def settled(finder: Finder, targets: list[int]) -> Iterator[Outcome]:
    """The solutions as they are found, and the gaps when the work or the time is at an end."""
    gaps = []
    try:
        for target, solution in _outcomes(finder, targets):
            if solution:
                yield target, solution
            else:
                gaps.append((target, None))
    except TimeoutError:
        yield from gaps
        raise
    yield from gaps


def _outcomes(finder: Finder, targets: list[int]) -> Iterator[Outcome]:
    search = finder.search
    makers, unlisted = _listed(finder, targets)
    chains = _chains(search, unlisted[0], targets) if unlisted else {}
    for patience, search.sieves in _GUIDED_ROUNDS if finder.guide else _ROUNDS:
        still_open = []
        for target in targets:
            search.check()
            search.patience = patience
            if target not in makers and (target, 1) in chains:
                yield target, finder.tidied(chains[target, 1])
                continue
            roots = [makers[target]] if target in makers else unlisted
            try:
                yield target, next(finder.solutions(Fraction(target), roots), None)
            except GaveUp:
                still_open.append(target)
        targets = still_open


def _listed(finder: Finder, targets: list[int]) -> tuple[dict[int, Part], list[Part]]:
    """List the values of the first roots, while that is cheaper than asking them for each target.

    Gives the first root that makes each target, and the roots that are left to ask.
    """
    wanted = {(target, 1) for target in targets}
    makers: dict[int, Part] = {}
    allowance = min(_LISTED_PER_TARGET * len(wanted), _MOST_LISTED)
    roots = finder.roots()
    for part in roots:
        values = list(islice(finder.search.tables.values(part), allowance))
        allowance -= len(values)
        if not allowance:
            return makers, [part, *roots]
        for target, _ in wanted.intersection(values):
            makers.setdefault(target, part)
        if len(makers) == len(wanted):
            break
    return makers, []


def _chains(search: Search, root: Part, targets: list[int]) -> dict[Pair, Expression]:
    """The small whole values that a large root makes by taking in one number at a time.

    That is most of a range, for less than it would cost to ask for a few of its targets.
    """
    rules = search.rules
    if len(root.hand) < _FEWEST_CHAINED or root.unary or root.minus or not rules.brackets:
        return {}
    steps = [step_for(operator) for operator in rules.operators if operator in BASIC]
    bound = 4 * max(map(abs, targets), default=0) + 100
    first, *rest = root.hand if rules.ordered else reversed(root.hand)
    chains = {first: Expression(Fraction(*first))}
    for number in rest:
        card = Expression(Fraction(*number))
        shorter, chains = islice(chains.items(), _MOST_CHAINS), {}
        for step, (value, chain) in product(steps, shorter):
            search.check()
            result = step.apply(value, number)
            small = result and result[1] == 1 and abs(result[0]) <= bound
            if result and small and result not in chains and search.grammar.allows(result):
                chains[result] = Expression(Fraction(result[0]), step.operator, (chain, card))
    return chains
