"""What the less usual signs and numbers mean, in a few words."""

from collections.abc import Iterable
from functools import reduce

from solver.expression import Expression
from solver.joining import RECURS
from solver.notation import printing
from solver.operators import (
    BASIC,
    DOUBLE_FACTORIAL,
    FACTORIAL,
    MULTIPLY,
    NEGATE,
    POWER,
    ROOT,
    SQUARE,
)
from solver.phrases import Phrase

_WRITTEN_OUT = 5  # factors; more are cut short with …


def is_trick(part: Expression) -> bool:
    """Whether it is a step beyond + − × ÷ and the minus sign."""
    return part.operator not in (None, *BASIC, NEGATE)


def unsolved(part: Expression) -> str:
    """A step on the values of its operands, without its result."""
    return printing.step(part).rpartition(" = ")[0] if part.operator else str(part)


def together(*sentences: Phrase | None) -> Phrase:
    said = filter(None, sentences)
    return reduce(lambda a, b: Phrase("{sentence} {next}", sentence=a, next=b), said)


def with_meaning(part: Expression) -> Phrase | str:
    """4! (4 × 3 × 2 × 1)."""
    meaning = _meaning(part)
    return (
        Phrase("{step} ({meaning})", step=unsolved(part), meaning=meaning)
        if meaning
        else unsolved(part)
    )


def legend(parts: Iterable[Expression], known: Iterable[Expression] = ()) -> Phrase | None:
    """What the parts mean: one of each kind, unless that kind is among the `known`."""
    kinds, items = set(map(_kind, known)), []
    for part in parts:
        if _kind(part) not in kinds and (meaning := _meaning(part)):
            kinds.add(_kind(part))
            items.append(Phrase("{step} is {meaning}", step=unsolved(part), meaning=meaning))
    return Phrase("Here {meanings}.", meanings=tuple(items)) if items else None


def _kind(part: Expression) -> object:
    return part.operator or (part.digits.startswith("."), RECURS in part.digits)


def _meaning(part: Expression) -> Phrase | str | None:
    operator = part.operator
    if RECURS in part.digits:
        return f"{part.digits.replace(RECURS, part.digits[-2] * 2)}… = {part.value}"
    if part.digits.startswith("."):
        return f"0{part.digits} = {part.value}"
    if not is_trick(part):
        return None
    first, *others = map(printing.as_number, part.operands)
    if operator in (FACTORIAL, DOUBLE_FACTORIAL):
        factors = list(map(str, range(int(first.value), 0, -1 if operator is FACTORIAL else -2)))
        if len(factors) > _WRITTEN_OUT:
            factors[3:-1] = "…"
        if len(factors) < 2:
            return Phrase("{value} by definition", value=part.value)
        return " × ".join(factors)
    if operator is SQUARE:
        return printing.operation(MULTIPLY, [first, first])
    if operator is ROOT:
        return Phrase("the square root of {number}", number=str(first))
    if operator is POWER:
        return Phrase("{base} to the power {exponent}", base=str(first), exponent=str(others[0]))
    return None
