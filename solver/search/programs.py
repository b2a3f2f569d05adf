"""Every stack program for a puzzle, by brute force: the oracle for everything faster.

A program is a sequence of numbers and operators, and an operator of arity k lowers the stack by
k − 1. Choose a well-formed shape, fill in the operators, then fill in the numbers.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import TypeVar

from solver.checking.faults import form_fault
from solver.expression import Expression, combine
from solver.games import Rules
from solver.joining import joined, orders, value_of
from solver.operators import NEGATE, Operator
from solver.puzzle import Puzzle
from solver.search.deadline import Deadline

T = TypeVar("T")
Shape = tuple[int, ...]  # the arity at each place; 0 is a number
Template = tuple[Operator | None, ...]  # None is a number
Program = tuple[Operator | Expression, ...]


def every_form(puzzle: Puzzle, deadline: Deadline) -> Iterator[Expression]:
    for program in programs(puzzle, deadline):
        expression = run(program)
        if expression and expression.value == puzzle.target and not form_fault(expression, puzzle):
            yield expression


def hands(numbers: Sequence[T], rules: Rules, size: int) -> Iterator[tuple[T, ...]]:
    """The distinct choices of `size` numbers. In an unordered game, pass them sorted."""
    if rules.subset or size == len(numbers):
        yield from dict.fromkeys(combinations(numbers, size))


def programs(puzzle: Puzzle, deadline: Deadline) -> Iterator[Program]:
    rules = puzzle.rules
    numbers = puzzle.numbers if rules.ordered else sorted(puzzle.numbers)
    for size in range(1, len(numbers) + 1):
        for hand in hands(numbers, rules, size):
            for unary in puzzle.unary_counts:
                for count in range(1 if rules.join else size, size + 1):
                    for template in _templates(count, unary, rules, deadline):
                        for leaves in _leaves(hand, count, rules, deadline):
                            supply = iter(leaves)
                            yield tuple(each or next(supply) for each in template)


def run(program: Program) -> Expression | None:
    """None if some step has no value."""
    stack: list[Expression] = []
    try:
        for item in program:
            if isinstance(item, Operator):
                stack[-item.arity :] = [combine(item, *stack[-item.arity :])]
            else:
                stack.append(item)
    except ArithmeticError:
        return None
    return stack[0]


def shapes(numbers: int, unary: int, arities: Sequence[int], depth: int = 0) -> Iterator[Shape]:
    """The ways to place so many numbers and unary operators, and end with one value."""
    if not numbers and not unary and depth == 1:
        yield ()
    for arity in (*reversed(arities), 0):
        left = numbers - (arity == 0), unary - (arity == 1)
        if arity <= depth and min(left) >= 0:
            for rest in shapes(*left, arities, depth + 1 - arity):
                yield (arity, *rest)


def _templates(count: int, unary: int, rules: Rules, deadline: Deadline) -> Iterator[Template]:
    def fill(shape: Shape, floors: tuple[int, ...]) -> Iterator[Template]:
        """From the last place, the root, so that one that needs brackets is dropped early."""
        deadline.check()
        if not shape:
            yield ()
        elif shape[-1] == 0:
            yield from ((*rest, None) for rest in fill(shape[:-1], floors[:-1]))
        else:
            for each in rules.operators:
                if each.arity == shape[-1] and (rules.brackets or floors[-1] <= each.precedence):
                    for rest in fill(shape[:-1], floors[:-1] + each.floors):
                        yield (*rest, each)

    for shape in shapes(count, unary, sorted({each.arity for each in rules.operators})):
        for template in fill(shape, (0,)):
            yield template
            depth = 0
            for place, arity in enumerate(shape if rules.leading_minus else (), start=1):
                depth += 1 - arity
                if depth == 1:  # the stack holds just the part that comes first
                    yield (*template[:place], NEGATE, *template[place:])


def _leaves(
    hand: Sequence[Fraction], count: int, rules: Rules, deadline: Deadline
) -> Iterator[tuple[Expression, ...]]:
    def group(order: Sequence[Fraction], count: int) -> Iterator[tuple[Expression, ...]]:
        deadline.check()
        if not count:
            yield ()
            return
        for length in range(len(order) if count == 1 else 1, len(order) - count + 2):
            firsts = [Expression(order[0])] if length == 1 else []
            if rules.join and all(len(str(each)) == 1 for each in order[:length]):
                texts = joined("".join(map(str, order[:length])), rules)
                firsts += [Expression(value_of(text), digits=text) for text in texts]
            for first in firsts:
                yield from ((first, *rest) for rest in group(order[length:], count - 1))

    for order in [hand] if rules.ordered else orders(hand):
        yield from group(order, count)
