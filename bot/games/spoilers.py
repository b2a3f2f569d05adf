"""Whether showing something would give a puzzle away."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product
from typing import TypeAlias

from solver import Expression, Puzzle, check
from solver.front_end import number
from solver.operators import ADD, MULTIPLY, NEGATE, POWER, PRODUCTS, SQUARE, SUMS, Operator

NEAR_MISS = 10  # where the closest answer wins, one this near is worth copying
MOST_STEPS = 20_000  # of one examination, which then ends in doubt

# An expression, or just the numbers of what cannot be examined: it is unread, or there is too much.
Shown: TypeAlias = Expression | tuple[Fraction, ...]
Used: TypeAlias = tuple[Fraction, ...]  # some of a puzzle's numbers, sorted and without their signs


def is_same(asked: Puzzle, playing: Puzzle) -> bool:
    """The same numbers and target, under any rules. Their order counts only where it is a rule."""
    if playing.rules.ordered:
        return (asked.target, asked.numbers) == (playing.target, playing.numbers)
    return (asked.target, sorted(asked.numbers)) == (playing.target, sorted(playing.numbers))


def read(puzzle: Puzzle, solution: str) -> Shown:
    """What a solution that was stored as text shows."""
    return check(puzzle, solution).expression or puzzle.numbers


def gives_away(shown: Shown, puzzle: Puzzle) -> bool:
    examination = _Examination(puzzle)
    if isinstance(shown, Expression):
        return examination.shows(shown)
    return examination.suffice(map(Expression, shown))


class _Spoiled(Exception):
    """A solution was seen, or there is too much to examine."""


class _Examination:
    """Looks for a solution of one puzzle: whole or in part, negated, inverted or padded."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.hand = Counter(map(abs, puzzle.numbers))
        self.steps = 0
        allowed = {*puzzle.rules.operators}
        self.allowed = allowed | {POWER} if SQUARE in allowed else allowed

    def suffice(self, numbers: Iterable[Expression]) -> bool:
        """Whether a solution could be made of these numbers."""
        held = Counter(each for leaf in numbers for used in self._spellings(leaf) for each in used)
        puzzle, shared = self.puzzle, list((self.hand & held).elements())
        if not puzzle.rules.subset:
            return self.hand <= held
        reach = math.prod(sum(each.as_integer_ratio()) for each in shared)  # under + − × ÷
        bounded = not (puzzle.capped or puzzle.rules.join)
        return len(shared) > 1 and not (bounded and reach + NEAR_MISS < abs(puzzle.target))

    def shows(self, expression: Expression) -> bool:
        if not self.suffice(part for part in expression.parts() if not part.operator):
            return False
        try:
            self._uses(expression)
        except _Spoiled:
            return True
        return False

    def _uses(self, part: Expression) -> set[Used]:
        """The sets of the puzzle's numbers that make this part's size, once padding is dropped."""
        operator, operands = part.operator, part.operands
        if operator is None:
            found = {used for used in self._spellings(part) if self._fits(used)}
        elif operator in SUMS or operator in PRODUCTS:
            found = self._chain(part, ADD if operator in SUMS else MULTIPLY)
        else:
            inner = list(map(self._uses, operands))
            unchanged = (i for i, each in enumerate(operands) if abs(each.value) == abs(part.value))
            found = {used for index in unchanged for used in inner[index]}
            if operator in self.allowed:  # a square may be written with an exponent
                whole = (tuple(sorted(sum(choice, ()))) for choice in product(*inner))
                found |= inner[0] | set(filter(self._fits, whole))
        for used in found:
            self._test(used, part.value)
        return found

    def _chain(self, part: Expression, chain: Operator) -> set[Used]:
        """Any choice of a sum's terms, or a product's factors, can be read off it."""
        choices: set[tuple[Used, Fraction]] = {((), Fraction(chain is MULTIPLY))}
        for term, value in _terms(part, chain):
            for more, (used, so_far) in product(self._uses(term), list(choices)):
                if self._fits(joined := tuple(sorted(used + more))):
                    total = so_far + value if chain is ADD else so_far * value
                    self._test(joined, total)
                    choices.add((joined, total))
        return {used for used, value in choices if used and abs(value) == abs(part.value)}

    def _spellings(self, leaf: Expression) -> set[Used]:
        """3/4 reads as a 3 and a 4, and where digits may be joined, 12 as a 1 and a 2."""
        size = abs(leaf.value)
        ways = [[size]]
        if size.denominator > 1 and not leaf.digits:
            ways.append(list(map(Fraction, size.as_integer_ratio())))
        digits = "".join(filter(str.isdecimal, leaf.digits or number(size)))
        in_turn = not self.puzzle.rules.ordered or digits in "".join(map(str, self.puzzle.numbers))
        if self.puzzle.rules.join and in_turn:
            ways.append([Fraction(int(each)) for each in digits])
        return {tuple(sorted(way)) for way in ways}

    def _fits(self, used: Used) -> bool:
        self.steps += 1
        if self.steps > MOST_STEPS:
            raise _Spoiled
        return all(used.count(each) <= self.hand[each] for each in used)

    def _test(self, used: Used, value: Fraction) -> None:
        rules, target = self.puzzle.rules, abs(self.puzzle.target)
        if len(used) == len(self.puzzle.numbers) or (rules.subset and len(used) > 1):
            near = abs(abs(value) - target) <= NEAR_MISS * rules.nearest
            if near or abs(value) * target == 1:
                raise _Spoiled


def _terms(
    part: Expression, chain: Operator, against: bool = False
) -> Iterator[tuple[Expression, Fraction]]:
    """Each link of a chain, with what it adds or multiplies by."""
    if part.operator in (SUMS if chain is ADD else PRODUCTS):
        yield from _terms(part.operands[0], chain, against)
        yield from _terms(part.operands[1], chain, against != (part.operator is not chain))
    elif part.operator is NEGATE and chain is ADD:
        yield from _terms(part.operands[0], chain, not against)
    else:
        yield part, part.value if not against else -part.value if chain is ADD else 1 / part.value
