"""Which of several puzzles a wrong answer was meant for."""

import re
from collections import Counter
from fractions import Fraction

from solver.checking.faults import cards_for
from solver.expression import Expression
from solver.limits import MAX_ANSWER_LENGTH
from solver.notation import numerals
from solver.notation.answers import Equation, Working
from solver.puzzle import Puzzle


def fit(working: Working, text: str, puzzle: Puzzle) -> tuple[bool, int, Fraction]:
    """Whether the numbers typed look like its own, its cards less the others, and the share used.

    This goes by the text alone, since the steps may not add up.
    """
    equations = [line.sides for line in working.lines if isinstance(line, Equation)]
    results: list[str] = []
    typed: Counter[Fraction] = Counter()
    for sides in equations:
        fullest = max(sides, key=lambda side: len(side.operands))
        for digits in (part.digits for part in fullest.parts() if not part.operator):
            if digits in results:
                results.remove(digits)
            else:
                number = Expression(numerals.value(digits), digits=digits)
                typed.update(next(iter(cards_for(number, puzzle)), [number.value]))
        results += [side.digits for side in sides[1:] if side.digits]
    if not typed:  # nothing could be read, as when a bracket is missing
        typed.update(
            Fraction(int(each)) for each in re.findall(r"\d{1,12}", text[:MAX_ANSWER_LENGTH])
        )
    shared = (typed & Counter(puzzle.numbers)).total()
    share = Fraction(shared, len(puzzle.numbers))
    plausible = shared >= 2 and (not puzzle.rules.join or 2 * share >= 1)
    return plausible, 2 * shared - typed.total(), share
