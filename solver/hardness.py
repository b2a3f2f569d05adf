"""How hard people find a puzzle.

Every way to write a solution is a path that a player might stumble on, and is the less likely
the more its steps cost. A puzzle is easy if it has one cheap path, or many dearer ones.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, tee
from typing import NamedTuple

from solver.expression import Expression
from solver.puzzle import Puzzle
from solver.search.backward import Search
from solver.search.deadline import Deadline
from solver.search.finder import Finder
from solver.search.pairs import Pair
from solver.search.parts import Part
from solver.solving import solve

MOST_PATHS = 1000


class Features(NamedTuple):
    size: float  # log(1 + |result|), summed over the steps
    fractions: float  # steps whose result is not whole
    ones: float  # steps that work with a 1
    repeats: float  # the log of the ways to swap equal numbers, each of which is the same path


# Fitted by benchmarks/fit_difficulty.py.
WEIGHTS = Features(size=0.59, fractions=3.91, ones=-1.23, repeats=-1.1)


def difficulty(puzzle: Puzzle, timeout: float | None = None) -> float:
    """Higher is harder, and infinite if unsolvable. Raises TimeoutError like `solve`."""
    costs = [cost(path) for path in paths(puzzle, timeout)]
    if not costs:
        return math.inf
    least = min(costs)  # taken out first, so that the sum cannot round to 0
    return least - math.log(math.fsum(math.exp(least - each) for each in costs))


def paths(puzzle: Puzzle, timeout: float | None = None) -> list[Expression]:
    """The solutions with their rearrangements, those of the fewest numbers first.

    A large puzzle gives only one, since a second can take far longer to find or to rule out.
    """
    largest = 4 if puzzle.capped else 6 if puzzle.rules.brackets else 9
    if len(puzzle.numbers) > largest:
        return list(islice(solve(puzzle, timeout=timeout), 1))
    finder = Finder(puzzle, Deadline(timeout), puzzle.target < 0)
    target = puzzle.target.as_integer_ratio()
    found = (path for part in finder.roots() for path in _paths(finder.search, part, target))
    return list(islice(found, MOST_PATHS))


def _paths(search: Search, part: Part, value: Pair) -> Iterator[Expression]:
    exact = Fraction(*value)
    for digits in search.grammar.spellings(part, value):
        yield Expression(exact, digits=digits)
    for step, parts, values in search.ways(part, value, None):
        for operands in _choices(search, parts, values):
            yield Expression(exact, step.operator, operands[::-1] if step.swapped else operands)


def _choices(
    search: Search, parts: Sequence[Part], values: Sequence[Pair]
) -> Iterator[tuple[Expression, ...]]:
    """Every choice of one path for each operand, lazily."""
    if not parts:
        yield ()
        return
    rests = _choices(search, parts[1:], values[1:])
    for first in _paths(search, parts[0], values[0]):
        rests, again = tee(rests)
        for rest in again:
            yield (first, *rest)


def cost(path: Expression) -> float:
    return sum(weight * amount for weight, amount in zip(WEIGHTS, features(path), strict=True))


def step_cost(operands: Sequence[Pair], result: Pair) -> float:
    """One step's share of a path's cost. The rest, for repeats, is the same for a whole hand."""
    top, bottom = result
    size = math.log(bottom + abs(top)) - math.log(bottom)
    return (
        WEIGHTS.size * size + WEIGHTS.fractions * (bottom > 1) + WEIGHTS.ones * ((1, 1) in operands)
    )


def features(path: Expression) -> Features:
    size, fractions, ones = 0.0, 0, 0
    numbers: Counter[tuple[int, int]] = Counter()
    for part in path.parts():
        top, bottom = part.value.as_integer_ratio()
        if part.operator is None:
            numbers[top, bottom] += 1
            continue
        size += math.log(bottom + abs(top)) - math.log(bottom)
        fractions += bottom > 1
        ones += any(each.value == 1 for each in part.operands)
    repeats = math.log(math.prod(map(math.factorial, numbers.values())))
    return Features(size, fractions, ones, repeats)
