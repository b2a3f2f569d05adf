"""`make24 explain`."""

import sys
from argparse import Namespace
from contextlib import suppress
from time import monotonic

from solver import Puzzle, PuzzleError, difficulty, explain
from solver.cli.arguments import rules_in
from solver.cli.output import Exit, json_line
from solver.cli.progress import Progress
from solver.cli.solve import no_solution, print_limits
from solver.coach import IDEAS, Explanation
from solver.notation.printing import number

_OUT_OF_TIME = "Time ran out, with no solution found."


def run(given: Namespace) -> Exit:
    puzzle = Puzzle.parse(given.text, **rules_in(vars(given)))
    with Progress("found") as progress:
        if given.json:
            status, content = as_json(puzzle, given.timeout)
            progress.say(json_line(content))
        else:
            status, found = _search(puzzle, given.timeout)
            text = _text(found) if isinstance(found, Explanation) else found
            progress.say(text, sys.stderr if status is Exit.TIMEOUT else sys.stdout)
    if status is Exit.NO:
        print_limits(puzzle)
    return status


def as_json(puzzle: Puzzle, timeout: float | None) -> tuple[Exit, dict[str, object]]:
    """Every field is always there, and is null where nothing is known."""
    started = monotonic()
    status, found = _search(puzzle, timeout)
    content: dict[str, object] = dict.fromkeys(["solution", "idea", "message", "difficulty"])
    if not isinstance(found, Explanation):
        ending = "timeout" if status is Exit.TIMEOUT else "complete"
        return status, content | {"message": found, "status": ending}
    content |= {"solution": str(found.solution), "idea": found.idea, "message": found.message}
    with suppress(TimeoutError):
        left = None if timeout is None else timeout - (monotonic() - started)
        content["difficulty"] = difficulty(puzzle, left)
    return status, content | {"status": "timeout" if content["difficulty"] is None else "complete"}


def _search(puzzle: Puzzle, timeout: float | None) -> tuple[Exit, Explanation | str]:
    """The explanation, or why there is none."""
    try:
        return Exit.YES, explain(puzzle, timeout=timeout)
    except PuzzleError:
        return Exit.NO, no_solution(puzzle)
    except TimeoutError:
        return Exit.TIMEOUT, _OUT_OF_TIME


def _text(found: Explanation) -> str:
    solution = found.solution
    heading = f"{solution} = {number(solution.value)}\n{IDEAS[found.idea]}. {found.message}"
    return "\n  ".join([heading, *solution.steps()])
