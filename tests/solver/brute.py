"""A brute force that shares no code with the solver: every value that a hand can make."""

from fractions import Fraction
from itertools import combinations, permutations
from math import factorial, prod

CAP = 10**200


def root(number, degree):
    low, high = 0, 1 << (number.bit_length() // degree + 1)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if middle**degree < number else (low, middle)
    return low if low**degree == number else None


def power(a, b):
    if a == 0:
        return a if b > 0 else None
    if a < 0 and b.denominator % 2 == 0:
        return None
    sign = -1 if a < 0 and b.numerator % 2 else 1
    if abs(a) == 1:
        return Fraction(sign)
    if b.denominator > 700 or abs(b.numerator) > 700:
        return None
    top, bottom = root(abs(a.numerator), b.denominator), root(a.denominator, b.denominator)
    return sign * Fraction(top, bottom) ** b.numerator if top and bottom else None


# name: function, precedence, and the precedence that each operand needs to go without brackets
TABLE = {
    "+": (lambda a, b: a + b, 1, (1, 2)),
    "-": (lambda a, b: a - b, 1, (1, 2)),
    "*": (lambda a, b: a * b, 2, (2, 3)),
    "/": (lambda a, b: a / b if b else None, 2, (2, 3)),
    "neg": (lambda a: -a, 3, (4,)),
    "^": (power, 4, (5, 4)),
    "sqrt": (lambda a: power(a, Fraction(1, 2)), 5, (5,)),
    "square": (lambda a: a * a, 6, (7,)),
    "!": (lambda a: Fraction(factorial(int(a))) if a in range(130) else None, 6, (7,)),
    "!!": (lambda a: Fraction(prod(range(int(a), 0, -2))) if a in range(250) else None, 6, (7,)),
}


def values(puzzle):
    rules = puzzle.rules
    names = [each.name for each in rules.operators]
    most = puzzle.unary_counts[-1]
    known = {}

    def step(name, *operands):
        """An item is (value, precedence, unary operators used, has the leading minus)."""
        function, precedence, floors = TABLE[name]
        if not rules.brackets and any(x[1] < f for x, f in zip(operands, floors, strict=True)):
            return None
        value = function(*[each[0] for each in operands])
        if value is None or abs(value.numerator) >= CAP or value.denominator >= CAP:
            return None
        if rules.whole and (value.denominator > 1 or value < (puzzle.game == "countdown")):
            return None
        unary = sum(each[2] for each in operands) + (len(operands) == 1 and name in names)
        minus = operands[0][3] or name not in names
        return (value, 7 if rules.brackets else precedence, unary, minus) if unary <= most else None

    def items(hand):
        if hand in known:
            return known[hand]
        found = {(value, 7, 0, False) for value in numbers(hand, rules)}
        for cut in range(1, len(hand)):
            found |= {
                step(name, left, right)
                for name in names
                if len(TABLE[name][2]) == 2
                for left in items(hand[:cut])
                for right in items(hand[cut:])
                if not right[3] and left[2] + right[2] <= most
            }
        found.discard(None)
        fresh = found
        while fresh:
            more = {step(n, item) for n in names if len(TABLE[n][2]) == 1 for item in fresh}
            if rules.leading_minus:
                more |= {step("neg", item) for item in fresh if not item[3]}
            fresh = more - found - {None}
            found = found | fresh
        known[hand] = found
        return found

    hand = puzzle.numbers
    sizes = range(1, len(hand) + 1) if rules.subset else [len(hand)]
    choose = combinations if rules.ordered else permutations
    return {
        item[0]
        for size in sizes
        for order in set(choose(hand, size))
        for item in items(order)
        if item[2] in puzzle.unary_counts
    }


def numbers(hand, rules):
    if len(hand) == 1:
        yield hand[0]
    if rules.join and all(card in range(10) for card in hand):
        digits = "".join(map(str, hand))
        for places in range(len(hand) + 1 if rules.decimals else 1):
            if digits[0] != "0" or len(hand) - places <= 1:
                yield Fraction(int(digits), 10**places)
                if places and rules.recurring:
                    yield Fraction(int(digits + digits[-1]) - int(digits), 9 * 10**places)
