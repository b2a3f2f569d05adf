"""An exact, lazy solver and checker for make-a-number puzzles. Only `__all__` is public."""

from solver.checking.verdicts import check
from solver.operators import Operator
from solver.phrases import PuzzleError
from solver.puzzle import Puzzle
from solver.rating import difficulty
from solver.solving import closest, solve

__all__ = ["Operator", "Puzzle", "PuzzleError", "check", "closest", "difficulty", "solve"]
