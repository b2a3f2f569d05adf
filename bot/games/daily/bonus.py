"""The day's fourth puzzle, whose kind rotates. Dealing one runs in a worker."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

from bot.games.hands import Cards
from solver import Puzzle, deal, solve
from solver.front_end import read_rules
from solver.phrases import N_

SOLUTIONS = range(4, 13)  # enough to tell the best players apart, and few enough to find
FAMOUS = Puzzle.parse("1..9", "komachi")  # the help and the docs give it away


@dataclass(frozen=True)
class Kind:
    name: str
    rule: str
    game: str = "24"
    cards: int | None = None
    options: dict[str, str] = field(default_factory=dict)


# Dealt days store these keys.
KINDS = {
    "five": Kind(N_("Five cards"), N_("Use all five numbers."), cards=5),
    "countdown": Kind(
        N_("Countdown"), N_("Use any of the numbers. No fractions."), game="countdown"
    ),
    "komachi": Kind(
        N_("Komachi"), N_("Keep the order. Join digits, or put + or − between."), game="komachi"
    ),
    "square": Kind(
        N_("One square"),
        N_("Use all four numbers, and square (²) exactly once."),
        options={"operators": "+ - * / square", "unary": "1"},
    ),
}


@lru_cache(maxsize=16)
def deal_bonus(day: int, avoid: tuple[Cards, ...]) -> tuple[str, Puzzle]:
    """Its kind and its puzzle. That holds none of the hands to `avoid`, or it could solve them."""
    key = list(KINDS)[day % len(KINDS)]
    kind = KINDS[key]
    rules = read_rules(kind.game, kind.options)
    drawn = (replace(each, rules=rules) for each in deal(kind.game, seed=day, cards=kind.cards))
    return key, next(each for each in drawn if _suits(each, avoid))


def _suits(puzzle: Puzzle, avoid: tuple[Cards, ...]) -> bool:
    cards = Counter(map(int, puzzle.numbers))
    if puzzle == FAMOUS or (puzzle.target == 24 and any(Counter(c) <= cards for c in avoid)):
        return False
    return len(list(islice(solve(puzzle), SOLUTIONS.stop))) in SOLUTIONS
