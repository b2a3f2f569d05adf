"""Which solutions a reader would take for the same, although an ordered puzzle counts each."""

from solver.expression import Expression
from solver.sameness import key


def ungrouped(solution: Expression) -> str:
    """Equal for solutions that only regroup one another, like 2 ÷ (3 ÷ 45) and 2 ÷ 3 × 45.

    It is the rule of sameness for numbers in any order. So where they may come in any order, it
    differs for all that `solve` gives.
    """
    return key(solution, ordered=False).text
