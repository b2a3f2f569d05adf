"""From steps to one expression: which numbers are cards, and which are results of other steps.

A written number may be a card, joined digits or the result of any other step, and −3 or 1/2 may
also be an operation. The search starts at the final step and settles its numbers from the right.
It tries the result just made first, so the first reading is the one that people mean.

A set of steps is an int, with one bit for each.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

from solver.checking.faults import cards_for
from solver.checking.steps import Step, may_be_one_number
from solver.expression import Expression
from solver.operators import ADD, DIVIDE, MULTIPLY, NEGATE, POWER, SQUARE, Operator
from solver.puzzle import Puzzle

Value = tuple[int, int]  # far quicker to compare than a Fraction
Cards = tuple[Value, ...]

_MOST_READINGS = 16


@dataclass
class Budget:
    """Text can be built to have astronomically many readings, so only so many choices are tried."""

    choices: int = 1500


@dataclass(eq=False, slots=True)
class _Slot:
    """A written part that has yet to be given a meaning."""

    part: Expression
    step: int
    floor: int  # the lowest precedence that stands there without brackets
    meanings: list[_Meaning] | None = None  # apart from results; filled in when first needed
    makers: int = 0  # the steps whose result it may be


class _Meaning(NamedTuple):
    """A number made of cards, or an operation, which may be that of another step."""

    head: Expression  # with no operands yet
    cards: Cards = ()
    slots: tuple[_Slot, ...] = ()
    step: int = 0  # the bit of the step that it uses up


class _State(NamedTuple):
    slots: tuple[_Slot, ...]
    cards: Cards  # still unused
    steps: int  # a bit for each that is used
    in_turn: bool  # whether each step must come just before the one that was settled last


Ending = tuple[tuple[_Meaning, ...], int]  # the meanings chosen, and the bits of all steps used


class Matcher:
    def __init__(self, steps: Sequence[Step], puzzle: Puzzle, budget: Budget) -> None:
        self.steps, self.puzzle, self.rules, self.budget = steps, puzzle, puzzle.rules, budget
        self.hand = tuple(each.as_integer_ratio() for each in puzzle.numbers)
        self.making: dict[Value, int] = defaultdict(int)
        for index, step in enumerate(steps):
            self.making[step.value.as_integer_ratio()] |= 1 << index
        self.working = sum(1 << at for at, step in enumerate(steps) if step.forms[0].operator)
        self.operations: dict[int, list[_Meaning]] = {}
        self.dead_ends: set[_State] = set()

    def readings(self, final: int) -> Iterator[tuple[Expression, int]]:
        """Those that end in this step and use the cards rightly, and their counts of steps."""
        endings: list[Ending] = []
        forms = () if self.steps[final].goes_on else self.steps[final].forms
        # Steps in the order of working leave few choices, so those readings are sought first.
        for in_turn, form in product([True, False] if self.steps[3:] else [False], forms):
            state = _State((_Slot(form, final, 0),), self.hand, 1 << final, in_turn)
            endings += islice(self._endings(state), _MOST_READINGS)
        for chosen, used in sorted(endings, key=lambda ending: -ending[1].bit_count()):
            yield _built(iter(chosen), self.rules.ordered), used.bit_count()

    def _endings(self, state: _State) -> Iterator[Ending]:
        slots, cards, used, in_turn = state
        if not slots and (self.rules.subset or not cards):
            yield (), used
        if not 0 < len(slots) <= len(cards) or state in self.dead_ends:
            return
        self.dead_ends.add(state)  # until it proves not to be
        for meaning in self._meanings(slots[-1], (used & -used) >> 1 if in_turn else ~used):
            self.budget.choices -= 1
            if self.budget.choices < 0:
                return
            left = _without(cards, meaning.cards, self.rules.ordered, self.rules.subset)
            if left is not None and self._allows(meaning.head.operator, slots):
                after = _State(slots[:-1] + meaning.slots, left, used | meaning.step, in_turn)
                for rest, steps in self._endings(after):
                    self.dead_ends.discard(state)
                    yield (meaning, *rest), steps

    def _allows(self, operator: Operator | None, slots: tuple[_Slot, ...]) -> bool:
        """Whether the rules let this operator stand in the last slot."""
        rules = self.rules
        if operator is None:
            return True
        if not rules.brackets and operator.precedence < slots[-1].floor:
            return False
        if operator is NEGATE and rules.leading_minus:
            return len(slots) == 1
        return operator in rules.operators or (operator is NEGATE and rules.free_minus)

    def likeliest(self, final: int, usable: int, cards: list[Value]) -> tuple[Expression, int]:
        """One reading, whatever the rules say, and the steps still usable. It uses up `cards`."""
        slots, chosen = [_Slot(self.steps[final].forms[0], final, 0)], []
        usable &= ~(1 << final)
        while slots:
            meanings = self._meanings(slot := slots.pop(), usable)
            fitting = (e for e in meanings if _without((*cards,), e.cards, False, True) is not None)
            chosen.append(meaning := next(fitting, _Meaning(slot.part)))
            slots += meaning.slots
            usable &= ~meaning.step
            for card in meaning.cards:
                cards.remove(card)
        return _built(iter(chosen), self.rules.ordered), usable

    def _meanings(self, slot: _Slot, usable: int) -> Iterator[_Meaning]:
        """An earlier result, the nearest first; cards or the operation; then a later result."""
        if slot.meanings is None:
            slot.meanings = list(self._operations(slot.part, slot.step, 0))
            if may_be_one_number(slot.part):
                slot.meanings[:0] = self._cards(slot.part)
                slot.makers = self.making.get(slot.part.value.as_integer_ratio(), 0) & self.working
        earlier = slot.makers & usable & ((1 << slot.step) - 1)
        for index in last_first(earlier):
            yield from self._results(index)
        yield from slot.meanings
        for index in last_first(slot.makers & usable & ~earlier):
            yield from self._results(index)

    def _cards(self, part: Expression) -> Iterator[_Meaning]:
        number = Expression(part.value) if part.operator else part
        for cards in cards_for(number, self.puzzle):
            yield _Meaning(number, tuple(each.as_integer_ratio() for each in cards))

    def _results(self, index: int) -> list[_Meaning]:
        if index not in self.operations:
            self.operations[index] = [
                meaning
                for form in self.steps[index].forms
                for meaning in self._operations(form, index, 1 << index)
            ]
        return self.operations[index]

    def _operations(self, part: Expression, step: int, bit: int) -> Iterator[_Meaning]:
        for operator, operands in self._typed_alike(part):
            slots = map(_Slot, operands, [step] * len(operands), operator.floors)
            yield _Meaning(Expression(part.value, operator), (), tuple(slots), bit)

    def _typed_alike(self, part: Expression) -> Iterator[tuple[Operator, tuple[Expression, ...]]]:
        """The operation as typed, and others of the same value that are typed like it."""
        if part.operator is None:
            return
        first, last, allowed = part.operands[0], part.operands[-1], self.rules.operators
        if part.operator is POWER and SQUARE in allowed and last.digits == "2":
            yield SQUARE, (first,)
        if part.operator is DIVIDE and first.operator is MULTIPLY and last.operator is None:
            factor, top = first.operands  # 3 × 1/2
            fraction = Expression(top.value / last.value, DIVIDE, (top, last))
            value = fraction.value.as_integer_ratio()
            if may_be_one_number(fraction) and (value in self.hand or value in self.making):
                yield MULTIPLY, (factor, fraction)
        yield part.operator, part.operands
        if part.operator is SQUARE and POWER in allowed:
            yield POWER, (first, Expression(Fraction(2)))


def last_first(steps: int) -> Iterator[int]:
    while steps:
        yield (index := steps.bit_length() - 1)
        steps ^= 1 << index


def _without(cards: Cards, taken: Cards, ordered: bool, subset: bool) -> Cards | None:
    """The cards that are left. In order, they are taken from the right."""
    for card in reversed(taken):
        if card not in cards or (ordered and not subset and card != cards[-1]):
            return None
        at = len(cards) - 1 - cards[::-1].index(card)
        cards = cards[:at] if ordered else cards[:at] + cards[at + 1 :]
    return cards


def _built(chosen: Iterator[_Meaning], ordered: bool) -> Expression:
    """The meanings come each before its operands, and those from the right."""
    head, _, slots, _ = next(chosen)
    operands = [_built(chosen, ordered) for _ in slots][::-1]
    if head.operator in (ADD, MULTIPLY) and not ordered and operands[0].operator is None:
        left, right = slots
        if left.part == right.part:  # "1 + 2 = 3, 3 + 3 = 6" reads best as 1 + 2 + 3
            operands.reverse()
    return Expression(head.value, head.operator, tuple(operands)) if slots else head
