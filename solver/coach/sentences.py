"""Each idea in a sentence or two, with a solution's own numbers."""

from dataclasses import replace
from fractions import Fraction

from solver.coach import chains
from solver.coach.glosses import is_trick, together, unsolved
from solver.coach.outlines import Outline
from solver.expression import Expression
from solver.joining import digits_of
from solver.notation import printing
from solver.notation.printing import number
from solver.operators import ADD, DIVIDE, MULTIPLY, SUMS
from solver.phrases import Phrase

_SHOWN = 3  # a part with more numbers is shown by its last step only


def steps(seen: Outline) -> Phrase:
    if seen.solution.operator is None:
        return Phrase("The answer is just {number}.", number=str(seen.solution))
    return Phrase("Work out {steps}.", steps=tuple(seen.solution.steps()))


def joins(seen: Outline) -> Phrase | None:
    """Which digits to join. A .4 is only one digit."""
    numbers = [str(each) for each in seen.joined if len(digits_of(each.digits).lstrip("0")) > 1]
    return Phrase("Join digits to make {numbers}.", numbers=tuple(numbers)) if numbers else None


def join(seen: Outline) -> Phrase:
    links = chains.terms(seen.solution, SUMS)
    big = [t for t in links if any(each in seen.joined for each in chains.numbers(t.part))]
    if big == links:
        big = [term for term in links if not term.inverted]
    near = Fraction(chains.total(big, SUMS))
    change = seen.solution.value - near
    written = " ".join(f"{'+−'[inverted]} {part}" for part, inverted in big)
    written = written[2:] if written[0] == "+" else written.replace(" ", "", 1)
    made = written if written == number(near) else f"{written} = {number(near)}"
    if len(big) == len(links):
        return Phrase("Then {made}.", made=made)
    if change > 0:
        return Phrase("From {made}, the rest adds {change}.", made=made, change=change)
    if change < 0:
        return Phrase("From {made}, the rest takes off {change}.", made=made, change=-change)
    return Phrase("With {made}, the rest cancels out.", made=made)


def signs(seen: Outline) -> Phrase:
    return Phrase(
        "Without the minus signs, it is {plain}. Then fit the signs: {signed}.",
        plain=_in_full(seen.core),
        signed=_in_full(seen.solution),
    )


def cancel(seen: Outline) -> Phrase:
    return together(_already(seen), Phrase("The two {number}s cancel out.", number=seen.spare[0]))


def spare(seen: Outline) -> Phrase:
    return together(_already(seen), leftover(seen))


def _already(seen: Outline) -> Phrase:
    target = number(seen.core.value)
    if seen.core.operator is None:
        return Phrase("{target} is there already.", target=target)
    return Phrase("{part} already makes {target}.", part=str(seen.core), target=target)


def leftover(seen: Outline) -> Phrase | None:
    """What becomes of the numbers and signs that the core does without."""
    if seen.idle:
        return Phrase("The rest makes {made}, which changes nothing.", made=_in_full(seen.idle))
    if len(seen.spare) == 1:
        return Phrase("The spare {number} changes nothing.", number=seen.spare[0])
    if seen.spare:
        return Phrase("Together, {numbers} change nothing.", numbers=tuple(seen.spare))
    for step in chains.steps(seen.solution):
        if is_trick(step) and chains.changes_nothing(step):
            return Phrase(
                "{step} only serves to use up the {symbol}.",
                step=printing.step(step),
                symbol=step.operator and step.operator.symbol,
            )
    return None


def backwards(seen: Outline) -> Phrase:
    target, step = number(seen.last.value), unsolved(seen.last)
    if parts := tuple(_in_full(each) for each in seen.last.operands if each.operator):
        return Phrase("{target} is {step}, so make {parts}.", target=target, step=step, parts=parts)
    return Phrase("{target} is {step}.", target=target, step=step)


