"""`solve` and `closest`: which parts to search, in what order, and how to write what is found."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from solver.expression import Expression
from solver.operators import BASIC, SUMS
from solver.phrases import Phrase, PuzzleError
from solver.puzzle import Puzzle
from solver.search import programs
from solver.search.backward import Search
from solver.search.deadline import Deadline, OutOfTime
from solver.search.forms import Form, build
from solver.search.pairs import Pair
from solver.search.parts import Hand, Part
from solver.search.tables import Tables
from solver.simplifying import effort, simplest

# Up to so many numbers, it takes no time to find every writing and put the simplest first.
_LARGEST_SORTED = 4


def solve(
    puzzle: Puzzle, *, timeout: float | None = None, every_form: bool = False
) -> Iterator[Expression]:
    """The distinct solutions, lazily and in a fixed order.

    The iterator raises TimeoutError once `timeout` seconds have passed since this call.
    With `every_form`, it gives every stack program that makes the target, with nothing merged.
    """
    deadline = Deadline(timeout)
    if every_form:
        return programs.every_form(puzzle, deadline)
    return _solutions(puzzle, _search(puzzle, deadline, puzzle.target < 0))


def reach(
    puzzle: Puzzle, targets: Iterable[int], timeout: float | None = None
) -> Iterator[tuple[int, Expression | None]]:
    """Each target once, lazily, with a simplest solution, or with None if it has none.

    The puzzle's own target is ignored. The iterator raises TimeoutError like that of `solve`.
    """
    search = _search(puzzle, Deadline(timeout), True)
    return (
        (target, next(_solutions(replace(puzzle, target=Fraction(target)), search), None))
        for target in dict.fromkeys(targets)
    )


def closest(puzzle: Puzzle, timeout: float | None = None) -> Expression:
    """The expression whose value is nearest the target; the lower value on a tie.

    Raises TimeoutError like `solve`, and PuzzleError if the rules allow no expression at all.
    """
    # At 0, a negative value wins a tie.
    search = _search(puzzle, Deadline(timeout), puzzle.target <= 0)
    best = None
    try:
        for value, last in _nearest_values(puzzle, search):
            found = next(_solutions(replace(puzzle, target=value), search), None)
            best = found or best
            if found and last:
                break
    except OutOfTime as error:
        error.best = best
        raise
    if best is None:
        raise PuzzleError(Phrase("Under these rules, these numbers make nothing at all."))
    return best


def _nearest_values(puzzle: Puzzle, search: Search) -> Iterator[tuple[Fraction, bool]]:
    """Candidates, each with whether making it ends the search."""
    target = puzzle.target
    yield target, True
    fractions = any(each.denominator > 1 for each in (target, *puzzle.numbers))
    if puzzle.rules.whole and not puzzle.rules.join and not fractions:
        # A miss is mostly by one or two, and asking is far quicker than listing every value.
        yield from ((target + offset, True) for offset in (-1, 1, -2, 2))
    top, bottom = target.as_integer_ratio()
    best: Pair | None = None
    gap = 0  # from the target, times both denominators
    for part in _roots(puzzle):
        for value in search.tables.values(part):
            miss = value[0] * bottom - top * value[1]
            nearer = abs(miss) * best[1] - gap * value[1] if best else -1
            if nearer < 0 or (nearer == 0 and miss < 0):
                best, gap = value, abs(miss)
                yield Fraction(*best), False


def _search(puzzle: Puzzle, deadline: Deadline, negative: bool) -> Search:
    """Where + − × ÷ make a positive value from positive numbers, no step need be negative:
    turning each negative difference around gives the same solution."""
    rules, hand = puzzle.rules, _hand(puzzle)
    can_turn = {*SUMS} <= {*rules.operators} <= {*BASIC} and rules.brackets and not rules.ordered
    signed = negative or min(hand)[0] < 0 or not can_turn
    return Search(Tables(rules, signed, deadline), hand)


def _hand(puzzle: Puzzle) -> Hand:
    hand = [number.as_integer_ratio() for number in puzzle.numbers]
    return tuple(hand if puzzle.rules.ordered else sorted(hand))


def _roots(puzzle: Puzzle) -> Iterator[Part]:
    """The fewest numbers first, then the fewest unary operators."""
    numbers = _hand(puzzle)
    for size in range(1, len(numbers) + 1):
        for unary in puzzle.unary_counts:
            for hand in programs.hands(numbers, puzzle.rules, size):
                yield Part(hand, unary)
                if puzzle.rules.leading_minus:
                    yield Part(hand, unary, minus=True)


def _solutions(puzzle: Puzzle, search: Search) -> Iterator[Expression]:
    target = puzzle.target.as_integer_ratio()
    seen: set[str] = set()
    try:
        for part in _roots(puzzle):
            search.check()
            forms: Iterable[Form] = build(search, part, target)
            if len(part.hand) <= _LARGEST_SORTED and not part.unary:
                forms = sorted(forms, key=lambda form: effort(form.expression))
            for expression, key in forms:
                if key.text not in seen:
                    seen.add(key.text)
                    search.check()
                    yield simplest(expression, key, puzzle)
    finally:
        search.tables.own.forms.clear()  # they refer back to the search, and would keep it alive
