"""The one model behind every game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from solver.games import GAMES, SWITCHES, Rules
from solver.notation import options, puzzles
from solver.notation.printing import number
from solver.operators import BASIC, NEGATE, SQUARE, Operator
from solver.phrases import Phrase, PuzzleError

Numbers = str | Iterable[int | Fraction | str]  # text as people type it, or the numbers

_TIMES = {1: Phrase("once"), 2: Phrase("twice")}


@dataclass(frozen=True)
class Puzzle:
    """Numbers, a target, and the rules for getting there. Make one with `Puzzle.parse`."""

    numbers: tuple[Fraction, ...]
    target: Fraction
    rules: Rules = GAMES["24"]
    game: str = "24"

    @classmethod
    def parse(cls, text: Numbers, game: str = "24", **given: Any) -> Self:
        """Read a puzzle as people type it, or from a list of numbers, or raise PuzzleError.

        The options are `target`, `operators`, `unary`, `subset`, `whole`, `ordered`, `join`,
        `brackets`, `leading_minus` and `recurring`. One that is left out or None is the game's own.
        """
        puzzle, targets = parse_with_range(text, game, **given)
        if targets is not None:
            raise PuzzleError(Phrase("Give one target here. Put it after the numbers: = 100."))
        return cls(puzzle.numbers, puzzle.target, puzzle.rules, puzzle.game)

    def __str__(self) -> str:
        return f"{' '.join(map(number, self.numbers))} = {number(self.target)}"

    @property
    def options(self) -> dict[str, str | bool]:
        """What differs from the game's own rules, in the form that `parse` takes."""
        rules, usual = self.rules, GAMES[self.game]
        changed = {
            name: getattr(rules, name)
            for name in SWITCHES
            if getattr(rules, name) != getattr(usual, name)
        }
        if rules.operators != usual.operators:
            changed["operators"] = " ".join(each.name for each in rules.operators)
        if rules.unary != usual.unary:
            changed["unary"] = self.unary_text
        return changed

    def has_card(self, value: Fraction | int) -> bool:
        return value.as_integer_ratio() in self._ratios

    @cached_property
    def _ratios(self) -> frozenset[tuple[int, int]]:
        return frozenset(each.as_integer_ratio() for each in self.numbers)

    @property
    def _has_unary(self) -> bool:
        return any(each.arity == 1 for each in self.rules.operators)

    @property
    def unary_counts(self) -> range:
        """How many unary operators a solution may use."""
        return self.rules.unary if self._has_unary else range(1)

    @property
    def capped(self) -> bool:
        """Whether a step could pass the size cap, so that "none" means "none within the limits"."""
        return not {*BASIC, NEGATE}.issuperset(self.rules.operators)

    @property
    def quick(self) -> bool:
        """Whether the whole search takes a few milliseconds."""
        return len(self.numbers) <= 4 and set(BASIC).issuperset(self.rules.operators)

    def describe(self) -> tuple[Phrase, ...]:
        """The rules, in a player's words."""
        return tuple(self._rule_phrases())

    def _rule_phrases(self) -> Iterator[Phrase]:
        rules = self.rules
        yield Phrase("operators {symbols}", symbols=self.symbols)
        if self._has_unary:
            yield self.unary_rule
        yield Phrase("numbers may be left out") if rules.subset else Phrase("every number once")
        if rules.whole and rules.no_zero:
            yield Phrase("every step a positive whole number")
        elif rules.whole:
            yield Phrase("no fractions or negative steps")
        if rules.ordered:
            yield Phrase("in the given order")
        if rules.join and rules.decimals:
            yield Phrase("digits may be joined, also with a decimal point")
        elif rules.join:
            yield Phrase("digits may be joined")
        if rules.recurring:
            yield Phrase("the last decimal digit may recur")
        if not rules.brackets:
            yield Phrase("no brackets")
        if rules.leading_minus:
            yield Phrase("a leading minus is allowed")

    @property
    def symbols(self) -> str:
        return " ".join(map(_symbol, self.rules.operators))

    @property
    def unary_text(self) -> str:
        least, most = self.unary_counts[0], self.unary_counts[-1]
        return str(most) if least == most else f"{least}–{most}"

    @property
    def unary_rule(self) -> Phrase:
        """Such as "square once", or "use √ and ! at most twice in all"."""
        least, most = self.unary_counts[0], self.unary_counts[-1]
        times = _TIMES.get(most) or Phrase("{count} times", count=most)
        if 0 < least < most:
            times = Phrase("{count} times", count=self.unary_text)
        elif least < most:
            times = Phrase("at most {times}", times=times)
        unary = [each for each in self.rules.operators if each.arity == 1]
        if unary == [SQUARE]:
            return Phrase("square {times}", times=times)
        if len(symbols := tuple(map(_symbol, unary))) == 1:
            return Phrase("use {symbol} {times}", symbol=symbols, times=times)
        return Phrase("use {symbols} {times} in all", symbols=symbols, times=times)


def _symbol(operator: Operator) -> str:
    """A minus in front is (−), as on a calculator."""
    return "(−)" if operator is NEGATE else operator.symbol


def parse_with_range(text: Numbers, game: str = "24", **given: Any) -> tuple[Puzzle, range | None]:
    """Like `Puzzle.parse`, but the target may be a range. The puzzle's own is then its first."""
    option = given.pop("target", None)
    game = options.read_game(game)
    rules = options.read_rules(game, given)
    numbers, target = puzzles.read_puzzle(text, option, rules)
    if isinstance(target, range):
        return Puzzle(numbers, Fraction(target[0]), rules, game), target
    return Puzzle(numbers, target, rules, game), None
