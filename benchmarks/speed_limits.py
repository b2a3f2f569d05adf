"""Lateness, memory and growth. Each trial has a fresh process, so that its peak is its own."""

import os
import random
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from time import process_time
from typing import Any, NamedTuple, TypeVar
from unittest.mock import patch

from solver import Puzzle, closest, reach, solve
from solver.search import deadline, forward, guided, sieve, windows  # noqa: F401  (loaded ahead)

T = TypeVar("T")

BOT_TIMEOUT = 5
LONG_RUN = 20
MEMORY_GOAL = 110  # MB, so that the bot and one search fit a host of 256
SERVED = 10_000
ALL = "+ - * / ^ square sqrt ! neg"
PRIMES = "3 7 11 13 17 19 23 29 31 37 41 43 = 999999999989"
LONG = " ".join(str(10**12 - 11 - 7919 * place**3) for place in range(12))
DIGITS = "123456789012"

HEAVY = [
    Puzzle.parse(PRIMES),
    Puzzle.parse(PRIMES, "countdown"),
    Puzzle.parse(PRIMES, subset=True),
    Puzzle.parse(PRIMES, brackets=False),
    Puzzle.parse(LONG),
    Puzzle.parse(LONG, operators=ALL, unary="6"),
    Puzzle.parse("1..12 = 0"),
    Puzzle.parse("1..12 = 7", operators="+ neg", unary="6", subset=True, brackets=False),
    Puzzle.parse("0 0 0 0 1 1 1 1 2 2 3 8"),
    Puzzle.parse(f"{DIGITS} = 999999999989", join=True),
    Puzzle.parse(f"{DIGITS} = 999999999989", "fours", operators=ALL, unary="0-6"),
    Puzzle.parse(f"{DIGITS} = 0", "komachi", operators=ALL, unary="6"),
]
NINE = Puzzle.parse("3 7 11 13 17 19 23 29 31 = 9999999967")
TRIALS = [
    *[(puzzle, job, BOT_TIMEOUT) for puzzle in HEAVY for job in ("solve", "closest")],
    # The stack programs keep nothing, so a longer run would show nothing more.
    *[(puzzle, "every_form", 0.5) for puzzle in HEAVY],
    *[(puzzle, "reach", BOT_TIMEOUT) for puzzle in (*HEAVY[::2], HEAVY[9])],
    (NINE, "closest", BOT_TIMEOUT),  # the largest hand that gets windows
    (replace(NINE, target=Fraction(1, 9999999967)), "closest", BOT_TIMEOUT),
    (NINE, "solve", LONG_RUN),
    # Those that fill the caches, or the windows, several times over.
    *[(HEAVY[place], "solve", LONG_RUN) for place in (1, 2, 10)],
    (Puzzle.parse(LONG.split()[:9]), "closest", LONG_RUN),
]


class Figure(NamedTuple):
    name: str
    amount: float
    goal: int
    unit: str
    where: str


class Stopwatch:
    """A CPU clock for the search, which notes the longest time between two looks at it.

    A timeout that ran out just after the first of those looks would be late by that much.
    """

    def __init__(self) -> None:
        self.longest = 0.0
        self._last = process_time()

    def __call__(self) -> float:
        now = process_time()
        self.longest, self._last = max(self.longest, now - self._last), now
        return now


def measure() -> Iterator[Figure]:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the bot's workers
    trials = {
        f"{job} for {timeout} s: {_described(puzzle)}": _apart(_trial, puzzle, job, timeout)
        for puzzle, job, timeout in TRIALS
    }
    measures = [
        ("Lateness of a timeout", 100, "ms"),
        ("Peak memory", MEMORY_GOAL, "MB"),
        ("Peak virtual size", 200, "MB"),
    ]
    for place, (name, goal, unit) in enumerate(measures):
        amount, where = max((figures[place], where) for where, figures in trials.items())
        yield Figure(name, amount, goal, unit, where)
    early, late = _apart(_serve)
    where = f"{early:.0f} MB after {SERVED // 5:,} puzzles, {late:.0f} MB after {SERVED:,}"
    yield Figure("Growth of a worker's peak memory", late - early, 5, "MB", where)


def _described(puzzle: Puzzle) -> str:
    options = ", ".join(f"{name} {value}" for name, value in puzzle.options.items())
    return f"{puzzle} ({puzzle.game}{options and ', '}{options})"


def _apart(function: Callable[..., T], *arguments: Any) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def _trial(puzzle: Puzzle, job: str, timeout: float) -> tuple[float, float, float]:
    """The longest stretch without a look at the clock, the peak memory, and the virtual peak."""
    clock = Stopwatch()
    with patch.object(deadline, "monotonic", clock), suppress(TimeoutError):
        if job == "closest":
            closest(puzzle, timeout)
        elif job == "reach":
            deque(reach(puzzle, range(1, 10_001), timeout), maxlen=0)
        else:
            deque(solve(puzzle, timeout=timeout, every_form=job == "every_form"), maxlen=0)
    clock()  # the stretch that ends here includes freeing the caches
    return clock.longest * 1000, _peak_megabytes(), _peak_megabytes("VmPeak")


def _serve() -> tuple[float, float]:
    """The peak memory once the shared caches have filled, and at the end."""
    chance = random.Random(24)
    served: set[str] = set()
    early = 0.0
    while len(served) < SERVED:
        puzzle = _everyday_puzzle(chance)
        served.add(f"{puzzle.game} {puzzle}")
        deque(islice(solve(puzzle), 5), maxlen=0)
        if len(served) == SERVED // 5:
            early = _peak_megabytes()
    return early, _peak_megabytes()


def _everyday_puzzle(chance: random.Random) -> Puzzle:
    game = chance.choice(["24", "24", "24", "countdown", "komachi", "fours"])
    size = 3 if game == "fours" else chance.choice([4, 4, 5, 5, 6])
    highest = 9 if game in ("komachi", "fours") else 50
    text = " ".join(str(chance.randint(1, highest)) for _ in range(size))
    unary = "0-1" if game == "fours" else None
    return Puzzle.parse(text, game, target=chance.randint(1, 200), unary=unary)


def _peak_megabytes(field: str = "VmHWM") -> float:
    """Linux only: `ru_maxrss` would count the peak of the process that started this one."""
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024
