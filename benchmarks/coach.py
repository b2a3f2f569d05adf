"""Measure the coach against its goals: people's answers, the ideas' shares, and its speed.

    python -m benchmarks.coach [human-answers.tsv]

The file has the columns `hand` ("1 1 2 6") and `answer`. Times are CPU time with cold caches,
the better of two.
"""

import csv
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations_with_replacement, islice
from pathlib import Path
from statistics import mean
from time import process_time

from solver import Expression, Puzzle, check, deal, explain, hardness, solve
from solver.coach import costs, ideas
from solver.sameness import fingerprint
from solver.search import tables

Answers = dict[Puzzle, Counter[str]]  # how many people gave each distinct solution

DATA = Path(__file__).parents[2] / "shared" / "data" / "human-answers.tsv"


def read_answers(lines: Iterable[str]) -> Answers:
    """The right answers to hands that have several solutions."""
    answers: Answers = defaultdict(Counter)
    for row in csv.DictReader(lines, delimiter="\t"):
        puzzle = Puzzle.parse(sorted(map(int, row["hand"].split())))
        if (verdict := check(puzzle, row["answer"])).correct and verdict.expression:
            answers[puzzle][fingerprint(verdict.expression, puzzle)] += 1
    return {puzzle: each for puzzle, each in answers.items() if len(list(solve(puzzle))) > 1}


def share(answers: Answers, choose: Callable[[Puzzle], Expression]) -> float:
    chosen = sum(given[fingerprint(choose(puzzle), puzzle)] for puzzle, given in answers.items())
    return chosen / sum(given.total() for given in answers.values())


def likeliest(puzzle: Puzzle) -> Expression:
    return explain(puzzle).solution


def cheapest_path(puzzle: Puzzle) -> Expression:
    return min(hardness.paths(puzzle), key=lambda path: costs.cost(path, puzzle.rules))


def people(answers: Answers) -> None:
    count = sum(given.total() for given in answers.values())
    print(f"Of {count} right answers to {len(answers)} hands with several solutions:")
    for name, value in {
        "explain's choice (goal 60%)": share(answers, likeliest),
        "the costs of larger puzzles": share(answers, cheapest_path),
        "solve's first": share(answers, lambda puzzle: next(solve(puzzle))),
        "each hand's commonest": sum(max(given.values()) for given in answers.values()) / count,
    }.items():
        print(f"  {name:32} {value:.1%}")


def milliseconds(job: Callable[[], object]) -> float:
    tables.forget()
    start = process_time()
    job()
    return (process_time() - start) * 1000


def timed(name: str, jobs: Iterable[Callable[[], object]], goal: float | None = None) -> None:
    times = []
    for job in jobs:
        times.append(min(milliseconds(job), milliseconds(job)))
    late = f", {sum(each > goal for each in times)} of {len(times)} over {goal} ms" if goal else ""
    print(f"  {name:32} mean {mean(times):.2f} ms, worst {max(times):.1f} ms{late}")


def main() -> None:
    file = Path(sys.argv[1]) if sys.argv[1:] else DATA
    if file.exists():
        people(read_answers(file.read_text(encoding="utf-8").splitlines()))
    else:
        print(f"{file} is missing. docs/difficulty.md says where the data comes from.")

    every = map(Puzzle.parse, combinations_with_replacement(range(1, 14), 4))
    hands = {puzzle: first for puzzle in every if (first := next(solve(puzzle), None))}
    print(f"The ideas of {len(hands)} hands (goal: none above half):")
    for idea, count in Counter(explain(puzzle).idea for puzzle in hands).most_common():
        print(f"  {idea:10} {count:4} {count / len(hands):.0%}")

    countdowns = [
        puzzle
        for level in ("easy", "medium", "hard")
        for puzzle in islice(deal("countdown", seed=0, difficulty=level), 60)
    ]
    print("Speed:")
    timed("explain four cards", (partial(explain, puzzle) for puzzle in hands), 5)
    timed("explain a given solution", (partial(explain, *given) for given in hands.items()))
    timed("explain a Countdown", (partial(explain, puzzle) for puzzle in countdowns), 300)
    timed("the ideas of a Countdown", (partial(ideas, puzzle) for puzzle in countdowns))


if __name__ == "__main__":
    main()
