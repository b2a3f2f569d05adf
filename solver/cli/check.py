"""`make24 check`."""

from argparse import Namespace

from solver import Puzzle, Verdict, check
from solver.checking.verdicts import evaluate
from solver.cli.arguments import UsageError, rules_in
from solver.cli.output import Exit, json_line


def run(given: Namespace) -> Exit:
    rules = rules_in(vars(given))
    if given.puzzle is not None:
        verdict = check(Puzzle.parse(given.puzzle, **rules), given.text, strict=given.strict)
    elif rules or given.strict:
        raise UsageError('Rules need a puzzle to apply to: add --puzzle "3 3 8 8".')
    else:
        verdict = evaluate(given.text)
    print(json_line(as_json(verdict, given.strict)) if given.json else verdict.message)
    if verdict.reason == "unreadable":
        return Exit.BAD_INPUT
    return Exit.YES if verdict.correct else Exit.NO


def as_json(verdict: Verdict, strict: bool) -> dict[str, object]:
    value = {"value": str(verdict.value)} if strict and verdict.value is not None else {}
    return {
        "correct": verdict.correct,
        "reason": verdict.reason,
        "message": verdict.message,
        **value,
    }
