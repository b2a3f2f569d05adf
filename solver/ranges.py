"""What came of a range of targets, for the command line and the bot to report alike."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from solver.expression import Expression
from solver.puzzle import Puzzle
from solver.solving import reach


@dataclass(frozen=True)
class Survey:
    """Each target is in one of the three, in rising order."""

    reached: dict[int, Expression]
    impossible: tuple[int, ...]
    unsettled: tuple[int, ...]  # time ran out before either was shown

    @property
    def first_gap(self) -> int | None:
        """The lowest impossible target, unless a lower one is not settled and may be too."""
        first = min((*self.impossible, *self.unsettled), default=None)
        return first if first in self.impossible else None


def survey(
    puzzle: Puzzle,
    targets: range,
    timeout: float | None = None,
    on_found: Callable[[], object] = lambda: None,
) -> Survey:
    """Settle as many of the targets as time allows."""
    settled: dict[int, Expression | None] = {}
    with suppress(TimeoutError):
        for target, solution in reach(puzzle, targets, timeout=timeout):
            settled[int(target)] = solution
            if solution:
                on_found()
    rising = sorted(targets)
    return Survey(
        {each: solution for each in rising if (solution := settled.get(each))},
        tuple(each for each in rising if each in settled and not settled[each]),
        tuple(each for each in rising if each not in settled),
    )


def runs(targets: tuple[int, ...]) -> tuple[str, ...]:
    """Rising numbers, with three or more in a row as a range: 3, 5..9, 11, 12."""
    rows: list[list[int]] = []
    for target in targets:
        if not rows or rows[-1][-1] != target - 1:
            rows.append([])
        rows[-1].append(target)
    texts = ([f"{row[0]}..{row[-1]}"] if len(row) > 2 else map(str, row) for row in rows)
    return tuple(text.replace("-", "−") for each in texts for text in each)
