"""Which rule an expression breaks, if any. The checker and the solver share this judgement."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, product

from solver.expression import Expression
from solver.joining import is_joined
from solver.notation import printing
from solver.notation.printing import number
from solver.operators import NEGATE, Operator
from solver.phrases import Phrase
from solver.puzzle import Puzzle


def forbidden(operator: Operator, puzzle: Puzzle) -> Phrase:
    if operator is NEGATE:
        return Phrase("A minus sign in front is not allowed here: use − only between two parts.")
    return Phrase(
        "{symbol} is not allowed here. The operators are {symbols}.",
        symbol=operator.symbol,
        symbols=puzzle.symbols,
    )


def form_fault(expression: Expression, puzzle: Puzzle) -> Phrase | None:
    """What is wrong with the operators, brackets or steps."""
    rules = puzzle.rules
    leading = _leading_minus(expression) if rules.leading_minus else None
    steps = [part for part in expression.parts() if part.operator]
    unary = 0
    for step in steps:
        if step.operator and step is not leading:
            if step.operator not in rules.operators:
                return forbidden(step.operator, puzzle)
            unary += step.operator.arity == 1
    if unary not in puzzle.unary_counts:
        return Phrase(
            "Unary operators: the rules ask for {allowed}, and that has {count}.",
            allowed=puzzle.unary_text,
            count=unary,
        )
    if not rules.brackets and printing.brackets(expression):
        return Phrase("Brackets are not allowed here.")
    for step in steps if rules.whole else ():
        if step.value.denominator > 1 or step.value < rules.least:
            return Phrase(
                "Every step must be a whole number of at least {least}, but {step}.",
                least=rules.least,
                step=printing.step(step),
            )
    return None


def _leading_minus(expression: Expression) -> Expression | None:
    while expression.operands and expression.operator is not NEGATE:
        expression = expression.operands[0]
    return expression if expression.operator else None


def numbers_fault(expression: Expression, puzzle: Puzzle) -> Phrase | None:
    """What is wrong with the numbers used."""
    leaves = [part for part in expression.parts() if part.operator is None]
    hand = Counter(puzzle.numbers)
    choices = [list(_cards(leaf, puzzle)) for leaf in leaves]
    # Only a number like 10 or 0.4 has two choices, so few of these are ever tried.
    attempts = [
        [card for cards in each for card in cards] for each in islice(product(*choices), 64)
    ]
    fitting = [
        used
        for used in attempts
        if (Counter(used) <= hand if puzzle.rules.subset else Counter(used) == hand)
    ]
    if not fitting:
        return _miscount(attempts[0], puzzle)
    if puzzle.rules.ordered and not any(_in_order(used, puzzle.numbers) for used in fitting):
        order = " ".join(map(number, puzzle.numbers))
        return Phrase("The numbers must keep their order: {order}.", order=order)
    return None


def _cards(leaf: Expression, puzzle: Puzzle) -> Iterator[list[Fraction]]:
    """The cards that a written number may stand for."""
    texts = dict.fromkeys([leaf.digits, leaf.digits.removeprefix("0")])  # people type 0.4 for .4
    joins = [
        [Fraction(int(digit)) for digit in text if digit != "."]
        for text in texts
        if is_joined(text, puzzle.rules) and (text == leaf.digits or text[0] == ".")
    ]
    joins = [digits for digits in joins if all(digit in puzzle.numbers for digit in digits)]
    if leaf.value in puzzle.numbers or not joins:
        yield [leaf.value]
    yield from joins


def _in_order(used: Sequence[Fraction], hand: Sequence[Fraction]) -> bool:
    remaining = iter(hand)
    return all(card in remaining for card in used)


def _miscount(cards: list[Fraction], puzzle: Puzzle) -> Phrase:
    used, hand = Counter(cards), Counter(puzzle.numbers)
    shown = " ".join(map(number, puzzle.numbers))
    for card in used:
        if card not in hand:
            return Phrase("There is no {number} in {hand}.", number=number(card), hand=shown)
    extra = tuple(_times(card, used[card]) for card in used - hand)
    missing = () if puzzle.rules.subset else tuple(map(number, (hand - used).elements()))
    if extra and missing:
        return Phrase("You used {extra} and left out {missing}.", extra=extra, missing=missing)
    if extra:
        return Phrase("You used {extra}, but the numbers are {hand}.", extra=extra, hand=shown)
    return Phrase("You left out {missing}.", missing=missing)


def _times(card: Fraction, count: int) -> Phrase:
    if count == 2:
        return Phrase("{number} twice", number=number(card))
    if count == 3:
        return Phrase("{number} three times", number=number(card))
    return Phrase("{number} a total of {count} times", number=number(card), count=count)
