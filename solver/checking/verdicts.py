"""Judge an answer as someone typed it, and say why in a player's words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from solver.checking import fitting, mistakes
from solver.checking.faults import form_fault, numbers_fault, operator_fault, recurring_fault
from solver.checking.matching import Budget, Matcher, last_first
from solver.checking.steps import BadStep, Worked, work_through
from solver.expression import Expression
from solver.games import Rules
from solver.limits import CAP
from solver.notation.answers import Equation, Working, parse
from solver.notation.printing import number, result
from solver.notation.strict import marked_sides
from solver.notation.tokens import Unreadable
from solver.operators import NEGATE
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

_NO_PUZZLE = Puzzle((), Fraction(0), Rules(operators=()))


@dataclass(frozen=True)
class Verdict:
    reason: Reason
    phrase: Phrase
    expression: Expression | None = None  # set if the answer keeps the rules, whatever it makes
    caret: str = ""  # two lines that point at what could not be read
    readings: tuple[Expression, ...] = ()  # if correct: every right reading, `expression` first
    value: Fraction | None = None  # what the answer makes, even if it breaks the rules
    unfinished: bool = False  # the steps are right so far, and numbers are left

    @property
    def correct(self) -> bool:
        return self.reason == "correct"

    @property
    def message(self) -> str:
        return f"{self.phrase}\n{self.caret}" if self.caret else str(self.phrase)


def check(puzzle: Puzzle, text: str, strict: bool = False) -> Verdict:
    """Judge an expression or worked steps. No text makes this raise.

    `strict` is for graders: only the answer that the text marks counts, as one expression.
    """
    operators = puzzle.rules.operators
    if not strict:
        return _judge(puzzle, parse(text, operators))
    try:
        return _judge(puzzle, [Working([Equation(marked_sides(text, operators, puzzle.target))])])
    except Unreadable as error:
        return _refusal([error])


def evaluate(text: str) -> Verdict:
    """Without a puzzle: what an answer makes, and from which numbers."""
    worked = _likeliest([work_through(working, _NO_PUZZLE) for working in parse(text, ())])
    if worked.ends_in_fault or _has_bad_step(worked):
        return _refusal(worked.faults)
    _, (expression, *loose) = mistakes.pieces(Matcher(worked.steps, _NO_PUZZLE, Budget()))
    phrase = Phrase(
        "{expression} makes {value}, using {numbers}.",
        expression=expression,
        value=result(expression),
        numbers=" ".join(str(part) for part in expression.parts() if part.operator is None),
    )
    if loose or worked.faults:
        phrase = Phrase("{verdict} I left out what is not joined to it.", verdict=phrase)
    return Verdict("correct", phrase, expression, readings=(expression,), value=expression.value)


def _judge(puzzle: Puzzle, workings: Iterable[Working]) -> Verdict:
    """Correct if some way to read the text holds a solution. Otherwise, judge the likeliest."""
    budget, tried = Budget(), []
    for working in workings:
        tried.append(worked := work_through(working, puzzle))
        if not _has_bad_step(worked) and (readings := _solutions(worked, puzzle, budget)):
            return _by_value(readings, puzzle)
    # A false line is rough work only if no way to read the text makes every line true.
    # Otherwise "8*3 = 24 -3 = 21" would be an answer, and then the false "-3 = 21".
    if all(each.faults for each in tried):
        for worked in filter(_has_bad_step, tried):
            if readings := _solutions(worked, puzzle, budget):
                return _by_value(readings, puzzle)
    return _mistake(_likeliest(tried), puzzle, budget)


def _likeliest(tried: Sequence[Worked]) -> Worked:
    """The first without a fault, or else the one that got furthest."""
    furthest = max(tried, key=lambda each: (len(each.steps), _has_bad_step(each)))
    return next((each for each in tried if not each.faults), furthest)


def _has_bad_step(worked: Worked) -> bool:
    return any(isinstance(fault, BadStep) for fault in worked.faults)


def _refusal(faults: Sequence[BadStep | Unreadable]) -> Verdict:
    fault = min(faults, key=lambda each: isinstance(each, Unreadable))
    if isinstance(fault, BadStep):
        return Verdict(fault.reason, fault.phrase)
    return Verdict("unreadable", fault.phrase, caret=fault.caret)


def _solutions(worked: Worked, puzzle: Puzzle, budget: Budget) -> list[Expression]:
    """The readings of the last step that makes the target and keeps the rules."""
    matcher = Matcher(worked.steps, puzzle, budget)
    for final in last_first(matcher.making.get(puzzle.target.as_integer_ratio(), 0)):
        if readings := _lawful_readings(matcher, final):
            return readings
    return []


def _lawful_readings(matcher: Matcher, final: int) -> list[Expression]:
    """Those that keep the rules and use the most steps. The other steps are rough work."""
    found: dict[str, Expression] = {}
    most = 0
    for expression, count in matcher.readings(final):
        if count < most:
            break
        if not _form_fault(expression, matcher.puzzle):
            found[expression.rpn()], most = expression, count
    return list(found.values())


def _by_value(readings: Sequence[Expression], puzzle: Puzzle) -> Verdict:
    expression, target = readings[0], number(puzzle.target)
    value = expression.value
    if value == puzzle.target:
        phrase = Phrase("Correct: {expression} = {target}", expression=expression, target=target)
        return Verdict("correct", phrase, expression, readings=tuple(readings), value=value)
    phrase = Phrase("That makes {value}, not {target}.", value=result(expression), target=target)
    if puzzle.rules.nearest:
        gap = number(abs(value - puzzle.target))
        phrase = Phrase("{verdict} You are {gap} away.", verdict=phrase, gap=gap)
    return Verdict("wrong_value", phrase, expression, value=value)


def _mistake(worked: Worked, puzzle: Puzzle, budget: Budget) -> Verdict:
    """The verdict on a text that holds no solution."""
    # Where numbers may be left out, the steps before a fault always look like a whole answer.
    if not worked.steps or (worked.ends_in_fault and puzzle.rules.subset):
        return _refusal(worked.faults)
    matcher = Matcher(worked.steps, puzzle, budget)
    final, found = mistakes.pieces(matcher)
    expression, value = found[0], found[0].value
    # The steps that make the target have been matched already.
    if value != puzzle.target and (readings := _lawful_readings(matcher, final)):
        return _by_value(readings, puzzle)
    if worked.faults:
        return _refusal(worked.faults)
    miscount = numbers_fault(expression, puzzle)
    fault = operator_fault(found, puzzle) or recurring_fault(expression, puzzle)
    if fault := fault or (None if miscount else _form_fault(expression, puzzle)):
        return Verdict("not_allowed", fault, value=value)
    if worked.steps[-1].has_result and (left := mistakes.so_far(found, puzzle)):
        return Verdict("wrong_numbers", left, value=value, unfinished=True)
    if fault := miscount and (mistakes.loose_end(found, puzzle) or miscount):
        return Verdict("wrong_numbers", fault, value=value)
    return _by_value([expression], puzzle)


def _form_fault(expression: Expression, puzzle: Puzzle) -> Phrase | None:
    """None too if the answer keeps the rules once its minus signs are rewritten as subtractions."""
    fault, rules = form_fault(expression, puzzle), puzzle.rules
    if not fault or not rules.free_minus or rules.whole or min(puzzle.target, *puzzle.numbers) < 0:
        return fault
    has_minus = any(part.operator is NEGATE for part in expression.parts())
    rewritten = without_minus(expression) if has_minus else None
    if not rewritten or form_fault(rewritten, puzzle) or numbers_fault(rewritten, puzzle):
        return fault
    return None


class Checked(NamedTuple):
    """The verdict for one of several puzzles, and how likely it is that this one was meant."""

    verdict: Verdict
    closeness: tuple[Fraction | int, ...]  # greater is closer: by the numbers, then by the value
    plausible: bool  # whether the numbers typed look like an attempt at this puzzle at all


def check_each(puzzles: Sequence[Puzzle], text: str) -> list[Checked]:
    """Judge one answer against each puzzle, in order."""
    parsed = cache(lambda operators: list(parse(text, operators)))
    found = []
    for puzzle in puzzles:
        workings = parsed(puzzle.rules.operators)
        verdict = _judge(puzzle, workings)
        plausible, surplus, share = fitting.fit(workings[0], text, puzzle)
        keeps_rules = verdict.expression is not None
        uses_all = keeps_rules and not puzzle.rules.subset  # a subset's rules are easily kept
        miss = CAP if verdict.value is None else abs(verdict.value - puzzle.target)
        closeness = (verdict.correct, uses_all, plausible, surplus, share, -miss, keeps_rules)
        found.append(Checked(verdict, closeness, verdict.correct or uses_all or plausible))
    return found
