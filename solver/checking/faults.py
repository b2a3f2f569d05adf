"""Which rule an expression breaks, if any. The checker and the solver share this judgement."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice, product

from solver.expression import Expression
from solver.joining import RECURS, digits_of, is_joined
from solver.notation import printing
from solver.notation.arithmetic import Node
from solver.notation.printing import number
from solver.operators import DIVIDE, NEGATE, POWER, SQUARE, Operator
from solver.phrases import Phrase
from solver.puzzle import Puzzle


def _forbidden(operator: Operator, puzzle: Puzzle) -> Phrase:
    if operator is NEGATE:
        return Phrase("A minus sign in front is not allowed here: use − only between two parts.")
    return Phrase(
        "{symbol} is not allowed here. The operators are {symbols}.",
        symbol=operator.symbol,
        symbols=puzzle.symbols,
    )


def operator_fault(typed: Iterable[Node | Expression], puzzle: Puzzle) -> Phrase | None:
    """An operator that no reading can excuse."""
    allowed = {*puzzle.rules.operators, NEGATE, DIVIDE}  # − and / may spell a number
    if allowed & {POWER, SQUARE}:
        allowed |= {POWER, SQUARE}
    for part in (part for each in typed for part in each.parts()) if puzzle.numbers else ():
        if part.operator and part.operator not in allowed and not part.digits:
            return _forbidden(part.operator, puzzle)
    return None


def form_fault(expression: Expression, puzzle: Puzzle) -> Phrase | None:
    """What is wrong with the operators, brackets or steps."""
    rules = puzzle.rules
    leading = _leading_minus(expression) if rules.leading_minus else None
    steps = [part for part in expression.parts() if part.operator]
    unary = 0
    for step in steps:
        if step.operator and step is not leading:
            if step.operator not in rules.operators:
                return _forbidden(step.operator, puzzle)
            unary += step.operator.arity == 1
    if unary not in puzzle.unary_counts:
        return Phrase(
            "That makes {value}, but you must {rule}.",
            value=printing.result(expression),
            rule=puzzle.unary_rule,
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


def recurring_fault(expression: Expression, puzzle: Puzzle) -> Phrase | None:
    for part in () if puzzle.rules.recurring else expression.parts():
        if RECURS in part.digits and not puzzle.has_card(part.value):
            return Phrase(
                "Recurring decimals, such as {number}, are not allowed here.", number=part
            )
    return None


def numbers_fault(expression: Expression, puzzle: Puzzle) -> Phrase | None:
    """What is wrong with the numbers used."""
    hand = Counter(puzzle.numbers)
    fitting = [
        used
        for used in _ways_to_use_cards(expression, puzzle)
        if (Counter(used) <= hand if puzzle.rules.subset else Counter(used) == hand)
    ]
    if not fitting:
        return _miscount(expression, puzzle)
    if puzzle.rules.ordered and not any(_in_order(used, puzzle.numbers) for used in fitting):
        order = " ".join(map(number, puzzle.numbers))
        return Phrase("The numbers must keep their order: {order}.", order=order)
    return None


def cards_used(expression: Expression, puzzle: Puzzle) -> list[Fraction]:
    """The likeliest cards for its numbers. A number that no cards make stands for itself."""
    return next(_ways_to_use_cards(expression, puzzle))


def _ways_to_use_cards(expression: Expression, puzzle: Puzzle) -> Iterator[list[Fraction]]:
    leaves = [part for part in expression.parts() if part.operator is None]
    choices = [cards_for(leaf, puzzle) or [[leaf.value]] for leaf in leaves]
    # Only a number like 10 or 0.4 has two choices, so few of these are ever tried.
    for way in islice(product(*choices), 16 if len(leaves) <= len(puzzle.numbers) else 1):
        yield [card for cards in way for card in cards]


def cards_for(leaf: Expression, puzzle: Puzzle) -> list[list[Fraction]]:
    """The cards that a written number may stand for: itself, or its digits."""
    choices = [[leaf.value]] if puzzle.has_card(leaf.value) else []
    if puzzle.rules.join and 1 < len(leaf.digits) <= len(puzzle.numbers) + len("0." + RECURS):
        texts = [leaf.digits]
        if leaf.digits.startswith("0."):  # people type 0.4 for .4
            texts.append(leaf.digits[1:])
        for text in texts:
            if is_joined(text, puzzle.rules):
                digits = [int(digit) for digit in digits_of(text)]
                if all(map(puzzle.has_card, digits)):
                    choices.append([Fraction(digit) for digit in digits])
    return choices


def _in_order(used: Sequence[Fraction], hand: Sequence[Fraction]) -> bool:
    remaining = iter(hand)
    return all(card in remaining for card in used)


def _miscount(expression: Expression, puzzle: Puzzle) -> Phrase:
    shown = " ".join(map(number, puzzle.numbers))
    for part in expression.parts():
        if part.operator is None and not cards_for(part, puzzle):
            return Phrase("There is no {number} in {hand}.", number=part, hand=shown)
    used, hand = Counter(cards_used(expression, puzzle)), Counter(puzzle.numbers)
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
