"""Each idea as a first hint, which gives none of its numbers away."""

from solver.coach import chains
from solver.coach.glosses import together
from solver.coach.outlines import Outline
from solver.expression import Expression
from solver.notation.printing import number
from solver.operators import ADD, DIVIDE, MULTIPLY, SUBTRACT, SUMS
from solver.phrases import Phrase


def ending(seen: Outline) -> Phrase:
    """What kind of step comes last."""
    last = chains.last_real_step(seen.solution)
    target = number(last.value)
    made = [bool(each.operator) for each in last.operands]
    if last.operator is MULTIPLY and last.value:
        if all(made):
            return Phrase("Make two factors of {target}, and multiply them.", target=target)
        return Phrase("Keep one number as a factor of {target}, and make the other.", target=target)
    if last.operator is DIVIDE and made[0] and last.value > 0 and last.operands[1].value > 1:
        return Phrase("Make a number that is several times {target}, then divide.", target=target)
    if last.operator is ADD and not all(made):
        return Phrase("Set one number aside, to add at the end.")
    if last.operator is SUBTRACT and not made[1]:
        return Phrase("Set one number aside, to subtract at the end.")
    if last.operator is SUBTRACT and 0 < last.value < last.operands[0].value:
        return Phrase("Go past {target}, then make what you must take off.", target=target)
    if last.operator is ADD:
        return Phrase("Make two numbers that add up to {target}.", target=target)
    return last_sign(seen.solution)


def last_sign(step: Expression) -> Phrase:
    assert step.operator
    return Phrase("The last step uses {symbol}.", symbol=step.operator.symbol)


def cancel(seen: Outline) -> Phrase:
    return Phrase(
        "Two equal numbers cancel out, and the rest makes {target}.", target=seen.core.value
    )


def spare(seen: Outline) -> Phrase:
    first = Phrase("Look for {target} in only some of the numbers.", target=seen.core.value)
    if seen.idle and seen.idle.value == 0:
        return together(first, Phrase("The rest makes a 0."))
    if seen.idle:
        return together(first, Phrase("The rest makes a 1, to multiply or divide by."))
    if {*seen.spare} == {1}:
        return together(first, Phrase("A spare 1 is easy to use up: × 1 changes nothing."))
    return together(first, Phrase("The rest cancels out."))


def fraction(seen: Outline) -> Phrase:
    return Phrase("It passes through a fraction.")


def plain_sum(seen: Outline) -> Phrase:
    if all(step.operator in SUMS for step in chains.steps(seen.solution)):
        return Phrase("Adding and subtracting are all you need.")
    return ending(seen)


def before(seen: Outline) -> Phrase:
    assert seen.adjusted
    return Phrase("Change the {large} a little before you multiply it.", large=seen.adjusted.large)


def products(seen: Outline) -> Phrase:
    if chains.last_real_step(seen.solution).operator is ADD:
        return Phrase("Make two numbers, each ending in a × or ÷, and add them.")
    return Phrase("Make two numbers, each ending in a × or ÷, and take one from the other.")
