"""The parts of a puzzle, and the ways that the rules let one be cut into operands."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from solver import joining
from solver.games import Rules
from solver.limits import CAP, MAX_NUMBERS
from solver.operators import ADD, BASIC, MULTIPLY, NEGATE, PRODUCTS, SUMS, Fixity
from solver.search.pairs import Pair, Step, everything, products, step_for, sums, wholes

Hand = tuple[Pair, ...]  # sorted, unless the game is ordered


class Part(NamedTuple):
    """What a sub-expression must use up."""

    hand: Hand
    unary: int = 0  # exactly so many unary operators
    floor: int = 0  # the lowest precedence allowed on top; this is what rules out brackets
    minus: bool = False  # it holds the leading minus

    @property
    def bulk(self) -> int:
        """Each unit makes a part's table some ten times larger."""
        return len(self.hand) + self.unary


class Cut(NamedTuple):
    """A part as the operands of its last step, and the steps that may come last."""

    parts: tuple[Part, ...]
    steps: tuple[Step, ...]
    largest: int  # which of the parts
    # If some steps are + − × or ÷: one call that gives all that they, or their inverses, could.
    at_once: Callable[[Pair, Pair], list[Pair]] | None = None
    unusual: tuple[Step, ...] = ()  # the other steps


def halves(hand: Hand) -> Iterator[tuple[Hand, Hand]]:
    """Each split of a sorted hand once, as (larger, smaller), the most uneven first."""
    for size in range(1, len(hand) // 2 + 1):
        for small, large in _choices(hand, size).items():
            if 2 * size < len(hand) or small <= large:
                yield large, small


def parents(hand: Hand, whole: Hand) -> Iterator[tuple[Hand, Hand]]:
    """The larger hands within `whole` that this one is split from, each with the other side."""
    spare = list(whole)
    for number in hand:
        spare.remove(number)
    for size in range(1, len(spare) + 1):
        for taken in set(combinations(spare, size)):
            yield tuple(sorted(hand + taken)), taken


def _choices(hand: Hand, size: int) -> dict[Hand, Hand]:
    """Each choice of `size` numbers, with the rest: combinations come in opposite orders."""
    rests = reversed(list(combinations(hand, len(hand) - size)))
    return dict(zip(combinations(hand, size), rests, strict=True))


class Grammar:
    """The rules, in the form that the search needs. Unless `signed`, no step is negative."""

    def __init__(self, rules: Rules, signed: bool) -> None:
        self.rules = rules
        self.lowest = rules.least if rules.whole else 1 - CAP if signed else 0
        self.denominators = 2 if rules.whole else CAP
        joining_operators = tuple(each for each in rules.operators if each.arity > 1)
        free = rules.brackets and not rules.ordered
        self.basic = free and joining_operators == BASIC
        # + − ×, with or without ÷, on the numbers as they are: what the NumPy searches cover.
        self.arithmetic = free and joining_operators in (BASIC, BASIC[:3]) and not rules.join
        self._minus = (step_for(NEGATE),)
        # Steps whose operands are alike share their cuts.
        groups: dict[tuple[int, tuple[int, ...]], list[Step]] = {}
        for operator in rules.operators:
            if rules.brackets:
                level, floors = 0, (0,) * operator.arity
            elif operator.fixity is Fixity.CALL:
                continue
            else:
                level, floors = operator.precedence, operator.floors
            groups.setdefault((level, floors), []).append(step_for(operator))
            commutes = rules.brackets and operator in (ADD, MULTIPLY)
            if operator.arity == 2 and not rules.ordered and not commutes:
                groups.setdefault((level, floors[::-1]), []).append(step_for(operator, True))
        self._groups = [
            (*group, tuple(steps), _at_once(steps), tuple(s for s in steps if not s.shortcuts))
            for group, steps in groups.items()
        ]

    def allows(self, value: Pair) -> bool:
        """Whether a step may have this value."""
        return self.lowest <= value[0] < CAP and value[1] < self.denominators

    def regroups(self, part: Part) -> bool:
        """Whether any chain in the part keeps the rules when written as a + b + c − d − e."""
        if not self.basic or part.unary or self.rules.join:  # a step could pass the cap
            return False
        return not self.rules.whole or all(map(self.allows, part.hand))

    def cuts(self, part: Part, smaller: int = MAX_NUMBERS) -> Iterator[Cut]:
        """The most uneven first, up to those whose smaller side has `smaller` numbers."""
        hand, unary, floor, minus = part
        if minus and floor <= NEGATE.precedence:
            inner = 0 if self.rules.brackets else NEGATE.floors[0]
            yield Cut((Part(hand, unary, inner),), self._minus, 0)
        for level, floors, steps, at_once, unusual in self._groups:
            arity = len(floors)
            if level < floor:
                continue
            # With three numbers or more, both the part and its larger operand are steps.
            if at_once is everything and self.rules.whole and not self.rules.join and len(hand) > 2:
                at_once = wholes
            shares = _shares(unary - (arity == 1), arity)
            minuses = (minus, *[False] * (arity - 1))
            for hands in self._deals(hand, arity):
                sizes = list(map(len, hands))
                largest = sizes.index(max(sizes))
                if len(hand) - sizes[largest] > smaller:
                    break
                for share in shares:
                    parts = tuple(map(Part, hands, share, floors, minuses))
                    yield Cut(parts, steps, largest, at_once, unusual)

    def _deals(self, hand: Hand, count: int) -> Iterator[tuple[Hand, ...]]:
        """The ways to deal a hand out to `count` operands."""
        if count == 1:
            yield (hand,)
        elif count == 2 and not self.rules.ordered:
            yield from halves(hand)  # the swapped steps cover the other order
        else:
            sizes = range(1, len(hand) - count + 2)
            for size in sorted(sizes, key=lambda size: (min(size, len(hand) - size), -size)):
                firsts = {hand[:size]: hand[size:]} if self.rules.ordered else _choices(hand, size)
                for first, rest in firsts.items():
                    for others in self._deals(rest, count - 1):
                        yield (first, *others)
                        if count == 3 and not self.rules.ordered and others[0] != others[1]:
                            yield (first, *others[::-1])

    def numbers(self, part: Part) -> Iterator[Pair]:
        """The values of a part that is written as one number."""
        if part.unary or part.minus:
            return
        if len(part.hand) == 1:
            yield part.hand[0]
        if digits := self._digits(part):
            # No whole number starts with 0, and there may be millions of orders that do.
            firsts = dict.fromkeys(digits if self.rules.decimals else digits.replace("0", ""))
            orders = ((a, *z) for a in firsts for z in joining.orders(digits.replace(a, "", 1)))
            for order in [digits] if self.rules.ordered else orders:
                for text in joining.joined("".join(order), self.rules):
                    yield (
                        joining.value_of(text).as_integer_ratio() if "." in text else (int(text), 1)
                    )

    def spellings(self, part: Part, value: Pair) -> Iterator[str]:
        """The ways to write the part as this one number. A card as it is gives ""."""
        if part.unary or part.minus:
            return
        if part.hand == (value,):
            yield ""
        if self.rules.join and (self.rules.decimals or len(str(value[0])) == len(part.hand)):
            digits = self._digits(part)
            texts = joining.spellings(*value, len(digits), self.rules.recurring) if digits else ()
            for text in texts:
                used = joining.digits_of(text)
                arranged = used if self.rules.ordered else "".join(sorted(used))
                if arranged == digits and joining.is_joined(text, self.rules):
                    yield text

    def _digits(self, part: Part) -> str:
        if self.rules.join and all(0 <= top <= 9 and bottom == 1 for top, bottom in part.hand):
            return "".join([str(top) for top, _ in part.hand])
        return ""


def _at_once(steps: Sequence[Step]) -> Callable[[Pair, Pair], list[Pair]] | None:
    basic = {step.operator for step in steps if step.shortcuts}
    for family, function in (SUMS, sums), (PRODUCTS, products), (BASIC, everything):
        if basic and basic.issubset(family):
            return function
    return None


@lru_cache(maxsize=64)
def _shares(total: int, count: int) -> list[tuple[int, ...]]:
    """The ways to share out `total` unary operators among `count` operands."""
    return [each for each in product(range(total + 1), repeat=count) if sum(each) == total]
