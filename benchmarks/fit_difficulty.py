"""Fit the weights of `solver.hardness` to people's solving times, and cross-validate them.

    python -m benchmarks.fit_difficulty [human-difficulty.csv]

The file has the columns `hand` ("1 1 2 6"), `seconds` and `solved_percent`.
"""

import csv
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solver import Puzzle, difficulty
from solver.hardness import Features, features, paths

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

DATA = Path(__file__).parents[2] / "shared" / "data" / "human-difficulty.csv"
FOLDS, SHUFFLES = 10, 5
ENTRY_SECONDS = 3.5  # taken off each time, as what it takes to enter an answer that one knows


@dataclass(frozen=True)
class Sample:
    puzzles: list[Puzzle]
    seconds: Floats
    solved: Floats
    features: Floats  # a row for each path, hand after hand
    starts: Indexes  # the first row of each hand


def read(file: Path) -> Sample:
    rows = list(csv.DictReader(file.read_text().splitlines()))
    puzzles = [Puzzle.parse(row["hand"]) for row in rows]
    hands = [[features(path) for path in paths(puzzle)] for puzzle in puzzles]
    return Sample(
        puzzles,
        np.array([float(row["seconds"]) for row in rows]),
        np.array([float(row["solved_percent"]) for row in rows]),
        np.concatenate(hands),
        np.cumsum([0, *map(len, hands[:-1])]),
    )


def predict(sample: Sample, weights: Floats) -> tuple[Floats, Floats]:
    """Each hand's difficulty under these weights, and its gradient."""
    ease = np.exp(-sample.features @ weights)
    total = np.add.reduceat(ease, sample.starts)
    gradient = np.add.reduceat(sample.features * ease[:, None], sample.starts) / total[:, None]
    return -np.log(total), gradient


def fit(sample: Sample, hands: Indexes) -> Floats:
    """Least squares for log(thinking time) = base + slope × difficulty, by damped Gauss-Newton."""
    wanted = np.log(sample.seconds - ENTRY_SECONDS)
    guess = np.array([0, 0.5, *[0] * len(Features._fields)], dtype=float)
    for _ in range(40):
        base, slope, weights = guess[0], guess[1], guess[2:]
        hardness, gradient = predict(sample, weights)
        jacobian = np.column_stack([np.ones_like(hardness), hardness, slope * gradient])
        error = wanted - base - slope * hardness
        guess += np.linalg.lstsq(jacobian[hands], error[hands])[0] / 2
    return guess[2:]


def held_out(sample: Sample, seed: int) -> Floats:
    """Each hand's difficulty under weights that were fitted without it."""
    hands = np.random.default_rng(seed).permutation(len(sample.puzzles))
    predicted = np.empty(len(hands))
    for fold in np.array_split(hands, FOLDS):
        predicted[fold] = predict(sample, fit(sample, np.setdiff1d(hands, fold)))[0][fold]
    return predicted


def spearman(a: Floats, b: Floats) -> float:
    return float(np.corrcoef(_ranks(a), _ranks(b))[0, 1])


def _ranks(values: Floats) -> Floats:
    """Ties share their mean rank."""
    _, place, count = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(count) - count / 2)[place], dtype=float)


def main() -> None:
    file = Path(sys.argv[1]) if sys.argv[1:] else DATA
    if not file.exists():
        sys.exit(f"{file} is missing. docs/difficulty.md says where the data comes from.")
    sample = read(file)
    weights = fit(sample, np.arange(len(sample.puzzles)))
    print(f"{len(sample.puzzles)} hands, {len(sample.features)} paths")
    print("WEIGHTS =", Features(*weights.round(2).tolist()))

    unseen = [held_out(sample, seed) for seed in range(SHUFFLES)]
    models = {
        f"held out, {FOLDS} folds, worst of {SHUFFLES} shuffles": unseen,
        "the weights in solver.hardness": [np.array([difficulty(p) for p in sample.puzzles])],
        "the count of paths alone": [predict(sample, 0 * weights)[0]],
    }
    print(f"{'Spearman correlation with':45} time  failure")
    for name, runs in models.items():
        time = min(spearman(run, sample.seconds) for run in runs)
        failure = min(spearman(run, -sample.solved) for run in runs)
        print(f"{name:45} {time:.3f} {failure:.3f}")


if __name__ == "__main__":
    main()
