"""Deals puzzles for every game that takes a deal's options. `deal` runs in a worker."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from time import monotonic
from typing import Any, NamedTuple, Self, TypeAlias

import solver
from solver import Puzzle, PuzzleError
from solver.dealing import DIFFICULTIES, read_numbers
from solver.front_end import read_rules, runs
from solver.phrases import Phrase

LARGEST_CARD = 100
LONGEST_CODE = 44  # characters, so that it fits a button's id beside a puzzle

Task: TypeAlias = tuple[tuple[Fraction | int, ...], Fraction | int]  # rising numbers, and a target


@dataclass(frozen=True)
class Wish:
    """What to deal. Where an option is None, the game's own way holds."""

    game: str = "24"
    difficulty: str | None = None
    numbers: str | None = None
    large: int | None = None
    target: int | None = None
    cards: int | None = None
    whole: bool | None = None
    operators: str | None = None
    idea: str | None = None  # that the puzzle's explanation has

    @classmethod
    def typed(cls, game: str, idea: str | None = None, **options: Any) -> Self:
        """From a command's options, each written in one short way. Raises PuzzleError."""
        solver.deal(game, **options)  # which only reads them
        if text := options.get("numbers"):
            numbers = read_numbers(text)
            if max(-numbers[0], numbers[-1]) > LARGEST_CARD:
                limits = Phrase("I deal numbers from −{limit} to {limit}.", limit=LARGEST_CARD)
                raise PuzzleError(limits)
            options["numbers"] = " ".join(runs(tuple(numbers))).replace("−", "-")
        if text := options.get("operators"):
            rules = read_rules(game, {"operators": text})
            options["operators"] = " ".join(each.name for each in rules.operators)
        if len((wish := cls(game, idea=idea, **options)).code) > LONGEST_CODE:
            raise PuzzleError(Phrase("That is too long a list. Give fewer numbers or operators."))
        return wish

    @property
    def code(self) -> str:
        """The options, for a button's id or a row. It is stored, so a new one goes at the end."""
        level = self.difficulty and DIFFICULTIES.index(self.difficulty)
        whole = None if self.whole is None else int(self.whole)
        figures = self.large, self.target, self.cards, whole
        parts = level, self.numbers, *figures, self.operators, self.idea
        return ",".join("" if each is None else str(each) for each in parts).rstrip(",")

    @classmethod
    def from_code(cls, game: str, code: str) -> Self:
        level, numbers, *figures, operators, idea = [
            each or None for each in (code + "," * 7).split(",")[:8]
        ]
        large, target, cards, whole = (int(each) if each else None for each in figures)
        difficulty = DIFFICULTIES[int(level)] if level else None
        is_whole = None if whole is None else bool(whole)
        return cls(game, difficulty, numbers, large, target, cards, is_whole, operators, idea)

    @property
    def quick(self) -> bool:
        usual = self.target in (None, 24) and self.cards in (None, 4)
        scarce = self.idea and (self.difficulty or self.whole)  # so every hand may have to be tried
        return self.game == "24" and usual and not (self.numbers or self.operators or scarce)


class Drawn(NamedTuple):
    puzzles: list[Puzzle]  # fewer than were wanted if there are no more, or time ran out
    in_time: bool


def task(puzzle: Puzzle) -> Task:
    return tuple(sorted(puzzle.numbers)), puzzle.target


def deal(
    wish: Wish, barred: Collection[Task], seed: int | str, count: int, seconds: float | None
) -> Drawn:
    """Different solvable puzzles."""
    dealt: list[Puzzle] = []
    options = {name: value for name, value in vars(wish).items() if name != "idea"}
    puzzles = solver.deal(**options, seed=seed, timeout=seconds)
    if wish.idea:
        puzzles = _with_idea(puzzles, wish.idea, seconds)
    try:
        dealt += islice((each for each in puzzles if task(each) not in barred), count)
    except TimeoutError:
        return Drawn(dealt, in_time=False)
    return Drawn(dealt, in_time=True)


def _with_idea(puzzles: Iterator[Puzzle], idea: str, seconds: float | None) -> Iterator[Puzzle]:
    end = monotonic() + (math.inf if seconds is None else seconds)
    for each in puzzles:
        found = idea_of(each) if each.quick else solver.explain(each, None, end - monotonic()).idea
        if found == idea:
            yield each


@lru_cache(maxsize=2048)
def idea_of(puzzle: Puzzle) -> str:
    """For a quick puzzle. A rare idea takes a hundred tries to deal, so these are remembered."""
    return solver.explain(puzzle).idea
