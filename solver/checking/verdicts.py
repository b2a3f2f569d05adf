"""Judge an answer as someone typed it, and say why in a player's words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from solver.checking import fitting, mistakes
from solver.checking.faults import forbidden, form_fault, numbers_fault, recurring_fault
from solver.checking.matching import Budget, Matcher, last_first
from solver.checking.steps import BadStep, Step, explains, steps_in
from solver.expression import Expression
from solver.games import Rules
from solver.limits import CAP
from solver.notation.answers import Working, parse
from solver.notation.marked import marked_answer
from solver.notation.printing import number, result
from solver.notation.tokens import Unreadable, extra_spellings
from solver.operators import DIVIDE, NEGATE, POWER, SQUARE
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
Parsed = Iterable[Working | Unreadable]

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
    if strict:
        try:
            first = next(
                parse(marked_answer(text).strip(), extra_spellings(puzzle.rules.operators))
            )
        except Unreadable as error:
            first = error
        if isinstance(first, Working) and (len(first.equations) > 1 or len(first.equations[0]) > 2):
            first = Unreadable(Phrase("Type an expression, such as (1 + 2 + 3) × 4."))
        return judge(puzzle, [first], Budget())
    return judge(puzzle, parse(text, extra_spellings(puzzle.rules.operators)), Budget())


def evaluate(text: str) -> Verdict:
    """Without a puzzle: what an answer makes, and from which numbers."""
    refusals = []
    for working in parse(text, {}):
        steps = _steps(working, None)
        if isinstance(steps, Verdict):
            refusals.append(steps)
            continue
        matcher = Matcher(steps, _NO_PUZZLE, Budget())
        expression, *loose = mistakes.pieces(matcher, mistakes.final_step(steps, _NO_PUZZLE))
        phrase = Phrase(
            "{expression} makes {value}, using {numbers}.",
            expression=expression,
            value=result(expression),
            numbers=" ".join(str(part) for part in expression.parts() if part.operator is None),
        )
        if loose:
            phrase = Phrase("{verdict} I left out what is not joined to it.", verdict=phrase)
        return Verdict(
            "correct", phrase, expression, readings=(expression,), value=expression.value
        )
    return _most_telling(refusals)


def judge(puzzle: Puzzle, parsed: Parsed, budget: Budget) -> Verdict:
    """Correct if any way to read the text is. Otherwise, judge the likeliest that adds up."""
    refusals = []
    likeliest: tuple[Working, Matcher] | None = None
    for working in parsed:
        steps = _steps(working, puzzle)
        if isinstance(steps, Verdict):
            refusals.append(steps)
            continue
        matcher = Matcher(steps, puzzle, budget)
        if readings := _right_readings(matcher):
            return _by_value(readings, puzzle)
        assert isinstance(working, Working)
        likeliest = likeliest or (working, matcher)
    return _mistake(*likeliest) if likeliest else _most_telling(refusals)


def _steps(working: Working | Unreadable, puzzle: Puzzle | None) -> list[Step] | Verdict:
    try:
        if isinstance(working, Unreadable):
            raise working
        return steps_in(working, puzzle)
    except Unreadable as error:
        return Verdict("unreadable", error.phrase, caret=error.caret)
    except BadStep as error:
        assert isinstance(working, Working)
        fault = puzzle and error.reason == "undefined" and _operator_fault(working, puzzle)
        return Verdict("not_allowed", fault) if fault else Verdict(error.reason, error.phrase)


def _most_telling(refusals: Sequence[Verdict]) -> Verdict:
    return min(refusals, key=lambda verdict: verdict.reason == "unreadable")


def _right_readings(matcher: Matcher) -> list[Expression]:
    """Those of the last step that makes the target and keeps the rules."""
    for final in last_first(matcher.making.get(matcher.puzzle.target.as_integer_ratio(), 0)):
        if readings := _lawful_readings(matcher, final):
            return readings
    return []


def _lawful_readings(matcher: Matcher, final: int) -> list[Expression]:
    """Those that keep the rules and leave out the fewest steps.

    An earlier step that is left out is rough work. A later one may only explain the answer.
    """
    found: dict[str, Expression] = {}
    fewest = 0
    for expression, unused in matcher.readings(final):
        if found and len(unused) > fewest:
            break
        later = (matcher.steps[index] for index in unused if index > final)
        is_whole = all(explains(each, expression) for each in later)
        if is_whole and not _form_fault(expression, matcher.puzzle):
            found[expression.rpn()], fewest = expression, len(unused)
    return list(found.values())


def _by_value(readings: Sequence[Expression], puzzle: Puzzle) -> Verdict:
    expression, target = readings[0], number(puzzle.target)
    if expression.value != puzzle.target:
        phrase = Phrase(
            "That makes {value}, not {target}.", value=result(expression), target=target
        )
        return Verdict("wrong_value", phrase, expression, value=expression.value)
    phrase = Phrase("Correct: {expression} = {target}", expression=expression, target=target)
    return Verdict("correct", phrase, expression, readings=tuple(readings), value=expression.value)


def _mistake(working: Working, matcher: Matcher) -> Verdict:
    """The verdict on steps that add up, but have no right reading."""
    puzzle, steps = matcher.puzzle, matcher.steps
    final = mistakes.final_step(steps, puzzle)
    if readings := _lawful_readings(matcher, final):
        return _by_value(readings, puzzle)
    found = mistakes.pieces(matcher, final)
    expression = found[0]
    if fault := _operator_fault(working, puzzle) or recurring_fault(expression, puzzle):
        return Verdict("not_allowed", fault, value=expression.value)
    miscount = numbers_fault(expression, puzzle)
    if not miscount and (fault := _form_fault(expression, puzzle)):
        return Verdict("not_allowed", fault, value=expression.value)
    fault, unfinished = mistakes.unfinished(found, steps, puzzle)
    if fault := fault or miscount:
        return Verdict("wrong_numbers", fault, value=expression.value, unfinished=unfinished)
    return _by_value([expression], puzzle)


def _operator_fault(working: Working, puzzle: Puzzle) -> Phrase | None:
    """An operator that no reading can excuse."""
    allowed = {*puzzle.rules.operators, NEGATE, DIVIDE, None}  # − and / may spell a number
    if allowed & {POWER, SQUARE}:
        allowed |= {POWER, SQUARE}
    for side in (side for sides in working.equations for side in sides):
        for part in side.parts():
            if part.operator and part.operator not in allowed and not part.digits:
                return forbidden(part.operator, puzzle)
    return None


def _form_fault(expression: Expression, puzzle: Puzzle) -> Phrase | None:
    fault = form_fault(expression, puzzle)
    return None if fault and _only_signs(expression, puzzle) else fault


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


class Checked(NamedTuple):
    """The verdict for one of several puzzles, and how likely it is that this one was meant."""

    verdict: Verdict
    closeness: tuple[Fraction | int, ...]  # greater is closer: by the numbers, then by the value
    plausible: bool  # whether the numbers typed look like an attempt at this puzzle at all


def check_each(puzzles: Sequence[Puzzle], text: str) -> list[Checked]:
    """Judge one answer against each puzzle, in order."""
    parsed: dict[tuple[str, ...], list[Working | Unreadable]] = {}
    found = []
    for puzzle in puzzles:
        extra = extra_spellings(puzzle.rules.operators)
        if (*extra,) not in parsed:
            parsed[*extra,] = list(parse(text, extra))
        verdict = judge(puzzle, parsed[*extra,], Budget())
        fit = fitting.fit(parsed[*extra,], puzzle)
        # Where numbers may be left out, keeping the rules says little.
        uses_all = verdict.expression is not None and not puzzle.rules.subset
        miss = CAP if verdict.value is None else abs(verdict.value - puzzle.target)
        sure = verdict.correct or uses_all
        closeness = (verdict.correct, uses_all, *fit, -miss, verdict.expression is not None)
        found.append(Checked(verdict, closeness, sure or fit.plausible))
    return found


def recognise(puzzles: Sequence[Puzzle], text: str) -> tuple[Puzzle | None, Verdict]:
    """Judge an answer against the puzzle whose numbers it uses, or comes nearest to using."""
    checked = check_each(puzzles, text)
    verdict, _, plausible = best = max(checked, key=lambda each: each.closeness)
    if verdict.reason == "unreadable":
        return None, verdict
    if verdict.reason == "wrong_numbers" and not plausible and len(puzzles) > 1:
        hands = tuple(" ".join(map(number, puzzle.numbers)) for puzzle in puzzles)
        phrase = Phrase("Those numbers match no hand. The hands are {hands}.", hands=hands)
        return None, Verdict("wrong_numbers", phrase)
    return puzzles[checked.index(best)], verdict
