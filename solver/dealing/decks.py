"""What is dealt from. Each game's usual deck is a row of `DEALS`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, combinations_with_replacement, product
from random import Random
from typing import NamedTuple

LARGE_TILES = (25, 50, 75, 100)
_MOST_REPEATS = 100  # after so many draws in a row bring nothing new, the rest is listed


class Pile(NamedTuple):
    """Some copies of each of the numbers, which rise, and how many are drawn from them."""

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
Draw = tuple[tuple[int, ...], int | Fraction]  # a hand and a target


@dataclass(frozen=True)
class Deck:
    """The hands and targets that can be dealt."""

    layouts: tuple[Layout, ...]  # one is chosen for each puzzle
    targets: Sequence[int | Fraction]
    numbers: Sequence[int]  # to draw from, if only a count of cards is asked for

    @property
    def cards(self) -> int:
        return sum(pile.taken for pile in self.layouts[0])

    def shuffled(self, chance: Random) -> Iterator[Draw]:
        """Every hand and target once: drawn at random, and listed when few are left to draw."""
        seen: set[Draw] = set()

        def drawn() -> Iterator[Draw]:
            repeats = 0
            while repeats < _MOST_REPEATS:
                hand = [each for pile in chance.choice(self.layouts) for each in pile.draw(chance)]
                choice = tuple(hand), chance.choice(self.targets)
                repeats = repeats + 1 if choice in seen else 0
                yield choice

        def listed() -> Iterator[Draw]:
            for layout in self.layouts:
                for draws in product(*map(Pile.every_draw, layout)):
                    yield from product([sum(draws, ())], self.targets)

        for choice in chain(drawn(), listed()):
            if choice not in seen:
                seen.add(choice)
                yield choice


def card_layout(numbers: Sequence[int], count: int) -> Layout:
    return (Pile(numbers, max(4, count), count),)


def tile_layout(large: int) -> Layout:
    return Pile(LARGE_TILES, 1, large), Pile(range(1, 11), 2, 6 - large)


def _digits(number: int) -> Layout:
    return tuple(Pile((int(digit),), 1, 1) for digit in str(number))


_YEARS = tuple(_digits(year) for year in range(1900, 2100) if len(set(str(year))) == 4)
DEALS = {
    "24": Deck((card_layout(range(1, 14), 4),), (24,), range(1, 14)),
    "countdown": Deck((tile_layout(1), tile_layout(2)), range(101, 1000), range(1, 11)),
    "komachi": Deck((_digits(123456789), _digits(987654321)), range(1, 201), range(1, 10)),
    "fours": Deck((_digits(4444),), range(1, 73), (4,)),
    "year": Deck(_YEARS, range(1, 101), range(10)),
}
