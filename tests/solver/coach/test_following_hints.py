"""A player who reads the hints' English, and does just what they say, ends on the target."""

import random
import re
from fractions import Fraction
from functools import cache
from itertools import permutations

import pytest

from solver import Expression, Puzzle, check, explain
from solver.coach import HINTS, hints
from solver.expression import combine
from solver.notation import printing
from solver.operators import ADD, DIVIDE, MULTIPLY, PRODUCTS, SUBTRACT, SUMS


def number(text):
    return Fraction(text.replace("−", "-"))


def left_side(step):
    return printing.step(step).rpartition(" = ")[0]


def plain(step):
    return [each.operator is None for each in step.operands]


def values(step):
    return [each.value for each in step.operands]


def numbers(expression):
    return sorted(part.value for part in expression.parts() if not part.operator)


def steps(expression):
    return [part for part in expression.parts() if part.operator]


# What each sentence of a hint says about `rest`: the steps still to make, on the board's numbers.
CLAIMS = {
    "One step is enough": lambda rest: len(steps(rest)) == 1,
    "Adding and subtracting are all you need": lambda rest: all(
        step.operator in SUMS for step in steps(rest)
    ),
    "It passes through a fraction": lambda rest: any(s.value % 1 for s in steps(rest)),
    "Set one number aside, to add at the end": lambda rest: (
        rest.operator is ADD and any(plain(rest))
    ),
    "Set one number aside, to subtract at the end": lambda rest: (
        rest.operator is SUBTRACT and plain(rest)[1]
    ),
    "Make two numbers by multiplying or dividing, and add them": lambda rest: (
        rest.operator is ADD and all(each.operator in PRODUCTS for each in rest.operands)
    ),
    "Split the numbers into two groups whose results add up to .*": lambda rest: (
        rest.operator is ADD and not any(plain(rest))
    ),
    "Split the numbers into two groups, and make a factor .*": lambda rest: (
        rest.operator is MULTIPLY and not any(plain(rest))
    ),
    "Keep one number as a factor .*": lambda rest: (
        rest.operator is MULTIPLY and sum(plain(rest)) == 1
    ),
    "Keep one number, and take off .*": lambda rest: rest.operator is SUBTRACT and plain(rest)[0],
    r"Go past (\S+), and .*": lambda rest, target: (
        rest.operator is SUBTRACT and values(rest)[0] > number(target)
    ),
    r"Make a multiple of (\S+), then divide": lambda rest, target: (
        rest.operator is DIVIDE and values(rest)[0] % number(target) == 0
    ),
    r"Get near \S+ with a multiple of (\S+)": lambda rest, large: (
        number(large) in numbers(rest) and values(rest)[0] % number(large) == 0
    ),
    r"Change the (\S+) a little before you multiply it": lambda rest, large: any(
        step.operator in SUMS and number(large) in values(step) for step in steps(rest)[:-1]
    ),
    "Two equal numbers cancel out, .*": lambda rest: len({*numbers(rest)}) < len(numbers(rest)),
    r"Look for (\S+) in only some of the numbers": lambda rest, target: (
        number(target) == rest.value
    ),
    r"The rest makes a (\d).*": lambda rest, made: int(made) in [s.value for s in steps(rest)],
    "A spare 1 .*": lambda rest: 1 in numbers(rest),
    "Use up the rest .*": lambda rest: len(numbers(rest)) > 2,
    "It needs only (.*)": lambda rest, listed: (
        numbers(rest) == list(map(number, re.split(", | and ", listed)))
    ),
    "Join digits to make (.*)": lambda rest, listed: (
        {*re.split(", | and ", listed)} <= {part.digits for part in rest.parts()}
    ),
    "It uses (.*)": lambda rest, listed: any(
        listed.startswith(left_side(part) if part.operator else str(part)) for part in rest.parts()
    ),
    r"The last step uses (\S+)": lambda rest, symbol: rest.operator.symbol == symbol,
    "The last step is (?:then )?(.*)": lambda rest, step: left_side(rest) == step,
    r"Make (\S+) as (.*)": lambda rest, target, step: f"{step} = {target}" in rest.steps(),
    "(?:Start with|Try) (.*)": lambda rest, told: {*told.split(", then ")} <= {*rest.steps()},
    "Here .*": lambda rest: (
        any(s.operator not in SUMS + PRODUCTS for s in steps(rest)) or "." in str(rest)
    ),
}


def assert_true_of(rest, ladder):
    assert len({str(hint) for hint in ladder}) == HINTS
    for hint in ladder:
        for sentence in str(hint).removesuffix(".").split(". "):
            [holds] = [
                claim(rest, *said.groups())
                for pattern, claim in CLAIMS.items()
                if (said := re.fullmatch(pattern, sentence))
            ]
            assert holds, (rest, sentence)


def lawful_steps(cards, puzzle, written=None):
    """Each step that the board allows, with the cards after it."""
    for operator in puzzle.rules.operators:
        if written and operator.symbol not in written:
            continue
        for places in permutations(range(len(cards)), operator.arity):
            if puzzle.rules.ordered and places[-1] - places[0] != len(places) - 1:
                continue
            try:
                step = combine(operator, *(cards[place] for place in places))
            except ArithmeticError:
                continue
            if not puzzle.rules.brackets and printing.brackets(step):
                continue
            if not puzzle.rules.whole or (step.value >= puzzle.rules.least and not step.value % 1):
                after = [step if n == places[0] else card for n, card in enumerate(cards)]
                yield step, [card for n, card in enumerate(after) if n not in places[1:]]


