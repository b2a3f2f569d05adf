"""The three questions that the searches answer: `solve`, `reach` and `closest`."""

from collections.abc import Iterable, Iterator

from solver.expression import Expression
from solver.phrases import Phrase, PuzzleError
from solver.puzzle import Puzzle
from solver.search import nearest, programs, ranges
from solver.search.deadline import Deadline, OutOfTime
from solver.search.finder import Finder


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
    return Finder(puzzle, deadline, puzzle.target < 0).solutions(puzzle.target)


def reach(
    puzzle: Puzzle, targets: Iterable[int], timeout: float | None = None
) -> Iterator[tuple[int, Expression | None]]:
    """Each target once, lazily and in a fixed order, with a simplest solution or with None.

    None is a proof that there is no solution, and those come last. The puzzle's own target is
    ignored. The iterator raises TimeoutError like that of `solve`, after all that is settled.
    """
    deadline = Deadline(timeout)
    wanted = list(dict.fromkeys(targets))
    return ranges.settled(Finder(puzzle, deadline, min(wanted, default=0) < 0), wanted)


def closest(puzzle: Puzzle, timeout: float | None = None) -> Expression:
    """The expression whose value is nearest the target; the lower value on a tie.

    Raises TimeoutError like `solve`, whose `best` is the nearest found so far, or None.
    Raises PuzzleError if the rules allow no expression at all.
    """
    # At 0, a negative value wins a tie.
    approach = nearest.Approach(Finder(puzzle, Deadline(timeout), puzzle.target <= 0))
    try:
        approach.finish()
    except OutOfTime as error:
        error.best = approach.best
        if not approach.hit():  # otherwise it was only looking for a simpler way
            raise
    if approach.best is None:
        raise PuzzleError(Phrase("Under these rules, these numbers make nothing at all."))
    return approach.best
