"""`--batch`: JSON Lines in, and one line out for each, as they come."""

import io
import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from typing import Any, TextIO

from solver import Puzzle, PuzzleError, check
from solver.cli import solve
from solver.cli.arguments import RULES, UsageError, rules_in
from solver.cli.check import as_json
from solver.cli.output import Exit, json_line
from solver.cli.progress import Progress
from solver.notation.cleaning import excerpt
from solver.puzzle import parse_with_range

Fields = dict[str, Any]

_BAD = "bad"
_SOLVE_OUTCOMES = {Exit.YES: "solved", Exit.NO: "with no solution", Exit.TIMEOUT: "out of time"}
# What an earlier run may have left in a line, and must not outlive this one's result.
_RESULTS = ("error", "closest", "unsettled")


def run(given: Namespace) -> Exit:
    answer = _solved if given.command == "solve" else _checked
    tally: Counter[str] = Counter()
    with Progress("done", doing="Working") as progress:
        for number, line in _lines(given.batch):
            fields: Fields = {}
            try:
                fields = _fields(line, given)
                outcome, result = answer(fields, given)
            except (UsageError, PuzzleError) as error:
                outcome, result = _BAD, {"line": number, "error": str(error)}
            tally[outcome] += 1
            progress.tick()
            progress.say(json_line(fields | result))
    counts = ", ".join(f"{count} {outcome}" for outcome, count in tally.most_common())
    lines = "1 line" if tally.total() == 1 else f"{tally.total()} lines"
    print(f"{lines}: {counts}." if tally else "No lines to read.", file=sys.stderr)
    return Exit.BAD_INPUT if tally[_BAD] else Exit.YES


def _lines(name: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank, with their numbers. Bytes that are not UTF-8 become surrogates."""
    try:
        with _opened(name) as file:
            for number, line in enumerate(file, 1):
                if line := line.removeprefix("\ufeff").strip():
                    yield number, line
    except OSError as error:
        raise UsageError(f"I can't read {name}: {error.strerror}.") from None


def _opened(name: str) -> TextIO:
    if name != "-":
        return open(name, encoding="utf-8", errors="surrogateescape")  # noqa: PTH123 (slow import)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="surrogateescape", newline=None)
    return sys.stdin


def _fields(line: str, given: Namespace) -> Fields:
    try:
        line.encode()
        if given.command == "solve" and not line.startswith("{"):
            return {"puzzle": line}
        fields = json.loads(line)
    except UnicodeEncodeError:
        raise UsageError("This line is not UTF-8. Save the file as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        place = f" at column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        raise UsageError(f"This line is not valid JSON{place}.") from None
    if not isinstance(fields, dict):
        raise UsageError('A line is one JSON object, such as {"puzzle": "3 8", "answer": "3*8"}.')
    return {name: value for name, value in fields.items() if name not in _RESULTS}


def _puzzle_in(fields: Fields, given: Namespace) -> tuple[Any, Fields]:
    """The puzzle and its options. The command line's hold where the line has none."""
    text = fields.get("puzzle", getattr(given, "puzzle", None))
    if text is None or isinstance(text, dict):
        raise UsageError('This line needs a "puzzle", as text or a list of numbers.')
    nested = options if isinstance(options := fields.get("options"), dict) else {}
    if unknown := nested.keys() - RULES.keys():
        raise UsageError(f"There is no option “{excerpt(min(unknown))}”.")
    return text, rules_in(vars(given)) | rules_in(nested) | rules_in(fields)


def _solved(fields: Fields, given: Namespace) -> tuple[str, Fields]:
    text, rules = _puzzle_in(fields, given)
    puzzle, targets = parse_with_range(text, **rules)
    found = solve.search(puzzle, targets, given)
    return _SOLVE_OUTCOMES[solve.exit_status(found, given)], solve.as_json(found, puzzle, given)


def _checked(fields: Fields, given: Namespace) -> tuple[str, Fields]:
    text, rules = _puzzle_in(fields, given)
    if type(answer := fields.get("answer")) not in (str, int, float):
        raise UsageError('This line needs an "answer", as text.')
    verdict = check(Puzzle.parse(text, **rules), str(answer))
    return verdict.reason, as_json(verdict)
