"""Deals puzzles for practice and races. This runs in a worker process."""

import random
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from bot.jobs import Cards
from solver import Puzzle, closest, difficulty, solve
from solver.hints import hints
from solver.phrases import Phrase

LARGE_TILES = (25, 50, 75, 100)
SMALL_TILES = (*range(1, 11),) * 2
DECK = (*range(1, 14),) * 4
MOST_DRAWS = 5000

# A level is a place among a few solvable hands, which works for any target and number of cards.
SAMPLE = 12
PERCENTILES = (15, 70, 95)


@dataclass(frozen=True)
class Wish:
    game: str = "24"
    level: int | None = None
    target: int = 24
    cards: int = 4
    whole: bool = False
    large: int | None = None  # tiles, in Countdown

    @property
    def quick(self) -> bool:
        return (self.game, self.target, self.cards) == ("24", 24, 4)


def _cards(wish: Wish, chance: random.Random) -> Puzzle:
    hand = " ".join(map(str, sorted(chance.sample(DECK, wish.cards))))
    return Puzzle.parse(hand, target=wish.target, whole=wish.whole)


def _tiles(wish: Wish, chance: random.Random) -> Puzzle:
    large = chance.randint(1, 2) if wish.large is None else wish.large
    tiles = chance.sample(LARGE_TILES, large) + chance.sample(SMALL_TILES, 6 - large)
    return Puzzle.parse(" ".join(map(str, tiles)), "countdown", target=chance.randint(101, 999))


DRAWS: dict[str, Callable[[Wish, random.Random], Puzzle]] = {
    "24": _cards,
    "countdown": _tiles,
    "komachi": lambda _, chance: Puzzle.parse(
        chance.choice(("1..9", "9..1")), "komachi", target=chance.randint(1, 200)
    ),
    "fours": lambda _, chance: Puzzle.parse("4444", "fours", target=chance.randint(1, 72)),
}


def deal(wish: Wish, barred: Collection[Cards], seed: int, seconds: float) -> Puzzle | None:
    """A solvable puzzle whose numbers are not `barred`, or None if none turned up in time."""
    # Half the time goes to drawing, and the rest is kept for rating what was drawn.
    drawn = _solvable(wish, barred, random.Random(seed), time.monotonic() + seconds / 2)
    if wish.level is None:
        return next(drawn, None)
    sample = sorted(islice(drawn, SAMPLE), key=difficulty)
    return sample[len(sample) * PERCENTILES[wish.level] // 100] if sample else None


def deal_round(wish: Wish, barred: Collection[Cards], seed: int) -> tuple[str, str]:
    """A race's puzzle and its best answer. As on the show, a target may be out of reach."""
    chance = random.Random(seed)
    while True:
        puzzle = DRAWS[wish.game](wish, chance)
        if puzzle.rules.nearest:
            return str(puzzle), ", ".join(closest(puzzle).steps())
        if puzzle.numbers not in barred and (solution := next(solve(puzzle), None)):
            return str(puzzle), str(solution)


def ladder(puzzle: Puzzle, seconds: float) -> tuple[Phrase, ...]:
    return hints(puzzle, seconds).ladder


def _solvable(
    wish: Wish, barred: Collection[Cards], chance: random.Random, deadline: float
) -> Iterator[Puzzle]:
    draws = (DRAWS[wish.game](wish, chance) for _ in range(MOST_DRAWS))
    with suppress(TimeoutError):
        for puzzle in draws:
            if wish.game == "24" and puzzle.numbers in barred:
                continue
            if (left := deadline - time.monotonic()) <= 0:
                return
            if next(solve(puzzle, timeout=left), None):
                yield puzzle
