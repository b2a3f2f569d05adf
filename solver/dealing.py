"""Deal solvable puzzles at random. How each game is dealt is a row of `DEALS`."""

import math
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, combinations_with_replacement, islice, product
from random import Random
from time import monotonic
from typing import NamedTuple

from solver import rating
from solver.limits import MAX_DIGITS, MAX_NUMBERS
from solver.notation.cleaning import excerpt
from solver.notation.options import option_text, read_game, read_rules
from solver.notation.puzzles import read_range, read_target
from solver.phrases import Phrase, PuzzleError
from solver.puzzle import Puzzle
from solver.solving import solve

DIFFICULTIES = ("easy", "medium", "hard")
LARGE_TILES = (25, 50, 75, 100)

# A difficulty is a place among a fixed sample of solvable puzzles, so it suits any options.
_STARTS_AT = (40, 80)  # medium and hard, in percent of the sample
_SAMPLE = 20
_SMALL_DRAWS, _LARGE_DRAWS = 400, 80  # for the sample: of up to four cards, and of more
_RATED_SOLUTIONS = 25
_MOST_REPEATS = 100  # after so many draws in a row bring nothing new, the rest is listed


class Pile(NamedTuple):
    """Some copies of each of the numbers, from which `taken` are drawn."""

    numbers: Sequence[int]
    copies: int
    taken: int

    def draw(self, chance: Random) -> list[int]:
        places = chance.sample(range(len(self.numbers) * self.copies), self.taken)
        return [self.numbers[place // self.copies] for place in sorted(places)]

    def every_draw(self) -> Iterator[tuple[int, ...]]:
        for hand in combinations_with_replacement(self.numbers, self.taken):
            if max(map(hand.count, hand), default=0) <= self.copies:
                yield hand


Layout = tuple[Pile, ...]  # a hand is a draw from each pile, in turn
Clock = Callable[[], float]  # gives the seconds that are left


def _cards(numbers: Sequence[int], count: int) -> Layout:
    return (Pile(numbers, max(4, count), count),)


def _tiles(large: int) -> Layout:
    return Pile(LARGE_TILES, 1, large), Pile(range(1, 11), 2, 6 - large)


def _digits(number: int) -> Layout:
    return tuple(Pile((int(digit),), 1, 1) for digit in str(number))


def _rate(puzzle: Puzzle, timeout: float) -> float:
    """Past four cards `difficulty` is too slow to deal by, so the first solutions stand in."""
    if puzzle.quick or not puzzle.rules.brackets:
        return rating.difficulty(puzzle, timeout)
    enough = 1 if puzzle.capped or len(puzzle.numbers) > 6 else _RATED_SOLUTIONS
    costs = map(rating.cost, islice(solve(puzzle, timeout=timeout), enough))
    return -math.fsum(math.exp(-each) for each in costs)


@dataclass(frozen=True)
class Deal:
    layouts: tuple[Layout, ...]  # one is chosen for each puzzle
    targets: Sequence[int | Fraction]
    numbers: Sequence[int]  # to draw from, if only a count of cards is asked for

    @property
    def cards(self) -> int:
        return sum(pile.taken for pile in self.layouts[0])


_YEARS = tuple(_digits(year) for year in range(1900, 2100) if len(set(str(year))) == 4)
DEALS = {
    "24": Deal((_cards(range(1, 14), 4),), (24,), range(1, 14)),
    "countdown": Deal((_tiles(1), _tiles(2)), range(101, 1000), range(1, 11)),
    "komachi": Deal((_digits(123456789), _digits(987654321)), range(1, 201), range(1, 10)),
    "fours": Deal((_digits(4444),), range(1, 73), (4,)),
    "year": Deal(_YEARS, range(1, 101), range(10)),
}


def deal(
    game: str = "24",
    *,
    seed: int | str | None = None,
    difficulty: str | None = None,
    cards: int | None = None,
    numbers: Iterable[int] | str | None = None,
    target: int | Fraction | range | str | None = None,
    whole: bool | None = None,
    large: int | None = None,
    timeout: float | None = None,
) -> Iterator[Puzzle]:
    """Different solvable puzzles, lazily, until there are no more. A seed fixes their order.

    Raises PuzzleError at once for a bad option. The iterator raises TimeoutError like `solve`.
    """
    if difficulty not in (None, *DIFFICULTIES):
        raise PuzzleError(
            Phrase(
                "There is no difficulty “{text}”. Choose from {names}.",
                text=excerpt(str(difficulty)),
                names=DIFFICULTIES,
            )
        )
    game = read_game(game)
    blank = Puzzle((), Fraction(0), read_rules(game, {"whole": whole}), game)
    row = _adjusted(game, cards, numbers, target, large)
    left = _clock(timeout)
    puzzles = _solvable(_shuffled(row, blank, Random(seed)), left)
    if difficulty is None:
        return puzzles
    return _at_level(puzzles, DIFFICULTIES.index(difficulty), row, blank, left)


def draw(game: str, *, seed: int | None = None, large: int | None = None) -> Iterator[Puzzle]:
    """Different puzzles, solvable or not: on Countdown, a target may be out of reach."""
    blank = Puzzle((), Fraction(0), read_rules(game, {}), game)
    return _shuffled(_adjusted(game, None, None, None, large), blank, Random(seed))


def read_numbers(text: str) -> range:
    """The numbers to deal from, written like 1..9. Raises PuzzleError."""
    numbers = read_range(option_text("numbers", text))
    if numbers is None:
        raise PuzzleError(Phrase("Write the numbers to deal from as a range, such as 1..9."))
    return numbers


def _adjusted(
    game: str,
    cards: int | None,
    numbers: Iterable[int] | str | None,
    target: object,
    large: int | None,
) -> Deal:
    """The game's row, with the options that were given."""
    row = DEALS[game]
    if (targets := read_target(target)) is not None:
        row = replace(row, targets=targets if isinstance(targets, range) else (targets,))
    if large is not None:
        if game != "countdown" or large not in range(5) or (cards, numbers) != (None, None):
            raise PuzzleError(Phrase("The option large is 0 to 4 of Countdown's usual six tiles."))
        return replace(row, layouts=(_tiles(large),))
    if cards is None and numbers is None:
        return row
    count = row.cards if cards is None else cards
    if count not in range(1, MAX_NUMBERS + 1):
        raise PuzzleError(Phrase("A hand has from 1 to {limit} cards.", limit=MAX_NUMBERS))
    return replace(
        row, layouts=(_cards(row.numbers if numbers is None else _pool(numbers), count),)
    )


def _pool(given: Iterable[int] | str) -> Sequence[int]:
    numbers = read_numbers(given) if isinstance(given, str) else given
    pool = numbers if isinstance(numbers, range) and numbers.step > 0 else tuple(sorted({*numbers}))
    if not pool:
        raise PuzzleError(Phrase("Write the numbers to deal from as a range, such as 1..9."))
    if max(-pool[0], pool[-1]) >= 10**MAX_DIGITS:
        raise PuzzleError(Phrase("A number can have at most {limit} digits.", limit=MAX_DIGITS))
    return pool


def _shuffled(row: Deal, blank: Puzzle, chance: Random) -> Iterator[Puzzle]:
    """Every puzzle of the row once: drawn at random, and listed when few are left to draw."""
    seen: set[tuple[tuple[int, ...], int | Fraction]] = set()

    def drawn() -> Iterator[tuple[tuple[int, ...], int | Fraction]]:
        repeats = 0
        while repeats < _MOST_REPEATS:
            hand = tuple(each for pile in chance.choice(row.layouts) for each in pile.draw(chance))
            choice = hand, chance.choice(row.targets)
            repeats = repeats + 1 if choice in seen else 0
            yield choice

    def listed() -> Iterator[tuple[tuple[int, ...], int | Fraction]]:
        for layout in row.layouts:
            for draws in product(*map(Pile.every_draw, layout)):
                yield from product([sum(draws, ())], row.targets)

    for hand, target in chain(drawn(), listed()):
        if (hand, target) not in seen:
            seen.add((hand, target))
            yield replace(blank, numbers=tuple(map(Fraction, hand)), target=Fraction(target))


def _clock(timeout: float | None) -> Clock:
    end = monotonic() + (math.inf if timeout is None else timeout)
    return lambda: end - monotonic()


def _solvable(puzzles: Iterable[Puzzle], left: Clock) -> Iterator[Puzzle]:
    return (puzzle for puzzle in puzzles if next(solve(puzzle, timeout=left()), None))


def _at_level(
    puzzles: Iterable[Puzzle], level: int, row: Deal, blank: Puzzle, left: Clock
) -> Iterator[Puzzle]:
    """Where solvable puzzles are too rare to sample, each of them counts for every level."""
    most = _SMALL_DRAWS if row.cards <= 4 else _LARGE_DRAWS
    draws = islice(_shuffled(row, blank, Random(0)), most)
    sample = sorted(_rate(each, left()) for each in islice(_solvable(draws, left), _SAMPLE))
    if len(sample) < len(DIFFICULTIES):
        yield from puzzles
        return
    starts = [sample[len(sample) * percent // 100] for percent in _STARTS_AT]
    yield from (each for each in puzzles if bisect(starts, _rate(each, left())) == level)
