"""Three hints about a puzzle's easiest solution, each giving away more than the last."""

from dataclasses import dataclass
from string import ascii_lowercase

from solver.easiest import easiest
from solver.expression import Expression
from solver.notation import printing
from solver.operators import ADD, BASIC, MULTIPLY, PRODUCTS, SUBTRACT, SUMS
from solver.phrases import Phrase, PuzzleError
from solver.puzzle import Puzzle

HINTS = 3  # the length of a ladder


@dataclass(frozen=True)
class Hints:
    solution: Expression
    ladder: tuple[Phrase, Phrase, Phrase]  # what kind it is, its last step, its first step


def hints(puzzle: Puzzle, timeout: float | None = None) -> Hints:
    """Raises PuzzleError if there is no solution, and TimeoutError like `solve`."""
    solution = easiest(puzzle, timeout)
    if solution is None:
        raise PuzzleError(Phrase("This puzzle has no solution, so there is nothing to hint at."))
    return Hints(solution, (_kind(solution, puzzle), _last_step(solution), _first_step(solution)))


def _kind(solution: Expression, puzzle: Puzzle) -> Phrase:
    numbers = [part for part in solution.parts() if not part.operator]
    steps = [part for part in solution.parts() if part.operator and _core(part) is part]
    operators = {step.operator for step in steps}
    joined = [str(each) for each in numbers if len(each.digits) > 1]
    unusual = [
        each.written.format(*("n" if each.arity == 1 else ascii_lowercase))
        for each in puzzle.rules.operators
        if each in operators and each not in BASIC
    ]
    if puzzle.unary_counts[0]:  # the rules say that one is used, so the hint says on what
        unusual = [_unsolved(step) for step in steps if len(step.operands) == 1] or unusual
    last = _core(solution).operator

    if last is None and not joined:
        return Phrase("The target is already there.")
    if joined and steps and puzzle.rules.ordered:
        return Phrase("Join the digits so that you have {count} numbers.", count=len(numbers))
    if joined or unusual:
        return Phrase("It uses {tricks}.", tricks=(*dict.fromkeys(joined), *unusual))
    if any(step.value.denominator > 1 for step in steps[:-1]):
        return Phrase("It passes through a fraction.")
    if len(numbers) < len(puzzle.numbers):
        return Phrase("It needs only {numbers}.", numbers=tuple(sorted(n.value for n in numbers)))
    if operators <= {*SUMS}:
        return Phrase("Adding and subtracting do all the real work.")
    if last is MULTIPLY:
        return Phrase("It is a product: look for two factors of the target.")
    if last is ADD:
        return Phrase("It is a sum: multiply or divide first, then add.")
    if last is SUBTRACT:
        return Phrase("It is a difference: multiply or divide first, then subtract.")
    return Phrase("It is a quotient: make a multiple of the target, then divide.")


def _last_step(solution: Expression) -> Phrase:
    core = _core(solution)
    if core.operator is None:
        return Phrase("Leave {number} as it is.", number=str(core))
    step = _unsolved(core)
    if core is solution:
        return Phrase("The last step is {step}.", step=step)
    return Phrase("The last real step is {step}. The rest only makes a 1 or a 0.", step=step)


def _first_step(solution: Expression) -> Phrase:
    steps = [part for part in solution.parts() if part.operator]
    if not steps:
        return Phrase("The answer is just {number}.", number=str(solution))
    # Where there is a choice, not a step that changes nothing, nor the one already given away.
    core = _core(solution)
    first = min(steps, key=lambda step: step is core or _core(step) is not step)
    return Phrase("Start with {step}.", step=printing.step(first))


def _unsolved(step: Expression) -> str:
    return printing.step(step).rpartition(" = ")[0]


def _core(expression: Expression) -> Expression:
    """What is left without the final steps that change nothing: x × 1, x ÷ 1, x + 0, x − 0."""
    operator = expression.operator
    if operator in BASIC:
        left, right = expression.operands
        neutral = 1 if operator in PRODUCTS else 0
        if right.value == neutral:
            return _core(left)
        if left.value == neutral and operator in (ADD, MULTIPLY):
            return _core(right)
    return expression
