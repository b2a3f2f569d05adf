"""Proofs that a deck holds no solvable puzzle, without trying its hands.

Each covers only + − × ÷ and a minus in front, on whole numbers that are not joined.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

from solver.dealing.decks import Deck
from solver.games import Rules
from solver.operators import (
    ADD,
    BASIC,
    DIVIDE,
    MULTIPLY,
    NEGATE,
    PRODUCTS,
    SUBTRACT,
    SUMS,
    Operator,
)

Cards = Sequence[Sequence[int]]  # for each card of a hand, the rising numbers that it may be

_MOST_FACTORS = 1000


def ruled_out(deck: Deck, rules: Rules) -> bool:
    """True is a proof. False only says that the hands must be tried."""
    if rules.join or not _only(rules, *BASIC, NEGATE):
        return False
    first, last = sorted([deck.targets[0], deck.targets[-1]])
    hands = (
        [pile.numbers for pile in layout for _ in range(pile.taken)] for layout in deck.layouts
    )
    return not any(_may_make(cards, first, last, rules) for cards in hands)


def _may_make(cards: Cards, first: int | Fraction, last: int | Fraction, rules: Rules) -> bool:
    """Whether some target from `first` to `last` passes every test."""
    # Two numbers of a range show every factor and remainder that all of them share.
    numbers = {each for card in cards for each in (card[:2] if isinstance(card, range) else card)}
    if not all(isinstance(each, int) for each in numbers):
        return True
    first, last = max(first, _least(cards, rules)), min(last, _most(cards, rules))
    if first == last != 0 and _only(rules, *PRODUCTS, NEGATE) and _has_new_prime(first, cards):
        return False
    if DIVIDE in rules.operators:
        return (math.ceil(first) if rules.whole else first) <= last
    step, remainder = math.gcd(*numbers) or 1, 0
    if _only(rules, *SUMS, NEGATE) and not rules.subset and all(n // step % 2 for n in numbers):
        step, remainder = 2 * step, len(cards) * step  # odd numbers, added or taken away
    return first + (remainder - first) % step <= last


def _only(rules: Rules, *operators: Operator) -> bool:
    return set(operators).issuperset(rules.operators)


def _most(cards: Cards, rules: Rules) -> int:
    """No value is further from 0.

    Call |p| + q the size of p/q. No step's size passes the product of its operands' sizes.
    """
    largest = [max(-card[0], card[-1]) for card in cards]
    if rules.whole and _only(rules, SUBTRACT, DIVIDE) and all(card[0] >= 0 for card in cards):
        return max(largest)
    return sum(largest) if _only(rules, *SUMS, NEGATE) else math.prod(n + 1 for n in largest)


def _least(cards: Cards, rules: Rules) -> int:
    """No value is lower."""
    lowest = [card[0] for card in cards]
    if min(lowest) < 0 or rules.leading_minus:
        return -_most(cards, rules)
    if _only(rules, ADD) and not rules.subset:
        return sum(lowest)
    if _only(rules, ADD, MULTIPLY) and min(lowest) > 1:  # from 2 up, a product is at least the sum
        return min(lowest) if rules.subset else sum(lowest)
    return 0 if rules.whole or _only(rules, ADD, *PRODUCTS) else -_most(cards, rules)


def _has_new_prime(target: int | Fraction, cards: Cards) -> bool:
    """Whether the target has a prime factor that no card has, so that × and ÷ cannot bring it."""
    if any(len(card) > _MOST_FACTORS for card in cards):
        return False
    rest = abs(target.numerator) * target.denominator
    for number in {each for card in cards for each in card if each}:
        while (shared := math.gcd(rest, number)) > 1:
            rest //= shared
    return rest > 1
