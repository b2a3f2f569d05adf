"""The value nearest a target: first a good guess, and then the proof that nothing is nearer."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice

from solver.expression import Expression
from solver.search.backward import GaveUp
from solver.search.finder import Finder
from solver.search.guessing import Guesser
from solver.search.pairs import Pair

WINDOW_SIZES = range(6, 10)
_LARGEST_QUICK = 6  # up to so many numbers, asking for one value takes milliseconds
_GUESSES = (1, 4, 16, 64, 256, 1024)  # efforts; each further number is worth one more
_GUIDED_EFFORT = 500
_BATCH = 5000


class Approach:
    """`best` is always the nearest expression so far, so a search that is cut short has one."""

    def __init__(self, finder: Finder) -> None:
        self.best: Expression | None = None
        self._finder = finder
        self._search = finder.search
        self._target = finder.puzzle.target

    def finish(self) -> None:
        """Go on until `best` is the nearest. It stays None if the rules allow no expression."""
        hand, rules = self._search.hand, self._search.rules
        small = len(hand) <= _LARGEST_QUICK
        if small and self._finder.is_plain:  # asking takes milliseconds, and mostly settles it
            if self._ask():
                return
            self._guess()
        else:
            self._guess()
            # A guess that hits will do, unless `solve` could cheaply write it better, or shorter.
            if (self.hit() and not small and not rules.subset) or self._ask():
                return
        written = None  # a guess that stands is written anew, as `solve` would write it
        candidates = self._candidates()
        while values := list(islice(candidates, _BATCH)):
            if (nearest := self._nearest_of(values)) is not None and nearest != written:
                self.best, written = self._finder.first(nearest), nearest

    def hit(self) -> bool:
        return self.best is not None and self.best.value == self._target

    def _ask(self) -> bool:
        """Whether the target can be made, or in a small game of whole numbers, a neighbour."""
        hand = self._search.hand
        whole = all(bottom == 1 for _, bottom in (*hand, self._target.as_integer_ratio()))
        quick = self._finder.is_plain and len(hand) <= _LARGEST_QUICK
        for miss in (0, -1, 1, -2, 2) if quick and whole and self._search.rules.whole else (0,):
            if solution := self._finder.first(self._target + miss):
                self.best = solution
                return True
        return False

    def _offer(self, expression: Expression | None) -> None:
        if expression and self._nearest_of([expression.value.as_integer_ratio()]) is not None:
            self.best = self._finder.tidied(expression)

    def _nearest_of(self, values: Iterable[Pair]) -> Fraction | None:
        """The nearest of the values, unless `best` is nearer. The lower wins a tie."""
        top, bottom = self._target.as_integer_ratio()
        nearest = None
        least, scale = 1, 0  # the miss to beat, as a fraction, times the target's denominator
        if self.best:
            least, scale = (self.best.value * bottom - top).as_integer_ratio()
        for value in values:
            miss = value[0] * bottom - top * value[1]
            excess = abs(miss) * scale - abs(least) * value[1]
            if excess < 0 or (excess == 0 and (miss < 0 or least >= 0)):
                nearest, least, scale = value, miss, value[1]
        return nearest and Fraction(*nearest)

    def _guess(self) -> None:
        guesser, hand = Guesser(self._search), self._search.hand
        roots = [part for part in self._finder.roots() if part.hand == hand]
        target = self._target.as_integer_ratio()
        for effort in _GUESSES[: max(roots[-1].bulk - 5, 1)]:
            for part in roots:
                self._offer(guesser.guess(part, target, effort / len(roots)))
                if self.hit():
                    return
            if effort == _GUESSES[0]:
                self._follow_the_guide()

    def _follow_the_guide(self) -> None:
        """In a big hand, halve the miss for as long as the guided search can."""
        aim = round(self._target)
        guide = self._finder.guide if self._search.grammar.allows((aim, 1)) else None
        while guide and self.best and not self.hit():
            before = self.best.value
            slack = min(abs(before - aim), Fraction(abs(aim))) // 2
            self._offer(next(guide.solutions(aim, _GUIDED_EFFORT, slack), None))
            if self.best.value == before:
                return

    def _candidates(self) -> Iterator[Pair]:
        """Values that can be made, among them all that are no further than `best`."""
        if self.best and self._finder.is_plain and len(self._search.hand) in WINDOW_SIZES:
            with suppress(GaveUp):
                yield from self._within(abs(self.best.value - self._target))
                return
        yield from chain.from_iterable(map(self._search.tables.values, self._finder.roots()))

    def _within(self, miss: Fraction) -> Iterator[Pair]:
        from solver.search.windows import Windows  # NumPy takes long to import

        floor = Fraction(min(self._search.grammar.lowest, 0))
        windows = Windows(self._search, max(self._target - miss, floor), self._target + miss)
        for part in self._finder.roots():
            yield from windows.values(part.hand)
