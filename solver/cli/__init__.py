"""The `make24` command line."""

import io
import json
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from enum import IntEnum
from time import monotonic
from typing import Any

from solver import Puzzle, PuzzleError, check, closest, solve
from solver.checking.verdicts import evaluate
from solver.cli.arguments import DEFAULT_LIMIT, RULES, UsageError, read
from solver.cli.progress import Progress
from solver.expression import Expression
from solver.notation.printing import number

_LARGEST_NEAREST = 5  # up to so many numbers, the closest value comes at once


class Exit(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    TIMEOUT = 3
    INTERRUPTED = 130


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the sieve uses no linear algebra
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # `| head` ends us quietly
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(run(sys.argv[1:]))


def run(words: Sequence[str]) -> Exit:
    try:
        given = read(words)
        return _solve(given) if given.command == "solve" else _check(given)
    except (UsageError, PuzzleError) as error:
        print(error, file=sys.stderr)
        if "--json" in words:
            _print_json({"error": str(error)})
        return Exit.BAD_INPUT
    except KeyboardInterrupt:
        return Exit.INTERRUPTED


def _solve(given: Namespace) -> Exit:
    puzzle = Puzzle.parse(given.text, **_rules(given))
    most = given.limit or (None if given.all or given.every_form else DEFAULT_LIMIT)
    started = monotonic()
    kept: list[str] = []
    status, nearest = "complete", None
    with Progress() as progress:
        try:
            for solution in solve(puzzle, timeout=given.timeout, every_form=given.every_form):
                if progress.found == most:
                    status = "more"
                    break
                progress.found += 1
                (kept.append if given.json else progress.say)(_written(solution, puzzle, given))
                if progress.found == given.limit and not given.json:
                    return Exit.YES  # nobody asked whether there are more, which can take long
        except TimeoutError:
            status = "timeout"
        if not progress.found and status == "complete":
            nearest = _nearest(puzzle, given.timeout and given.timeout - (monotonic() - started))

    if given.json:
        result: dict[str, object] = {"solutions": kept, "status": status}
        if nearest:
            written = _written(nearest, puzzle, given)
            result["closest"] = {"solution": written, "value": str(nearest.value)}
        _print_json(result)
    elif status == "more":
        print("There are more: add --all.", file=sys.stderr)
    elif status == "timeout":
        print(f"Time ran out, with {progress.found or 'none'} found.", file=sys.stderr)
    elif not progress.found:
        print("No solution within the limits." if puzzle.capped else "No solution.")
        if nearest:
            value, away = number(nearest.value), number(abs(nearest.value - puzzle.target))
            print(f"The best possible is {value}, {away} away: {_written(nearest, puzzle, given)}")
    return Exit.YES if progress.found else Exit.TIMEOUT if status == "timeout" else Exit.NO


def _written(solution: Expression, puzzle: Puzzle, given: Namespace) -> str:
    if given.steps or (puzzle.rules.as_steps and not (given.rpn or given.json or given.every_form)):
        return ", ".join(solution.steps())
    return solution.rpn() if given.rpn else str(solution)


def _nearest(puzzle: Puzzle, timeout: float | None) -> Expression | None:
    small = len(puzzle.numbers) <= _LARGEST_NEAREST and not puzzle.capped
    try:
        return closest(puzzle, timeout) if small or puzzle.rules.nearest else None
    except (TimeoutError, PuzzleError):
        return None


def _check(given: Namespace) -> Exit:
    if given.puzzle is not None:
        verdict = check(Puzzle.parse(given.puzzle, **_rules(given)), given.text)
    elif _rules(given):
        raise UsageError('Rules need a puzzle to apply to: add --puzzle "3 3 8 8".')
    else:
        verdict = evaluate(given.text)
    if given.json:
        _print_json({name: getattr(verdict, name) for name in ("correct", "reason", "message")})
    else:
        print(verdict.message)
    if verdict.reason == "unreadable":
        return Exit.BAD_INPUT
    return Exit.YES if verdict.correct else Exit.NO


def _rules(given: Namespace) -> dict[str, Any]:
    return {name: value for name in RULES if (value := getattr(given, name)) is not None}


def _print_json(content: Mapping[str, object]) -> None:
    print(json.dumps(content, ensure_ascii=False))
