"""An exact, lazy solver and checker for make-a-number puzzles. Only `__all__` is public."""

from solver.checking.verdicts import Verdict, check
from solver.coach import explain
from solver.dealing import deal
from solver.expression import Expression
from solver.hardness import difficulty
from solver.operators import Operator
from solver.phrases import PuzzleError
from solver.puzzle import Puzzle
from solver.solving import closest, reach, solve

__all__ = [
    "Expression",
    "Operator",
    "Puzzle",
    "PuzzleError",
    "Verdict",
    "check",
    "closest",
    "deal",
    "difficulty",
    "explain",
    "reach",
    "solve",
]
