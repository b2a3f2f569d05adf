"""From steps to one expression: which numbers are cards, and which are earlier results."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice

from solver.checking.steps import is_number
from solver.expression import Expression
from solver.operators import DIVIDE, MULTIPLY, POWER, SQUARE, Operator
from solver.puzzle import Puzzle

Pool = tuple[Expression, ...]
Hopeful = Callable[[Pool, int], bool]  # given the unused results, and the count of steps read

# Text can be built to have astronomically many readings, so only so many are tried.
_MOST_READINGS = 30
_MOST_DEAD_ENDS = 500


def candidates(steps: Sequence[Expression], puzzle: Puzzle) -> Iterator[Expression]:
    """The readings worth judging: the likeliest, then those that could use the hand rightly."""
    hand, operators = puzzle.numbers, puzzle.rules.operators
    yield from filter(None, islice(readings(steps, hand, operators), _MOST_READINGS))
    if len(steps) > 1:
        attempts = readings(steps, hand, operators, _hopeful(steps, puzzle))
        yield from islice(filter(None, islice(attempts, _MOST_DEAD_ENDS)), _MOST_READINGS)


def _hopeful(steps: Sequence[Expression], puzzle: Puzzle) -> Hopeful:
    """A quick test that drops a reading early. It compares spellings, so that 12 fits 1 and 2."""
    hand = _spelling(*map(Expression, puzzle.numbers))
    supply = Counter(hand)
    unbroken = puzzle.rules.ordered and not puzzle.rules.subset
    written = [Counter(part.value for part in step.parts() if _spells(part)) for step in steps]
    later = [Counter[Fraction]()]
    for values in reversed(written):
        later.insert(0, later[0] + values)

    def hopeful(results: Pool, done: int) -> bool:
        return (
            (not unbroken or _spelling(results[0]) in hand)
            and Counter(_spelling(*results)) <= supply
            and Counter(each.value for each in results[done == len(steps) :]) <= later[done]
        )

    return hopeful


def _spelling(*expressions: Expression) -> str:
    numbers = (part for each in expressions for part in each.parts() if not part.operator)
    return "".join(map(str, numbers)).replace(".", "")


def readings(
    steps: Sequence[Expression],
    cards: Sequence[Fraction],
    operators: Sequence[Operator],
    hopeful: Hopeful | None = None,
) -> Iterator[Expression | None]:
    """The ways to read the steps as one expression, the likeliest first. None is a dead end.

    A written number may be the result of an earlier step, and "−3" or "1/2" may be one card or
    an operation. The pool holds the results and the cards that are still unused. Where both fit,
    people mostly start a step from a result, and bring a card to it.
    """

    def fold(index: int, pool: Pool) -> Iterator[Expression | None]:
        for step, rest in read(steps[index], pool, True):
            results = (each for each in rest if each.operator)
            if hopeful and not hopeful((step, *results), index + 1):
                yield None
            elif index + 1 == len(steps):
                yield step
            else:
                yield from fold(index + 1, (step, *rest))

    def read(part: Expression, pool: Pool, starts: bool) -> Iterator[tuple[Expression, Pool]]:
        fits = [at for at, item in enumerate(pool) if item.value == part.value and _spells(part)]
        results = [at for at in fits if pool[at].operator]
        decimal = "." in part.digits  # .5 may be made of a 5, and leave the card 1/2 for later
        card = [at for at in fits if not pool[at].operator and not decimal][:1]
        for at in results + card if starts else card + results:
            item = pool[at] if pool[at].operator or part.operator else part
            yield item, pool[:at] + pool[at + 1 :]
        if part.operator is None:
            if not card:
                yield part, pool
            return
        for operator, typed in _meanings(part, operators, pool):
            for operands, rest in read_all(typed, pool, starts):
                yield Expression(part.value, operator, operands), rest

    def read_all(parts: Pool, pool: Pool, starts: bool) -> Iterator[tuple[Pool, Pool]]:
        if not parts:
            yield (), pool
            return
        for first, rest in read(parts[0], pool, starts):
            for others, left in read_all(parts[1:], rest, False):
                yield (first, *others), left

    return fold(0, tuple(map(Expression, cards)))


def _spells(part: Expression) -> bool:
    """Whether this may stand for a card or a result. 8/3 may, but 8/2 is always a division."""
    divides = any(each.operator is DIVIDE for each in part.parts())
    return is_number(part) and (part.value.denominator > 1 or not divides)


def _meanings(
    part: Expression, allowed: Sequence[Operator], pool: Pool
) -> Iterator[tuple[Operator | None, Pool]]:
    """The operation as typed, and others of the same value that are typed alike."""
    first, last = part.operands[0], part.operands[-1]
    if part.operator is POWER and SQUARE in allowed and last.digits == "2":
        yield SQUARE, (first,)
        if POWER not in allowed:
            return
    if part.operator is DIVIDE and first.operator is MULTIPLY and last.operator is None:
        factor, top = first.operands  # 3 × 1/2
        fraction = Expression(top.value / last.value, DIVIDE, (top, last))
        if _spells(fraction) and any(item.value == fraction.value for item in pool):
            yield MULTIPLY, (factor, fraction)
    yield part.operator, part.operands
    if part.operator is SQUARE and POWER in allowed:
        yield POWER, (first, Expression(Fraction(2)))
