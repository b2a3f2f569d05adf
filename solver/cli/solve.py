"""`make24 solve`, for one target or a range."""

import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import Literal, TextIO

from solver import Expression, Puzzle, solve
from solver.cli.arguments import DEFAULT_LIMIT, UsageError, rules_in
from solver.cli.output import Exit, json_line
from solver.cli.progress import Progress
from solver.joining import RECURS
from solver.misses import Miss, limits, nearest
from solver.notation import python
from solver.notation.printing import number, result
from solver.operators import BASIC
from solver.puzzle import parse_with_range
from solver.ranges import Survey, runs, survey

_SECONDS_FOR_CLOSEST = 5.0  # without --timeout
_GRACE = 0.1  # of --timeout, and at most a second: for the closest value, if the search took it all


@dataclass
class Outcome:
    """Of a search for one target."""

    count: int = 0
    status: Literal["complete", "more", "timeout"] = "complete"
    miss: Miss | None = None
    solutions: list[str] = field(default_factory=list)  # kept only for JSON


def run(given: Namespace) -> Exit:
    puzzle, targets = parse_with_range(given.text, **rules_in(vars(given)))
    with Progress("found") as progress:
        found = search(puzzle, targets, given, progress.tick, progress.say)
    if given.json:
        print(json_line(as_json(found, puzzle, given)))
    elif isinstance(found, Survey):
        _print_survey(found, puzzle, given)
    else:
        _print_ending(found, puzzle, given)
    status = exit_status(found, given)
    if status is Exit.NO or (isinstance(found, Survey) and found.impossible):
        print_limits(puzzle)
    return status


def no_solution(puzzle: Puzzle) -> str:
    return "No solution within the limits." if puzzle.capped else "No solution."


def print_limits(puzzle: Puzzle) -> None:
    """Notes on what a proof of no solution rests on."""
    sys.stdout.flush()  # so that they follow the result, even through a pipe
    if set(operators := puzzle.rules.operators).isdisjoint(BASIC):
        names = " ".join(each.name for each in (*BASIC, *operators))
        print(f'--operators replaces + - * /. To keep them, give "{names}".', file=sys.stderr)
    if sentences := limits(puzzle):
        print(*sentences, file=sys.stderr)


def search(
    puzzle: Puzzle,
    targets: range | None,
    given: Namespace,
    on_found: Callable[[], object] = lambda: None,
    say: Callable[[str], object] = print,
) -> Outcome | Survey:
    """Unless JSON or a count is wanted, one target's solutions are said as they are found."""
    if targets:
        if given.count or given.every_form or given.limit:
            raise UsageError(
                "A range gets one solution a target: drop --count, --limit and --every-form."
            )
        return survey(puzzle, targets, given.timeout, on_found)
    most = given.limit or (None if given.all or given.every_form or given.count else DEFAULT_LIMIT)
    started, outcome = monotonic(), Outcome()

    def keep(solution: Expression) -> None:
        outcome.count += 1
        on_found()
        if not given.count:
            (outcome.solutions.append if given.json else say)(written(solution, puzzle, given))

    try:
        for solution in solve(puzzle, timeout=given.timeout, every_form=given.every_form):
            if outcome.count == most:
                outcome.status = "more"
                break
            keep(solution)
            if outcome.count == given.limit and not given.json:
                break  # nobody asked whether there are more, which can take long
    except TimeoutError:
        outcome.status = "timeout"
    if not outcome.count and not given.count:
        miss = nearest(puzzle, _time_for_closest(puzzle, given.timeout, monotonic() - started))
        if miss and miss.expression.value == puzzle.target:
            keep(miss.expression)
        else:
            outcome.miss = miss
    return outcome


def _time_for_closest(puzzle: Puzzle, timeout: float | None, spent: float) -> float | None:
    if timeout is None:
        return None if puzzle.rules.nearest else _SECONDS_FOR_CLOSEST
    return max(timeout - spent, min(timeout * _GRACE, 1))


def exit_status(found: Outcome | Survey, given: Namespace) -> Exit:
    if isinstance(found, Survey):
        return Exit.YES if found.reached else Exit.TIMEOUT if found.unsettled else Exit.NO
    if found.status == "timeout" and (given.count or not found.count):
        return Exit.TIMEOUT
    return Exit.YES if found.count else Exit.NO


def written(solution: Expression, puzzle: Puzzle, given: Namespace) -> str:
    other_style = given.rpn or given.json or given.every_form or given.ascii
    if given.steps or (puzzle.rules.as_steps and not other_style):
        return ", ".join(python.steps(solution) if given.ascii else solution.steps())
    if given.rpn:
        return solution.rpn().replace(RECURS, "...") if given.ascii else solution.rpn()
    return python.infix(solution) if given.ascii else str(solution)


def as_json(found: Outcome | Survey, puzzle: Puzzle, given: Namespace) -> dict[str, object]:
    if isinstance(found, Survey):
        reached = {target: written(each, puzzle, given) for target, each in found.reached.items()}
        ending = {"unsettled": found.unsettled, "status": "timeout"} if found.unsettled else {}
        return {"reached": reached, "missing": found.impossible, "status": "complete", **ending}
    if given.count:
        return {"count": found.count, "status": found.status}
    content: dict[str, object] = {"solutions": found.solutions, "status": found.status}
    if miss := found.miss:
        content["closest"] = {
            "solution": written(miss.expression, puzzle, given),
            "value": str(miss.expression.value),
            **({} if miss.proved else {"proved": False}),
        }
    return content


def _print_ending(outcome: Outcome, puzzle: Puzzle, given: Namespace) -> None:
    if outcome.status == "more":
        print("There are more: add --all.", file=sys.stderr)
    elif outcome.status == "timeout":
        print(f"Time ran out, with {outcome.count or 'none'} found.", file=sys.stderr)
    elif given.count:
        print(outcome.count)
    elif not outcome.count:
        print(no_solution(puzzle))
    if miss := outcome.miss:
        best = miss.expression
        value, away = result(best), number(abs(best.value - puzzle.target))
        lead = "The best possible" if miss.proved else "The closest that I found"
        line = f"{lead} is {value}, {away} away: {written(best, puzzle, given)}"
        # A script that gives up on time goes by the empty output.
        _print(line, given, sys.stderr if outcome.status == "timeout" else sys.stdout)


def _print_survey(found: Survey, puzzle: Puzzle, given: Namespace) -> None:
    total = len(found.reached) + len(found.impossible) + len(found.unsettled)
    print(f"Made {len(found.reached)} of {total} targets.")
    if found.impossible:
        lead = "Impossible within the limits" if puzzle.capped else "Impossible"
        first = "" if found.first_gap is None else f" The first gap is {found.first_gap}."
        _print(f"{lead}: {', '.join(runs(found.impossible))}.{first}", given, sys.stdout)
    if found.unsettled:
        _print(f"Not settled in time: {', '.join(runs(found.unsettled))}.", given, sys.stdout)
    for target, solution in found.reached.items():
        print(f"{target}: {written(solution, puzzle, given)}")


def _print(line: str, given: Namespace, stream: TextIO) -> None:
    print(line.replace("−", "-") if given.ascii else line, file=stream)
