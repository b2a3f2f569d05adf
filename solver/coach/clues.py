"""Each idea as a first hint, which gives no step away."""

from fractions import Fraction

from solver.coach import chains
from solver.coach.glosses import together
from solver.coach.outlines import LARGE, Outline
from solver.expression import Expression
from solver.notation.printing import number
from solver.operators import ADD, DIVIDE, MULTIPLY, PRODUCTS, SUBTRACT, SUMS
from solver.phrases import Phrase


def ending(seen: Outline) -> Phrase:
    """What kind of step comes last."""
    last = seen.solution
    if chains.last_real_step(last) is not last:
        return spare(seen)
    target, operator = number(last.value), last.operator
    made = [bool(each.operator) for each in last.operands]
    if large := _multiplied(last):
        return Phrase("Get near {target} with a multiple of {large}.", target=target, large=large)
    if operator is ADD and not all(made):
        return Phrase("Set one number aside, to add at the end.")
    if operator is ADD and all(each.operator in PRODUCTS for each in last.operands):
        return Phrase("Make two numbers by multiplying or dividing, and add them.")
    if operator is ADD:
        return Phrase(
            "Split the numbers into two groups whose results add up to {target}.", target=target
        )
    if operator is SUBTRACT and not made[1]:
        return Phrase("Set one number aside, to subtract at the end.")
    if operator is SUBTRACT and not made[0]:
        return Phrase("Keep one number, and take off what the others make.")
    if operator is SUBTRACT and 0 < last.value < last.operands[0].value:
        return Phrase(
            "Go past {target}, and make what you must take off from the other numbers.",
            target=target,
        )
    if not last.value or any(each.value.denominator > 1 for each in last.operands):
        return last_sign(last)
    if operator is MULTIPLY and all(made):
        return Phrase(
            "Split the numbers into two groups, and make a factor of {target} from each.",
            target=target,
        )
    if operator is MULTIPLY:
        return Phrase(
            "Keep one number as a factor of {target}, and make the other from the rest.",
            target=target,
        )
    if operator is DIVIDE and made[0]:
        return Phrase("Make a multiple of {target}, then divide.", target=target)
    return last_sign(last)


def _multiplied(last: Expression) -> Fraction | None:
    """The large number, if the last step only makes a small change to a multiple of it."""
    if last.operator not in SUMS or last.operands[0].operator is not MULTIPLY:
        return None
    near, change = last.operands
    if 4 * abs(change.value) > last.value or any(each.value % 1 for each in near.operands):
        return None
    return max(
        (e.value for e in near.operands if e.value >= LARGE and not e.operator), default=None
    )


def last_sign(step: Expression) -> Phrase:
    assert step.operator
    return Phrase("The last step uses {symbol}.", symbol=step.operator.symbol)


def cancel(seen: Outline) -> Phrase:
    return Phrase(
        "Two equal numbers cancel out, and the rest makes {target}.", target=seen.core.value
    )


def spare(seen: Outline) -> Phrase:
    target = number(seen.solution.value)
    first = Phrase("Look for {target} in only some of the numbers.", target=target)
    if seen.idle and seen.idle.value == 0:
        return together(first, Phrase("The rest makes a 0."))
    if seen.idle:
        return together(first, Phrase("The rest makes a 1, to multiply or divide by."))
    if {*seen.spare} == {1}:
        return together(first, Phrase("A spare 1 is easy to use up: × 1 changes nothing."))
    return together(first, Phrase("Use up the rest in a way that changes nothing."))


def fraction(seen: Outline) -> Phrase:
    return Phrase("It passes through a fraction.")


def plain_sum(seen: Outline) -> Phrase:
    if all(step.operator in SUMS for step in chains.steps(seen.solution)):
        return Phrase("Adding and subtracting are all you need.")
    return ending(seen)


def before(seen: Outline) -> Phrase:
    assert seen.adjusted
    return Phrase("Change the {large} a little before you multiply it.", large=seen.adjusted.large)
