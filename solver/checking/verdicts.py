"""Judge an answer as someone typed it, and say why in a player's words."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Literal

from solver.checking.faults import forbidden, form_fault, numbers_fault
from solver.checking.matching import candidates, readings
from solver.checking.steps import BadStep, is_number, steps_of, work_out
from solver.expression import Expression
from solver.notation.answers import Node, Unreadable, parse
from solver.notation.printing import number
from solver.notation.prose import other_readings
from solver.operators import BUILT_IN, NEGATE, POWER, SQUARE
from solver.phrases import Phrase
from solver.puzzle import Puzzle
from solver.simplifying import without_minus

Reason = Literal[
    "correct",
    "wrong_value",
    "wrong_numbers",
    "not_allowed",
    "undefined",
    "false_step",
    "unreadable",
]
_KINDEST_FIRST = ("correct", "wrong_value", "not_allowed", "wrong_numbers")


@dataclass(frozen=True)
class Verdict:
    reason: Reason
    phrase: Phrase
    expression: Expression | None = None  # set if the answer keeps the rules, whatever it makes
    caret: str = ""  # two lines that point at what could not be read
    readings: tuple[Expression, ...] = ()  # if correct: every right reading, `expression` first

    @property
    def correct(self) -> bool:
        return self.reason == "correct"

    @property
    def message(self) -> str:
        return f"{self.phrase}\n{self.caret}" if self.caret else str(self.phrase)


def check(puzzle: Puzzle, text: str) -> Verdict:
    """Judge an expression or worked steps. No text makes this raise."""
    return _as_meant(partial(_check, puzzle), text)


def evaluate(text: str) -> Verdict:
    """Without a puzzle: what an answer makes, and from which numbers."""
    return _as_meant(_evaluate, text)


def _as_meant(judge: Callable[[str], Verdict], text: str) -> Verdict:
    verdict = judge(text)
    if verdict.reason != "false_step":
        return verdict
    return next((each for each in map(judge, other_readings(text)) if each.expression), verdict)


def _check(puzzle: Puzzle, text: str) -> Verdict:
    try:
        equations = parse(text, puzzle.rules.operators)
        if fault := _operator_fault(equations, puzzle):
            return Verdict("not_allowed", fault)
        verdicts = []
        for steps in _workings(equations, puzzle.target):
            for expression in candidates(steps, puzzle):
                verdicts.append(_judge(expression, puzzle))
        if right := [each for each in verdicts if each.correct]:
            return replace(right[0], readings=tuple(dict.fromkeys(e.readings[0] for e in right)))
        return min(verdicts, key=lambda verdict: _KINDEST_FIRST.index(verdict.reason))
    except (Unreadable, BadStep) as error:
        return _refusal(error)


def _evaluate(text: str) -> Verdict:
    try:
        steps = next(_workings(parse(text), None))
    except (Unreadable, BadStep) as error:
        return _refusal(error)
    operators = [each for each in BUILT_IN.values() if each is not SQUARE]
    expression = next(filter(None, readings(steps, (), operators)))
    phrase = Phrase(
        "{expression} makes {value}, using {numbers}.",
        expression=expression,
        value=number(expression.value),
        numbers=" ".join(str(part) for part in expression.parts() if part.operator is None),
    )
    return Verdict("correct", phrase, expression, readings=(expression,))


def recognise(puzzles: Sequence[Puzzle], text: str) -> tuple[Puzzle | None, Verdict]:
    """Judge an answer against the puzzle whose numbers it uses, or comes nearest to using."""
    try:
        equations = parse(text)
    except Unreadable as error:
        return None, _refusal(error)
    typed = Counter(
        Fraction(part.digits)
        for sides in equations
        for part in max(sides, key=lambda side: len(side.operands)).parts()
        if part.digits
    )

    def fit(judged: tuple[Puzzle, Verdict]) -> tuple[bool, bool, int]:
        puzzle, verdict = judged
        shared = (typed & Counter(puzzle.numbers)).total()
        return verdict.correct, verdict.expression is not None, shared

    best = max(((puzzle, check(puzzle, text)) for puzzle in puzzles), key=fit)
    if best[1].reason == "wrong_numbers" and fit(best)[2] < 2 and len(puzzles) > 1:
        hands = tuple(" ".join(map(number, puzzle.numbers)) for puzzle in puzzles)
        phrase = Phrase("Those numbers match no hand. The hands are {hands}.", hands=hands)
        return None, Verdict("wrong_numbers", phrase)
    return best


def _refusal(error: Unreadable | BadStep) -> Verdict:
    if isinstance(error, Unreadable):
        return Verdict("unreadable", error.phrase, caret=error.caret)
    return Verdict(error.reason, error.phrase)


def _operator_fault(equations: list[list[Node]], puzzle: Puzzle) -> Phrase | None:
    """An operator that no reading can excuse, found before anything is computed with it."""
    allowed = {*puzzle.rules.operators, NEGATE, BUILT_IN["/"], None}  # − and / may spell a number
    if allowed & {POWER, SQUARE}:
        allowed |= {POWER, SQUARE}
    for side in (side for sides in equations for side in sides):
        for part in side.parts():
            if part.operator and part.operator not in allowed:
                return forbidden(part.operator, puzzle)
    return None


def _workings(equations: list[list[Node]], target: Fraction | None) -> Iterator[list[Expression]]:
    """The steps of the answer: one list, or two if an equals sign can be taken two ways."""
    worked = [[work_out(side) for side in sides] for sides in equations]
    if len(worked) == 1 and len(worked[0]) == 2 and worked[0][0].value != worked[0][1].value:
        # "… = 24" on a lone expression names the goal. Missing it is a wrong value.
        worked = [[side for side in worked[0] if side.value != target or not is_number(side)]]
    first, second = (
        [step for sides in worked for step in steps_of(sides, run_on)] for run_on in (True, False)
    )
    yield second
    if len(first) != len(second):
        yield first


def _judge(expression: Expression, puzzle: Puzzle) -> Verdict:
    if fault := numbers_fault(expression, puzzle):
        return Verdict("wrong_numbers", fault)
    if (fault := form_fault(expression, puzzle)) and not _only_signs(expression, puzzle):
        return Verdict("not_allowed", fault)
    value, target = number(expression.value), number(puzzle.target)
    if expression.value != puzzle.target:
        phrase = Phrase("That makes {value}, not {target}.", value=value, target=target)
        return Verdict("wrong_value", phrase, expression)
    phrase = Phrase("Correct: {expression} = {target}", expression=expression, target=target)
    return Verdict("correct", phrase, expression, readings=(expression,))


def _only_signs(expression: Expression, puzzle: Puzzle) -> bool:
    """Whether the answer keeps the rules once its minus signs are rewritten as subtractions."""
    rules = puzzle.rules
    if not rules.free_minus or rules.whole or min(puzzle.target, *puzzle.numbers) < 0:
        return False
    if all(part.operator is not NEGATE for part in expression.parts()):
        return False
    rewritten = without_minus(expression)
    return rewritten is not None and not (
        form_fault(rewritten, puzzle) or numbers_fault(rewritten, puzzle)
    )
