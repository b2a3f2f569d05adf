"""What to offer when a puzzle has no solution, or none turned up in time."""

from dataclasses import dataclass

from solver.expression import Expression
from solver.phrases import PuzzleError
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