def on_the_board(expression, made):
    """With the steps already made as plain numbers."""
    if any(expression is step for step in made):
        return Expression(expression.value)
    operands = tuple(on_the_board(each, made) for each in expression.operands)
    return Expression(expression.value, expression.operator, operands, expression.digits)


def follow(puzzle, chance, made=(), cards=None):
    """Make the first step that the third hint names, and ask again, until no step is left."""
    made, cards = list(made), cards or list(map(Expression, puzzle.numbers))
    given = hints(puzzle, steps=made)
    plan = list(given.remaining)
    while given.remaining:
        assert (given.undo, sorted(given.remaining)) == (0, sorted(plan)), (puzzle, made)
        assert given.remaining[-1] == plan[-1]
        assert_true_of(on_the_board(given.solution, made), given.ladder)
        told = re.match(r"(?:Start with|Try) (.*? = [^\s,]*\d)", str(given.ladder[2]))[1]
        assert len(plan) == 1 or told.partition(" = ")[0] not in str(given.ladder[1]).split(" is ")
        ways = [
            each for each in lawful_steps(cards, puzzle, told) if printing.step(each[0]) == told
        ]
        step, cards = chance.choice(ways)
        made.append(step)
        plan.remove(told)
        given = hints(puzzle, steps=made)
    assert not plan
    assert check(puzzle, str(given.solution)).correct, (puzzle, made)
    assert given.solution in cards


def follow_in_a_row(puzzle):
    signs, first = [], hints(puzzle)
    for _ in puzzle.numbers:
        given = hints(puzzle, signs=signs)
        assert (given.solution, given.undo) == (first.solution, 0)
        text = re.match(r"It (?:begins|is) (.*?)(?: …|\.)$", str(given.ladder[2]))[1]
        before = re.findall(r"(\D?)\d", text.replace(" ", ""))
        news = [(n, sign) for n, sign in enumerate(before) if sign and (n, sign) not in signs]
        if not news:
            break
        signs += news
    written = "".join(f"{dict(signs).get(n, '')}{digit}" for n, digit in enumerate(puzzle.numbers))
    assert check(puzzle, written).correct
    joined = re.findall(r"\d\d+", written)
    assert re.findall(r"\d\d+", str(first.ladder[1])) == joined
    assert re.findall(r"\d+", str(first.ladder[0])) == sorted(joined, key=int)[-1:]


def test_in_every_hand_of_24(hands, monkeypatch):
    # Each hand is asked about four times, and one search of it will do.
    searched = cache(lambda puzzle: explain(puzzle).solution)
    monkeypatch.setattr("solver.coach.advice.likeliest", lambda puzzle, _: searched(puzzle))
    chance = random.Random(0)
    for puzzle in hands:
        follow(puzzle, chance)


def test_in_every_other_game_and_bonus(sample):
    chance = random.Random(0)
    for puzzle in sample:
        if puzzle.game == "komachi":
            follow_in_a_row(puzzle)
        elif puzzle.rules.join:  # there is no board, so the three hints are all that there is
            given = hints(puzzle)
            assert check(puzzle, str(given.solution)).correct
            assert_true_of(given.solution, given.ladder)
        else:
            follow(puzzle, chance)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("1..9 = 7", {"leading_minus": True}),
        ("1..9 = -100", {"leading_minus": True}),
        ("1..7 = 100", {"operators": "+ - * /"}),
        ("1..4 = 10", {}),
        ("1 2 3 = 123", {}),
    ],
)
def test_in_other_rows_of_digits(text, options):
    follow_in_a_row(Puzzle.parse(text, "komachi", **options))


def can_be_finished(cards, puzzle, unary):
    """By trying every step, with no help from the solver."""
    for card in cards if puzzle.rules.subset or len(cards) == 1 else ():
        if card.value == puzzle.target and check(puzzle, str(card)).correct:
            return True
    return any(
        can_be_finished(after, puzzle, unary - (len(step.operands) == 1))
        for step, after in lawful_steps(cards, puzzle)
        if unary or len(step.operands) > 1
    )


def test_after_any_steps_hints_go_on_or_undo_no_more_than_they_must(sample):
    chance = random.Random(0)
    for puzzle in sample[:12] if not sample[0].rules.join else ():
        boards, made, unary = [list(map(Expression, puzzle.numbers))], [], [puzzle.unary_counts[-1]]
        while len(boards[-1]) > 2:
            allowed = lawful_steps(boards[-1], puzzle)
            step, cards = chance.choice([e for e in allowed if unary[-1] or len(e[0].operands) > 1])
            made.append(step)
            boards.append(cards)
            unary.append(unary[-1] - (len(step.operands) == 1))
        kept = len(made) - hints(puzzle, steps=made).undo
        follow(puzzle, chance, made[:kept], boards[kept])
        if kept < len(made) and len(boards[kept + 1]) + unary[kept + 1] <= 4:
            assert not can_be_finished(boards[kept + 1], puzzle, unary[kept + 1]), (puzzle, made)
