"""What to offer when a puzzle has no solution, or none turned up in time."""

from collections.abc import Iterator
from dataclasses import dataclass

from solver.expression import Expression
from solver.limits import CAP_DIGITS, MAX_UNARY
from solver.phrases import Phrase, PuzzleError
from solver.puzzle import Puzzle
from solver.solving import closest


@dataclass(frozen=True)
class Miss:
    expression: Expression
    proved: bool  # that nothing comes closer


def nearest(puzzle: Puzzle, timeout: float | None) -> Miss | None:
    """The closest value, or the closest that was found in time."""
    try:
        return Miss(closest(puzzle, timeout), proved=True)
    except TimeoutError as error:
        best = getattr(error, "best", None)
        return Miss(best, proved=False) if best else None
    except (MemoryError, PuzzleError):
        return None


def limits(puzzle: Puzzle) -> tuple[Phrase, ...]:
    """A sentence for each limit that "no solution" rests on, and for how to raise it."""
    return tuple(_limits(puzzle))


def _limits(puzzle: Puzzle) -> Iterator[Phrase]:
    if unary := [each.name for each in puzzle.rules.operators if each.arity == 1]:
        counts = puzzle.unary_counts
        yield Phrase(
            "The limit on unary operators ({names}) is {count} in all.",
            names=" ".join(unary),
            count=puzzle.unary_text if counts[0] else counts[-1],
        )
        if len(counts) <= MAX_UNARY:
            yield Phrase("Raise it with the option unary, as far as 0-{most}.", most=MAX_UNARY)
    if puzzle.capped:
        yield Phrase("No step may have more than {digits} digits.", digits=CAP_DIGITS)
