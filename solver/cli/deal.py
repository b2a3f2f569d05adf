"""`make24 deal`."""

import sys
from argparse import Namespace
from itertools import islice

from solver import Puzzle, deal, solve
from solver.cli.output import Exit, json_line
from solver.cli.progress import Progress

_OPTIONS = ("seed", "difficulty", "cards", "numbers", "target", "whole", "large", "timeout")


def run(given: Namespace) -> Exit:
    puzzles = deal(given.game, **{name: getattr(given, name) for name in _OPTIONS})
    timed_out = False
    with Progress("dealt", doing="Dealing") as progress:
        try:
            for puzzle in islice(puzzles, given.count):
                progress.tick()
                progress.say(_line(puzzle, given))
        except TimeoutError:
            timed_out = True
    if timed_out:
        print(f"Time ran out, with {progress.count or 'none'} dealt.", file=sys.stderr)
    elif progress.count < given.count:
        print(f"That is all: the options allow {progress.count or 'none'}.", file=sys.stderr)
    return Exit.YES if progress.count else Exit.TIMEOUT if timed_out else Exit.NO


def _line(puzzle: Puzzle, given: Namespace) -> str:
    key = {"answer": str(next(solve(puzzle)))} if given.key else {}
    if given.json:
        return json_line({"puzzle": str(puzzle), "game": puzzle.game, **puzzle.options, **key})
    return "\t".join([str(puzzle), *key.values()])
