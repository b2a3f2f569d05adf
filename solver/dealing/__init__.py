"""Deal solvable puzzles at random."""

import math
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from random import Random
from time import monotonic
from typing import Any

from solver import hardness
from solver.dealing.decks import DEALS, LARGE_TILES, Deck
from solver.dealing.options import DIFFICULTIES, OPTIONS, read_deck, read_level, read_numbers
from solver.dealing.ruling_out import ruled_out
from solver.notation.options import read_game, read_rules
from solver.phrases import Phrase
from solver.puzzle import Puzzle
from solver.solving import solve

__all__ = [
    "DEALS",
    "DIFFICULTIES",
    "LARGE_TILES",
    "OPTIONS",
    "deal",
    "draw",
    "none_dealt",
    "read_numbers",
]

# A difficulty is a place among a fixed sample of solvable puzzles, so it suits any options.
_STARTS_AT = (40, 80)  # medium and hard, in percent of the sample
_SAMPLE = 20
_SMALL_DRAWS, _LARGE_DRAWS = 400, 80  # for the sample: of up to four cards, and of more
_WEIGHED_SOLUTIONS = 25

Clock = Callable[[], float]  # gives the seconds that are left


def deal(
    game: str = "24",
    *,
    seed: int | str | None = None,
    difficulty: str | None = None,
    cards: int | None = None,
    numbers: Iterable[int] | str | None = None,
    target: int | Fraction | range | str | None = None,
    large: int | None = None,
    timeout: float | None = None,
    **rules: Any,
) -> Iterator[Puzzle]:
    """Different solvable puzzles, lazily, until there are no more. A seed fixes their order.

    `rules` are the other options of `Puzzle.parse`, such as `operators` and `whole`.
    Raises PuzzleError at once for a bad option, and searches nothing until a puzzle is taken.
    The iterator raises TimeoutError like `solve`. If it ends, it has proved that there are no more.
    """
    level, blank = read_level(difficulty), _blank(game, rules)
    deck = read_deck(blank.game, cards, numbers, target, large)
    if ruled_out(deck, blank.rules):
        return iter(())
    left = _clock(timeout)
    puzzles = _solvable(_shuffled(deck, blank, seed), left)
    return puzzles if level is None else _at_level(puzzles, level, deck, blank, left)


def draw(
    game: str,
    *,
    seed: int | str | None = None,
    cards: int | None = None,
    numbers: Iterable[int] | str | None = None,
    target: int | Fraction | range | str | None = None,
    large: int | None = None,
    **rules: Any,
) -> Iterator[Puzzle]:
    """Like `deal`, but solvable or not: on Countdown, a target may be out of reach."""
    blank = _blank(game, rules)
    return _shuffled(read_deck(blank.game, cards, numbers, target, large), blank, seed)


def none_dealt(*, proved: bool) -> Phrase:
    """What to say when `deal` gave nothing: it ended, which is a proof, or its time ran out."""
    if proved:
        return Phrase("These options allow no puzzle. Try other numbers, operators or targets.")
    return Phrase("I found no puzzle with these options in time. There may be none.")


def _blank(game: str, rules: dict[str, Any]) -> Puzzle:
    """A puzzle that has its rules, and waits for its numbers and target."""
    game = read_game(game)
    return Puzzle((), Fraction(0), read_rules(game, rules), game)


def _shuffled(deck: Deck, blank: Puzzle, seed: int | str | None) -> Iterator[Puzzle]:
    return (
        replace(blank, numbers=tuple(map(Fraction, hand)), target=Fraction(target))
        for hand, target in deck.shuffled(Random(seed))
    )


def _clock(timeout: float | None) -> Clock:
    end = monotonic() + (math.inf if timeout is None else timeout)
    return lambda: end - monotonic()


def _solvable(puzzles: Iterable[Puzzle], left: Clock) -> Iterator[Puzzle]:
    return (puzzle for puzzle in puzzles if next(solve(puzzle, timeout=left()), None))


def _at_level(
    puzzles: Iterable[Puzzle], level: int, deck: Deck, blank: Puzzle, left: Clock
) -> Iterator[Puzzle]:
    """Where solvable puzzles are too rare to sample, each of them counts for every level."""
    most = _SMALL_DRAWS if deck.cards <= 4 else _LARGE_DRAWS
    draws = islice(_shuffled(deck, blank, 0), most)
    sample = sorted(_hardness(each, left()) for each in islice(_solvable(draws, left), _SAMPLE))
    if len(sample) < len(DIFFICULTIES):
        yield from puzzles
        return
    starts = [sample[len(sample) * percent // 100] for percent in _STARTS_AT]
    yield from (each for each in puzzles if bisect(starts, _hardness(each, left())) == level)


def _hardness(puzzle: Puzzle, timeout: float) -> float:
    """Past four cards `difficulty` is too slow to deal by, so the first solutions stand in."""
    if puzzle.quick or not puzzle.rules.brackets:
        return hardness.difficulty(puzzle, timeout)
    enough = 1 if puzzle.capped or len(puzzle.numbers) > 6 else _WEIGHED_SOLUTIONS
    costs = map(hardness.cost, islice(solve(puzzle, timeout=timeout), enough))
    return -math.fsum(math.exp(-each) for each in costs)
