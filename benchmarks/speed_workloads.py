"""What the speed benchmark runs, and how it knows that each result is right."""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations_with_replacement, cycle, islice
from typing import Any

from solver import Puzzle, check, closest, reach, solve
from solver.expression import Expression
from solver.sameness import fingerprint

GIVE_UP = 120  # seconds, so that a search that has gone astray stops the run
TANEJA = {"game": "komachi", "operators": "+ - * / ^", "brackets": True, "leading_minus": True}

Results = list[list[Expression]]  # for each puzzle


@dataclass(frozen=True)
class Workload:
    name: str
    goal: float  # seconds
    puzzles: Sequence[Puzzle]
    expected: int  # solutions, over all the puzzles
    peer: str = "–"  # the best native solver, measured separately
    limit: int | None = None  # solutions wanted of each puzzle
    nearest: Fraction | None = None  # ask for the closest value, which is this one
    targets: range | None = None  # ask for one solution of each
    slowest: bool = False  # time each puzzle apart, and report the slowest

    def run(self, puzzle: Puzzle) -> Iterable[Expression]:
        if self.targets:
            made = (solution for _, solution in reach(puzzle, self.targets, GIVE_UP) if solution)
            return islice(made, self.limit)
        if self.nearest is not None:
            return [closest(puzzle, GIVE_UP)]
        return islice(solve(puzzle, timeout=GIVE_UP), self.limit)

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
            distinct += len({(each.value, fingerprint(each, puzzle)) for each in solutions})
            for solution in solutions:
                target = solution.value if solution.value in (self.targets or ()) else self.nearest
                asked = puzzle if target is None else replace(puzzle, target=target)
                if not (verdict := check(asked, str(solution))).correct:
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


def near(text: str, value: int, peer: str = "–", goal: float = 0.015) -> Workload:
    puzzles = [Puzzle.parse(text, "countdown")]
    return Workload(f"Countdown, closest: {text}", goal, puzzles, 1, peer, nearest=Fraction(value))


def nearest(text: str, value: int | str, goal: float) -> Workload:
    return Workload(f"Closest: {text}", goal, [Puzzle.parse(text)], 1, nearest=Fraction(value))


def none_with(operators: str, text: str, goal: float) -> Workload:
    puzzles = [Puzzle.parse(text, operators=operators)]
    return Workload(f"Prove none with {operators}: {text}", goal, puzzles, 0)


def span(kind: str, text: str, first: int, last: int, reached: int, goal: float) -> Workload:
    """`kind` is a game, or the rules of Taneja's tables."""
    options: dict[str, Any] = TANEJA if kind == "Taneja" else {"game": kind}
    puzzles, targets = [Puzzle.parse(text, target=first, **options)], range(first, last + 1)
    name = f"Range, {kind}: {text} = {first}..{last}"
    return Workload(name, goal, puzzles, reached, targets=targets)


def first_result(whole: Workload) -> Workload:
    return replace(whole, name=f"{whole.name}, first result", goal=0.3, expected=1, limit=1)


def big_hands(count: int) -> list[Puzzle]:
    """10 to 12 numbers from 2..50, for a target of 8 digits with ten, and otherwise of 9."""
    chance = random.Random(24)
    puzzles = []
    for size in islice(cycle([10, 11, 12]), count):
        text = " ".join(str(chance.randint(2, 50)) for _ in range(size))
        least = 10**7 if size == 10 else 10**8
        puzzles.append(Puzzle.parse(text, target=chance.randrange(least, 10 * least)))
    return puzzles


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

RANGES = [
    span("24", "3 7 11 25 50 75 100", 1000, 9999, 8983, 3),
    span("Taneja", "1..9", 1112, 11111, 9999, 5),
    span("24", "1..8", 1, 5000, 5000, 3),
    span("countdown", "25 50 75 100 3 6", 100, 999, 832, 0.1),
    span("24", "1..12", 1, 10_000, 10_000, 5),
]

# Questions that the peers and the stack programs cannot be asked, or would never finish.
QUESTIONS = [
    first(5, "1..12 = 20261226", 1.5),
    *RANGES,
    *map(first_result, RANGES),
    span("komachi", "1..9", 1, 1000, 699, 0.3),
    span("fours", "4444", 0, 100, 96, 2.5),
    span("year", "2027", 1, 100, 100, 1.5),
    nearest("3 7 11 13 17 19 = 99991", 98838, 0.1),
    nearest("3 7 11 13 17 19 23 = 9999991", 9464546, 0.5),
    nearest("3 7 11 13 17 19 23 29 = 99999989", 99860618, 3),
    near("100 75 50 25 9 8 7 = 987654", 987700, goal=0.5),
    none_with("+ − ×", "3 7 11 13 17 19 23 29 = 98765431", 0.5),
    none_with("+ − × ÷ ^", "3 7 11 13 17 19 23 = 98765431", 5),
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
    first(5, "1..12 = 19991231", 1.5),
    first(5, "1..12 = 20270101", 1.5),
    first(5, "2..13 = 20261226", 1.5),
    span("countdown", "100 25 10 9 7 4", 100, 999, 900, 0.1),
    span("countdown", "1 1 2 3 5 8", 100, 999, 215, 0.1),
    span("24", "2 3 5 7 11 13 17", 1000, 9999, 8830, 3),
    span("24", "1..7", 1, 10_000, 2868, 3),
    span("24", "1 2 2 3 4 5 5 6", 1, 5000, 3837, 3),
    span("24", "1..8", 5001, 10_000, 4846, 3),
    span("Taneja", "9..1", 1112, 11111, 10_000, 5),
    span("komachi", "9..1", 1, 1000, 803, 0.3),
    span("fours", "7777", 0, 100, 55, 2.5),
    span("year", "2026", 1, 100, 100, 1.5),
    span("year", "2031", 1, 100, 98, 1.5),
    nearest("5 12 17 22 31 38 = 27583", 27585, 0.1),
    nearest("2 3 5 8 13 21 = 355/113", "377/120", 0.1),
    nearest("5 19 23 24 31 33 36 = 1372160", 1372164, 0.5),
    nearest("0 2 2 9 14 27 35 = 99991", 100170, 0.5),
    nearest("5 17 19 27 29 36 37 38 = 53367917", 53367912, 3),
    nearest("3 7 11 13 17 19 23 29 = 1/99999989", "3/215656441", 3),
    near("100 75 50 25 10 7 2 = 867062", 867050, goal=0.5),
    none_with("+ − ×", "4 5 6 10 20 26 27 29 = 9876543", 0.5),
    none_with("+ − ×", "1..8 = 99991", 0.5),
]
