"""The solution of a small hand whose paths weigh most in the difficulty model.

A solution that can be worked in many orders is stumbled on more often than its best order
suggests. Weights multiply along a path, so they are summed part by part, and no path is listed.
"""

import math
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from solver import hardness
from solver.coach import costs
from solver.coach.costs import Option, cheaper
from solver.expression import Expression
from solver.sameness import Key, key_from
from solver.search.finder import Finder
from solver.search.pairs import Pair
from solver.search.parts import Part


class _Weighed(NamedTuple):
    """All the writings of one solution of a part."""

    key: Key
    weight: float
    cheapest: Option


def heaviest(finder: Finder) -> Expression | None:
    """In its cheapest writing. The rules must not join digits."""
    search, ordered = finder.search, finder.puzzle.rules.ordered
    known: dict[tuple[Part, Pair], list[_Weighed]] = {}

    def solutions(part: Part, value: Pair) -> list[_Weighed]:
        if (part, value) in known:
            return known[part, value]
        exact, found = Fraction(*value), dict[str, _Weighed]()
        if part.hand == (value,) and not part.minus:
            card = Expression(exact)
            return known.setdefault(
                (part, value), [_Weighed(key_from(card, (), ordered), 1, Option(0, card))]
            )
        for step, parts, values in search.ways(part, value, None):
            order = -1 if step.swapped else 1
            ease = math.exp(-hardness.step_cost(values, value))
            cost = costs.step_cost(step.operator, values[::order], value)
            for operands in product(*map(solutions, parts[::order], values[::order])):
                keys, weights, options = zip(*operands, strict=True)
                option = costs.combined(step.operator, options, exact, cost)
                key, weight = key_from(option.expression, keys, ordered), ease * math.prod(weights)
                if same := found.get(key.text):
                    weight, option = weight + same.weight, cheaper(same.cheapest, option)
                found[key.text] = _Weighed(key, weight, option)
        return known.setdefault((part, value), list(found.values()))

    target = finder.puzzle.target.as_integer_ratio()
    every = (each for part in finder.roots() for each in solutions(part, target))
    best = max(every, key=lambda each: round(math.log(each.weight), 6), default=None)
    return best.cheapest.expression if best else None
