"""`make24 deal`."""

import sys
from argparse import Namespace
from itertools import islice
from pathlib import Path
from threading import Timer

from solver import Puzzle, deal, explain, solve
from solver.cli.arguments import DEAL_OPTIONS, SHEET_COUNT, UsageError
from solver.cli.output import Exit, json_line
from solver.cli.progress import Progress
from solver.cli.sheet import sheet
from solver.dealing import none_dealt

_PATIENCE = 5.0  # seconds without a first puzzle, after which the user is told
_NONE_YET = "I have found no puzzle so far, and there may be none. Ctrl-C stops the search."


def run(given: Namespace) -> Exit:
    count = given.count or (1 if given.sheet is None else SHEET_COUNT)
    dealt, timed_out = _print_puzzles(given, count)
    if not dealt:
        print(none_dealt(proved=not timed_out), file=sys.stderr)
        return Exit.TIMEOUT if timed_out else Exit.NO
    if timed_out:
        print(f"Time ran out, with {len(dealt)} dealt.", file=sys.stderr)
    elif len(dealt) < count:
        print(f"That is all: the options allow {len(dealt)}.", file=sys.stderr)
    if given.sheet is not None:
        _write_sheet(dealt, given.sheet.strip())
    return Exit.YES


def _print_puzzles(given: Namespace, count: int) -> tuple[list[Puzzle], bool]:
    """Gives those that were dealt, and whether time ran out."""
    options = {name: value for name in DEAL_OPTIONS if (value := getattr(given, name)) is not None}
    puzzles = deal(seed=given.seed, timeout=given.timeout, **options)
    dealt: list[Puzzle] = []
    with Progress("dealt", doing="Dealing") as progress:
        warning = Timer(_PATIENCE, progress.say, (_NONE_YET, sys.stderr))
        warning.start()
        try:
            for puzzle in islice(puzzles, count):
                warning.cancel()
                dealt.append(puzzle)
                progress.tick()
                progress.say(_line(puzzle, given))
        except TimeoutError:
            return dealt, True
        finally:
            warning.cancel()
    return dealt, False


def _line(puzzle: Puzzle, given: Namespace) -> str:
    key = {"answer": str(next(solve(puzzle)))} if given.key else {}
    if given.json:
        return json_line({"puzzle": str(puzzle), "game": puzzle.game, **puzzle.options, **key})
    return "\t".join([str(puzzle), *key.values()])


def _write_sheet(puzzles: list[Puzzle], name: str) -> None:
    page = sheet([(each, explain(each).solution) for each in puzzles])
    try:
        Path(name).write_text(page, encoding="utf-8")
    except OSError as error:
        raise UsageError(f"I can't write {name}: {error.strerror}.") from None
    print(f"Wrote {name}. Open it in a browser to print it.", file=sys.stderr)