def blocks(seen: Outline) -> Phrase:
    def simplified(part: Expression) -> Expression:
        if part in seen.blocks:
            return printing.as_number(part)
        return replace(part, operands=tuple(map(simplified, part.operands)))

    return together(
        Phrase("First make {parts}.", parts=tuple(dict.fromkeys(map(_in_full, seen.blocks)))),
        Phrase("Then {made}.", made=_in_full(simplified(seen.core))),
    )


def fraction(seen: Outline) -> Phrase:
    step, part = [
        (step, part)
        for step in chains.steps(seen.core)
        for part in step.operands
        if part.operator and part.value.denominator > 1
    ][-1]
    made = printing.step(step)
    if step.operator is DIVIDE and part is step.operands[1]:
        then = Phrase(
            "Dividing by {fraction} is multiplying by {inverse}, so {made}.",
            fraction=printing.result(part),
            inverse=1 / part.value,
            made=made,
        )
    elif step.operator is MULTIPLY and step.value.denominator == 1:
        then = Phrase("Multiplying makes it whole again: {made}.", made=made)
    else:
        then = Phrase("Then {made}.", made=made)
    return together(Phrase("Make the fraction {made}.", made=_in_full(part)), then)


def plain_sum(seen: Outline) -> Phrase:
    if seen.last.operator is None:
        return _already(seen)
    if seen.last.operator is ADD:
        return Phrase("The numbers simply add up: {made}.", made=_in_full(seen.last))
    near, change = map(_in_full, seen.last.operands)
    return Phrase("No × or ÷ is needed: from {near}, take off {change}.", near=near, change=change)


def before(seen: Outline) -> Phrase:
    assert seen.adjusted
    large, change, times = seen.adjusted
    product, gain = f"{large} × {times} = {large * times}", abs(change) * times
    if change > 0:
        first = Phrase(
            "{product}, and adding {change} to the {large} first brings {gain} more.",
            product=product,
            change=change,
            large=large,
            gain=gain,
        )
    else:
        first = Phrase(
            "{product}, and taking {change} off the {large} first leaves {gain} less.",
            product=product,
            change=-change,
            large=large,
            gain=gain,
        )
    if seen.last.operator is MULTIPLY:
        return first
    return together(first, Phrase("Then {made}.", made=printing.step(seen.last)))


def factors(seen: Outline) -> Phrase:
    plain, made = sorted(seen.last.operands, key=lambda each: each.operator is not None)
    if plain.operator or not made.operator:
        return backwards(seen)
    return Phrase(
        "{target} is {step}. Keep the {number}, and make {value} from the rest: {part}.",
        target=number(seen.last.value),
        step=unsolved(seen.last),
        number=str(plain),
        value=printing.result(made),
        part=str(made),
    )


def divide(seen: Outline) -> Phrase:
    over, under = map(_in_short, seen.last.operands)
    return Phrase("Make {over}, then divide by {under}.", over=over, under=under)


def adjust(seen: Outline) -> Phrase:
    main, rest = seen.last.operands
    near, change = _in_short(main), _in_short(rest)
    if seen.last.operator is not ADD:
        return Phrase("Overshoot to {near}, then take off {change}.", near=near, change=change)
    if main.operator and (rest.operator or 4 * rest.value <= main.value):
        return Phrase("Get to {near}, then add {change}.", near=near, change=change)
    aside, part = (rest, main) if main.operator else (main, rest)
    return Phrase(
        "Set the {number} aside to add last, and make {value} from the rest: {part}.",
        number=str(aside),
        value=printing.result(part),
        part=str(part),
    )


def _in_full(part: Expression) -> str:
    return f"{part} = {printing.result(part)}" if part.operator else str(part)


def _in_short(part: Expression) -> str:
    """A long product by its two factors: 13 × 50 = 650."""
    if len(chains.numbers(part)) > _SHOWN:
        return printing.step(chains.in_two(part))
    return _in_full(part)
