"""The rules of a puzzle, and the games as rows of them."""

from dataclasses import dataclass

from solver.operators import BASIC, DOUBLE_FACTORIAL, FACTORIAL, NEGATE, POWER, ROOT, SUMS, Operator


@dataclass(frozen=True)
class Rules:
    # What a player may change.
    operators: tuple[Operator, ...] = BASIC
    unary: range = range(3)  # uses of unary operators, if there are any
    subset: bool = False  # numbers may be left out
    whole: bool = False  # every step is a whole number, not negative
    ordered: bool = False  # numbers keep their order
    join: bool = False  # digits may be joined, as in 123
    brackets: bool = True
    leading_minus: bool = False
    recurring: bool = False  # under `join` with `decimals`, the last decimal digit may recur

    # What belongs to the game.
    target: int | None = None  # the usual one
    targets: range | None = None  # the usual range, for a game with no one target
    digits: str = ""  # the usual numbers, as they are typed
    typed_as: str = ""  # a pattern for unspaced digits that suggest this game
    no_zero: bool = False  # under `whole`, no step is 0
    decimals: bool = False  # under `join`, also .4 and 4.4
    free_minus: bool = False  # an answer may write −a + b for b − a
    as_steps: bool = False  # solutions are shown as steps
    nearest: bool = False  # a target out of reach calls for the closest value

    @property
    def least(self) -> int:
        """The smallest value of a step under `whole`."""
        return int(self.no_zero)


SWITCHES = ("subset", "whole", "ordered", "join", "brackets", "leading_minus", "recurring")

GAMES = {
    "24": Rules(target=24, free_minus=True),
    "countdown": Rules(subset=True, whole=True, no_zero=True, as_steps=True, nearest=True),
    "komachi": Rules(
        SUMS,
        target=100,
        digits="1..9",
        typed_as="123456789|987654321",
        ordered=True,
        join=True,
        brackets=False,
    ),
    "fours": Rules(
        (*BASIC, POWER, ROOT, FACTORIAL, NEGATE),
        range(5),
        digits="4444",
        typed_as="4444",
        join=True,
        decimals=True,
    ),
    "year": Rules(
        (*BASIC, POWER, ROOT, FACTORIAL, DOUBLE_FACTORIAL, NEGATE),
        range(5),
        typed_as=r"(19|20)\d\d",
        targets=range(1, 101),
        join=True,
        decimals=True,
    ),
}
