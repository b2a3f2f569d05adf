"""`--batch`: JSON Lines in, and one line out for each, as they come."""

import sys
from argparse import Namespace
from collections import Counter
from typing import Any

from solver import Puzzle, PuzzleError, check
from solver.cli import explain, jsonl, solve
from solver.cli.arguments import RULES, UsageError, rules_in
from solver.cli.check import as_json
from solver.cli.jsonl import Fields
from solver.cli.output import Exit, json_line
from solver.cli.progress import Progress
from solver.notation.cleaning import excerpt
from solver.puzzle import parse_with_range

_BAD = "bad"
_SOLVE_OUTCOMES = {Exit.YES: "solved", Exit.NO: "with no solution", Exit.TIMEOUT: "out of time"}
# What an earlier run may have left in a line, and must not outlive this one's result.
_RESULTS = ("error", "closest", "unsettled")


def run(given: Namespace) -> Exit:
    tally: Counter[str] = Counter()
    with Progress("done", doing="Working") as progress:
        for number, line in jsonl.lines(given.batch):
            try:
                outcome, reply = _reply(number, line, given)
            except RecursionError:
                error = "This line is nested too deeply."
                outcome, reply = _BAD, json_line({"line": number, "error": error})
            tally[outcome] += 1
            progress.tick()
            progress.say(reply)
    counts = ", ".join(f"{count} {outcome}" for outcome, count in tally.most_common())
    lines = "1 line" if tally.total() == 1 else f"{tally.total()} lines"
    print(f"{lines}: {counts}." if tally else "No lines to read.", file=sys.stderr)
    return Exit.BAD_INPUT if tally[_BAD] else Exit.YES


def _reply(number: int, line: str, given: Namespace) -> tuple[str, str]:
    """What the summary counts a line as, and what to print for it."""
    answer = {"solve": _solved, "explain": _explained, "check": _checked}[given.command]
    fields: Fields = {}
    try:
        fields = jsonl.read_fields(line, plain=None if given.command == "check" else "puzzle")
        for name in _RESULTS:
            fields.pop(name, None)
        outcome, result = answer(fields, given)
    except (UsageError, PuzzleError) as error:
        outcome, result = _BAD, {"line": number, "error": str(error)}
    return outcome, jsonl.written(fields | result)


def _options_in(fields: Fields, given: Namespace) -> Fields:
    """The line's own fields, over those under its "options", over the command line's flags."""
    nested = options if isinstance(options := fields.get("options"), dict) else {}
    if unknown := nested.keys() - {*RULES, "strict"}:
        raise UsageError(f"There is no option “{excerpt(min(unknown))}”.")
    layers = vars(given), nested, {"puzzle": fields.get("nums")}, fields
    return {name: value for each in layers for name, value in each.items() if value is not None}


def _hand_in(options: Fields) -> Any:
    if isinstance(hand := options.get("puzzle", {}), dict):
        raise UsageError('This line needs a "puzzle" or "nums", as text or a list of numbers.')
    return hand


def _solved(fields: Fields, given: Namespace) -> tuple[str, Fields]:
    options = _options_in(fields, given)
    puzzle, targets = parse_with_range(_hand_in(options), **rules_in(options))
    found = solve.search(puzzle, targets, given)
    return _SOLVE_OUTCOMES[solve.exit_status(found, given)], solve.as_json(found, puzzle, given)


def _explained(fields: Fields, given: Namespace) -> tuple[str, Fields]:
    options = _options_in(fields, given)
    puzzle = Puzzle.parse(_hand_in(options), **rules_in(options))
    status, result = explain.as_json(puzzle, given.timeout)
    return _SOLVE_OUTCOMES[status], result


def _checked(fields: Fields, given: Namespace) -> tuple[str, Fields]:
    options = _options_in(fields, given)
    puzzle = Puzzle.parse(_hand_in(options), **rules_in(options))
    if (strict := options["strict"]) not in (True, False):
        raise UsageError("The option strict is either true or false.")
    if "answer" not in fields or isinstance(answer := fields["answer"], bool | list | dict):
        raise UsageError('This line needs an "answer", as text or null.')
    if strict:
        fields.pop("value", None)  # an earlier run's
    verdict = check(puzzle, "" if answer is None else str(answer), strict=strict)
    result = as_json(verdict, strict)
    return verdict.reason, result | {"message": "There is no answer."} if answer is None else result
