"""Whatever the solver could print, as an expression or as steps, checks as correct."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from solver import Expression, Puzzle, check
from solver.checking.faults import form_fault
from solver.expression import combine
from solver.joining import joined, value_of
from solver.sameness import fingerprint

# Few values, so that cards and results are often equal.
DECKS = [
    "1 1 2",
    "0 1 2 3 4",
    "1 2 1/2 -1 -1/2 -2",
    "4",
    "1 0 10",
    "1 2 3 4 5 6 7 8 9",
    "2 3 6 2/3",
]
OPERATORS = ["+ - * /", "+ -", "* /", "+ - * / neg", "+ - * / ^ square sqrt ! !! neg"]


def any_expression(chance, cards, rules):
    if rules.join and len(cards) <= 3 and all(each in range(10) for each in cards):
        texts = list(joined("".join(map(str, cards)), rules))
        if texts and chance.random() < 0.4:
            text = chance.choice(texts)
            return Expression(value_of(text), digits=text)
    operator = chance.choice(rules.operators)
    if operator.arity == 1 and chance.random() < 0.4:
        return combine(operator, any_expression(chance, cards, rules))
    if len(cards) == 1:
        return Expression(cards[0])
    operator = chance.choice([each for each in rules.operators if each.arity == 2])
    cut = chance.randrange(1, len(cards)) if rules.brackets else len(cards) - 1
    return combine(
        operator, *(any_expression(chance, each, rules) for each in (cards[:cut], cards[cut:]))
    )


def any_solution(chance):
    """A puzzle of up to twelve numbers, made to fit a random expression."""
    while True:
        deck = chance.choice(DECKS).split()
        hand = chance.choices(deck, k=chance.choice([2, 3, 4, 4, 5, 6, 8, 9, 12]))
        options = {name: chance.random() < 0.5 for name in ("subset", "ordered", "join")}
        options |= {"brackets": chance.random() < 0.8, "operators": chance.choice(OPERATORS)}
        options["recurring"] = options["join"] and chance.random() < 0.3
        puzzle = Puzzle.parse(hand, "fours", target=1, **options)
        cards = [each for each in puzzle.numbers if not options["subset"] or chance.random() < 0.8]
        if not options["ordered"]:
            chance.shuffle(cards)
        try:
            expression = any_expression(chance, cards or puzzle.numbers, puzzle.rules)
        except ArithmeticError:
            continue
        if not form_fault(expression, puzzle) and len(", ".join(expression.steps())) <= 500:
            return replace(puzzle, target=Fraction(expression.value)), expression


@pytest.mark.parametrize("seed", range(5))
def test_a_solution_checks_as_correct_under_any_rules(seed):
    chance = random.Random(seed)
    for _ in range(100):
        puzzle, solution = any_solution(chance)
        for text in (str(solution), *(gap.join(solution.steps()) for gap in (", ", "\n"))):
            assert check(puzzle, text).correct, (str(puzzle), puzzle.options, text)


@pytest.mark.parametrize(
    ("hand", "answer", "steps"),
    [
        ("2 4 8 11", "8*(11-4*2)", "4*2=8, 11-8=3, 8*3=24"),
        ("2 4 8 11", "4*2*(11-8)", "4*2=8, 11-8=3, 8*3=24"),
        ("4 9 10 13", "(13-9)*(10-4)", "13-9=4, 10-4=6, 4*6=24"),
    ],
)
def test_steps_have_the_reading_of_the_answer_that_they_came_from(hand, answer, steps):
    puzzle = Puzzle.parse(hand)
    [first] = check(puzzle, answer).readings
    again = check(puzzle, steps)
    assert again.readings[0] == again.expression
    assert fingerprint(first, puzzle) in [fingerprint(each, puzzle) for each in again.readings]


def test_a_reading_that_skips_a_step_is_not_the_players():
    verdict = check(Puzzle.parse("2 3 4 6 = 24", "countdown"), "2*3=6, 6*4=24")
    assert [*map(str, verdict.readings)] == ["2 × 3 × 4"]
