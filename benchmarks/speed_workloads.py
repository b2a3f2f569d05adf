"""What the speed benchmark runs, and how it knows that each result is right."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations_with_replacement, islice

from solver import Puzzle, check, closest, solve
from solver.expression import Expression
from solver.sameness import fingerprint

Results = list[list[Expression]]  # for each puzzle


@dataclass(frozen=True)
class Workload:
    name: str
    goal: float  # seconds
    puzzles: Sequence[Puzzle]
    expected: int  # solutions, over all the puzzles
    peer: str = "–"  # the best native solver, measured separately
    limit: int | None = None  # solutions wanted of each puzzle
    nearest: int | None = None  # ask for the closest value, which is this one
    slowest: bool = False  # time each puzzle apart, and report the slowest

    def run(self, puzzle: Puzzle) -> Iterable[Expression]:
        return islice(solve(puzzle), self.limit) if self.nearest is None else [closest(puzzle)]

    def collect(self, puzzle: Puzzle, forms: Iterable[Expression]) -> None:
        """Go through as many stack programs as it takes to do the same job."""
        seen = set()
        for form in forms:
            seen.add(fingerprint(form, puzzle))
            if len(seen) == self.limit:
                return

    def verify(self, results: Results) -> None:
        distinct = 0
        for puzzle, solutions in zip(self.puzzles, results, strict=True):
            if self.nearest is not None:
                puzzle = replace(puzzle, target=Fraction(self.nearest))
            distinct += len({fingerprint(each, puzzle) for each in solutions})
            for solution in solutions:
                if not (verdict := check(puzzle, str(solution))).correct:
                    raise SystemExit(f"{self.name}: {solution}: {verdict.message}")
        if not distinct == sum(map(len, results)) == self.expected:
            raise SystemExit(f"{self.name}: {distinct} distinct solutions, not {self.expected}")


def none(text: str, goal: float, peer: str = "–") -> Workload:
    return Workload(f"Prove none: {text}", goal, [Puzzle.parse(text)], 0, peer)


def first(count: int, text: str, goal: float, peer: str = "–") -> Workload:
    return Workload(f"First {count}: {text}", goal, [Puzzle.parse(text)], count, peer, count)


def every(text: str, count: int, goal: float, peer: str = "–") -> Workload:
    return Workload(f"All distinct: {text}", goal, [Puzzle.parse(text)], count, peer)


def countdown(text: str, count: int, peer: str = "–") -> Workload:
    return Workload(
        f"Countdown, all: {text}", 0.025, [Puzzle.parse(text, "countdown")], count, peer
    )


def near(text: str, value: int, peer: str = "–") -> Workload:
    puzzles = [Puzzle.parse(text, "countdown")]
    return Workload(f"Countdown, closest: {text}", 0.015, puzzles, 1, peer, nearest=value)


def komachi(text: str, count: int, peer: str = "–") -> Workload:
    puzzles = [Puzzle.parse(text, "komachi", operators="+ - * /")]
    return Workload(f"Komachi with + − × ÷, all: {text}", 0.03, puzzles, count, peer)


HANDS = [
    Puzzle.parse(" ".join(map(str, hand)))
    for hand in combinations_with_replacement(range(1, 14), 4)
]
FOURS = [Puzzle.parse("4444", "fours", target=target) for target in range(73)]

HEADLINE = [
    none("3 7 11 13 17 19 = 99991", 0.013, "13 ms"),
    none("3 7 11 13 17 19 23 = 9999991", 0.08, "360 ms"),
    none("3 7 11 13 17 19 23 29 = 99999989", 0.4, "41 s"),
    none("3 7 11 13 17 19 23 29 31 = 9999999967", 4),
    first(1, "3 7 11 13 17 19 23 29 = 99991", 0.05, "1.5 s"),
    first(5, "1..10 = 2027", 0.5),
    first(5, "1..12 = 2027", 0.5),
    every("1..7 = 100", 3047, 2, "240 ms"),
    every("3 3 8 8 = 24", 1, math.inf),  # small enough for the stack programs to finish
    Workload("All distinct: the 1,820 hands of 1..13", 1, HANDS, 3017, "18 ms"),
    near("25 50 75 100 3 6 = 340", 339, "0.6 ms"),  # the lower of 339 and 341
    countdown("25 50 75 100 3 6 = 952", 2, "5 ms"),
    komachi("1..9 = 100", 101, "165 ms"),
    Workload("Four fours, first 1: slowest of 0..72", 1, FOURS, 73, limit=1, slowest=True),
]

# Other numbers of the same sizes, with the slowest kinds known. These counts are the solver's own,
# so they only show that a result has changed.
VARIANTS = [
    none("2 5 23 41 43 47 = 999983", 0.013),
    none("0 1 1 13 17 19 = 99991", 0.013),
    none("-3 7 1/2 13 17 19 = 99991", 0.013),
    none("1..7 = 99991", 0.08),
    none("0 3 7 11 13 17 19 23 = 99999989", 0.4),
    none("101 1019 10037 100103 1000403 10005019 100070007 1000900007 = 0", 0.4),
    none("0..8 = 9999991", 4),
    none("1 1 2 2 3 3 4 4 5 = 999983", 4),
    first(1, "4 5 6 10 20 26 27 29 = 82468", 0.05),
    first(1, "0 7 11 13 17 19 23 29 = 99991", 0.05),
    first(1, "7 7 11 11 19 19 29 29 = 99991", 0.05),
    first(1, "12 15 18 23 24 25 27 30 = 62441", 0.05),
    first(5, "0..11 = 2027", 0.5),
    first(5, "1 1 2 2 3 3 4 4 5 5 6 6 = 2027", 0.5),
    first(5, "0 0 0 0 1 1 1 1 2 2 3 8 = 24", 0.5),
    first(5, "1..12 = 99991", 0.5),
    every("2..8 = 100", 5321, 2),
    every("0..6 = 100", 128, 2),
    every("1..7 = 24", 14778, 2),
    near("100 75 25 1 6 9 = 892", 892),
    near("1 2 3 4 5 6 = 999", 960),
    countdown("75 50 100 10 7 6 = 625", 47),
    komachi("9..1 = 100", 161),
    komachi("1 0 2 0 3 4 5 6 7 = 100", 21),
]
