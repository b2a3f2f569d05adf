"""Time the solver against its goals and two baselines, and measure its limits.

    python -m benchmarks.speed [headline] [questions] [variants] [limits]

Times are CPU time in one process, after imports, with cold caches, best of five, or of as many
as fit in three seconds. A wrong result stops the run. A missed goal is marked, since a busy machine
can cause one.
"""

import contextlib
import gc
import io
import math
import platform
import resource
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from time import process_time
from typing import TypeVar
from unittest.mock import patch

import countdown_numbers_solver
import numpy as np

from benchmarks import speed_limits  # which loads the NumPy searches ahead
from benchmarks.speed_workloads import HEADLINE, QUESTIONS, VARIANTS, Results, Workload, big_hands
from solver import Puzzle, check, solve
from solver.search import deadline, tables

T = TypeVar("T")

REPEATS = 5
REPEATING_SECONDS = 3
BASELINE_SECONDS = 2
BIG_HANDS = 60


def timed(work: Callable[[], T], repeats: int = REPEATS) -> tuple[float, T]:
    times: list[float] = []
    while len(times) < repeats and sum(times) < REPEATING_SECONDS:
        tables.forget()
        gc.collect()
        start = process_time()
        result = work()
        times.append(process_time() - start)
    return min(times), result


def measure(workload: Workload) -> float:
    def run(puzzles: Sequence[Puzzle]) -> Results:
        return [list(workload.run(puzzle)) for puzzle in puzzles]

    batches = [[each] for each in workload.puzzles] if workload.slowest else [workload.puzzles]
    runs = [timed(partial(run, batch)) for batch in batches]
    workload.verify([solutions for _, results in runs for solutions in results])
    return max(seconds for seconds, _ in runs)


def first_solution(puzzle: Puzzle) -> float:
    """Infinite if there is none within a second."""
    try:
        with patch.object(deadline, "monotonic", process_time):
            seconds, found = timed(lambda: next(solve(puzzle, timeout=1), None), repeats=1)
    except TimeoutError:
        return math.inf
    if found and not check(puzzle, str(found)).correct:
        raise SystemExit(f"{found} does not solve {puzzle}")
    return seconds if found else math.inf


def stack_programs(workload: Workload) -> str:
    """The same job by `every_form`, if that ends in time. It has no notion of "closest"."""
    if workload.nearest is not None:
        return "–"
    start = process_time()
    try:
        for puzzle in workload.puzzles:
            left = BASELINE_SECONDS - (process_time() - start)
            workload.collect(puzzle, solve(puzzle, timeout=left, every_form=True))
    except TimeoutError:
        return f"over {BASELINE_SECONDS} s"
    return duration(process_time() - start)


def python_peer(workload: Workload) -> str:
    """The package knows only Countdown's rules, so on the hands of 24 its job is another one.

    It cannot be interrupted, and a seventh number would take it some 40 times as long.
    """
    puzzles = workload.puzzles
    if any(len(each.numbers) > 6 or each.rules.join for each in puzzles):
        return "–"

    def run() -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            for each in puzzles:
                countdown_numbers_solver.solve(list(map(int, each.numbers)), int(each.target))

    return duration(timed(run)[0])


def command_line() -> float:
    command = [Path(sys.executable).with_name("make24"), "solve", "3", "3", "8", "8"]
    times = []
    for _ in range(REPEATS):
        before = _children_seconds()
        output = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
        times.append(_children_seconds() - before)
        if "8 ÷ (3 − 8 ÷ 3)" not in output:
            raise SystemExit(f"make24 solve 3 3 8 8 printed: {output}")
    return min(times)


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def duration(seconds: float) -> str:
    if seconds == math.inf:
        return "–"
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def against(seconds: float, goal: float) -> tuple[str, str]:
    return duration(seconds) + " (missed)" * (seconds > goal), duration(goal)


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def headline() -> None:
    heading(
        "Workload", "Make24", "Goal", "Native peer, timed apart", "Stack programs", "Python peer"
    )
    for each in HEADLINE:
        ours = against(measure(each), each.goal)
        row(each.name, *ours, each.peer, stack_programs(each), python_peer(each))
    row("`make24 solve 3 3 8 8`, whole process", *against(command_line(), 0.25), "–", "–", "–")


def questions() -> None:
    heading("Workload", "Make24", "Goal")
    times = sorted(map(first_solution, big_hands(BIG_HANDS)))
    share = sum(each <= 1 for each in times) / BIG_HANDS
    solved = f"{share:.0%} in 1 s" + " (missed)" * (share < 0.85)
    median = duration(times[BIG_HANDS // 2])
    row(f"First solution: {BIG_HANDS} random big hands", f"{solved}; median {median}", "85% in 1 s")
    for each in QUESTIONS:
        row(each.name, *against(measure(each), each.goal))


def variants() -> None:
    heading("Workload", "Make24", "Goal")
    for each in VARIANTS:
        row(each.name, *against(measure(each), each.goal))


def limits() -> None:
    heading("Measure", "Worst", "Goal", "Where")
    for name, amount, goal, unit, where in speed_limits.measure():
        row(name, f"{amount:.0f} {unit}" + " (missed)" * (amount > goal), f"{goal} {unit}", where)


def main(names: Sequence[str]) -> None:
    sections = {each.__name__: each for each in (headline, questions, variants, limits)}
    if unknown := set(names) - set(sections):
        raise SystemExit(f"There is no section {min(unknown)}. Choose from {', '.join(sections)}.")
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, {platform.machine()}")
    for name in names or sections:
        sections[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
