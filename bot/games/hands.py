"""Hands of cards, puzzles with their known solutions, and how a puzzle is stored.

Workers import this, so it needs only the solver.
"""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import TypeAlias

from solver import Expression, Puzzle, difficulty, solve
from solver.coach import Hints, explain, hints
from solver.front_end import fingerprint

Cards: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Studied:
    """A puzzle with its solutions, and what the coach makes of them."""

    puzzle: Puzzle
    solutions: dict[str, Expression]  # by fingerprint, simplest first
    ideas: dict[str, str]  # the same
    hints: Hints  # for an empty board
    kind: str = ""  # of a bonus

    @property
    def cards(self) -> Cards:
        return tuple(map(int, self.puzzle.numbers))


@lru_cache(maxsize=64)
def study(puzzle: Puzzle) -> Studied:
    """For a puzzle that is known to have a few solutions."""
    solutions = {fingerprint(solution, puzzle): solution for solution in solve(puzzle)}
    ideas = {key: explain(puzzle, solution).idea for key, solution in solutions.items()}
    return Studied(puzzle, solutions, ideas, hints(puzzle))


@cache
def ranking() -> list[Cards]:
    """Every solvable hand of four cards, easiest first. The first call takes a second or more."""
    hands = combinations_with_replacement(range(1, 14), 4)
    ranked = sorted((difficulty(puzzle_of(cards)), cards) for cards in hands)
    return [cards for hardness, cards in ranked if math.isfinite(hardness)]


def puzzle_of(cards: Cards) -> Puzzle:
    return Puzzle(tuple(map(Fraction, cards)), Fraction(24))


def to_json(puzzle: Puzzle, **extra: str) -> str:
    """A stored format, which must stay readable."""
    figures = {"numbers": list(map(str, puzzle.numbers)), "target": str(puzzle.target)}
    return json.dumps(figures | {"game": puzzle.game, "options": puzzle.options} | extra)


def from_json(text: str) -> Puzzle:
    stored = json.loads(text)
    return assemble(stored["numbers"], stored["target"], stored["game"], stored["options"])


def assemble(numbers: list[str], target: str, game: str, options: Mapping[str, object]) -> Puzzle:
    """From exact values, which `Puzzle.parse` would read as if a person had typed them."""
    blank = Puzzle.parse("1 1 = 1", game, **options)
    return replace(blank, numbers=tuple(map(Fraction, numbers)), target=Fraction(target))
