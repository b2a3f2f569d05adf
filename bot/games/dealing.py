"""Deals puzzles for every game that takes a deal's options. `deal` runs in a worker."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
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

    @classmethod
    def typed(cls, game: str, **options: Any) -> Self:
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
        if len((wish := cls(game, **options)).code) > LONGEST_CODE:
            raise PuzzleError(Phrase("That is too long a list. Give fewer numbers or operators."))
        return wish

    @property
    def code(self) -> str:
        """The options, for a button's id or a row. It is stored, so a new one goes at the end."""
        level = self.difficulty and DIFFICULTIES.index(self.difficulty)
        whole = None if self.whole is None else int(self.whole)
        parts = level, self.numbers, self.large, self.target, self.cards, whole, self.operators
        return ",".join("" if each is None else str(each) for each in parts).rstrip(",")

    @classmethod
    def from_code(cls, game: str, code: str) -> Self:
        level, numbers, *figures, operators = [*code.split(","), *[""] * 6][:7]
        large, target, cards, whole = (int(each) if each else None for each in figures)
        difficulty = DIFFICULTIES[int(level)] if level else None
        is_whole = None if whole is None else bool(whole)
        return cls(
            game, difficulty, numbers or None, large, target, cards, is_whole, operators or None
        )

    @property
    def quick(self) -> bool:
        usual = self.target in (None, 24) and self.cards in (None, 4)
        return self.game == "24" and usual and not (self.numbers or self.operators)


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
    puzzles = solver.deal(**vars(wish), seed=seed, timeout=seconds)
    try:
        dealt += islice((each for each in puzzles if task(each) not in barred), count)
    except TimeoutError:
        return Drawn(dealt, in_time=False)
    return Drawn(dealt, in_time=True)
