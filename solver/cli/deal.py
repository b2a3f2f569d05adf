"""`make24 deal`."""

import sys
from argparse import Namespace
from itertools import islice

from solver import Puzzle, deal, solve
from solver.cli.arguments import DEAL_OPTIONS
from solver.cli.output import Exit, json_line
from solver.cli.progress import Progress
from solver.dealing import none_dealt


def run(given: Namespace) -> Exit:
    options = {name: value for name in DEAL_OPTIONS if (value := getattr(given, name)) is not None}
    puzzles = deal(seed=given.seed, timeout=given.timeout, **options)
    timed_out = False
    with Progress("dealt", doing="Dealing") as progress:
        try:
            for puzzle in islice(puzzles, given.count):
                progress.tick()
                progress.say(_line(puzzle, given))
        except TimeoutError:
            timed_out = True
    if not progress.count:
        print(none_dealt(proved=not timed_out), file=sys.stderr)
    elif timed_out:
        print(f"Time ran out, with {progress.count} dealt.", file=sys.stderr)
    elif progress.count < given.count:
        print(f"That is all: the options allow {progress.count}.", file=sys.stderr)
    return Exit.YES if progress.count else Exit.TIMEOUT if timed_out else Exit.NO


def _line(puzzle: Puzzle, given: Namespace) -> str:
    key = {"answer": str(next(solve(puzzle)))} if given.key else {}
    if given.json:
        return json_line({"puzzle": str(puzzle), "game": puzzle.game, **puzzle.options, **key})
    return "\t".join([str(puzzle), *key.values()])
