"""The table search, the stack programs, the checker and a brute force must all agree."""

import random
from fractions import Fraction
from itertools import islice, product

import pytest

from solver import Puzzle, PuzzleError, check, closest, solve
from solver.games import GAMES
from solver.sameness import fingerprint
from solver.solving import reach
from tests.solver import brute

CARDS = ["0", "1", "1", "2", "2", "3", "4", "4", "5", "8", "12", "-1", "-3", "1/2", "-2/3"]
OPERATORS = [
    "+ - * /",
    "+ - *",
    "+ -",
    "- /",
    "+ *",
    "- * neg",
    "+ - * / ^",
    "+ - * / square",
    "+ / sqrt ! !!",
    "* ^ square",
    "+ - * / ^ sqrt ! neg",
]
SWITCHES = ("subset", "whole", "ordered", "join", "brackets")


def agree(puzzle, made):
    """Everything that must hold for one puzzle, given all the values that its hand makes."""
    solutions = list(solve(puzzle))
    assert bool(solutions) == (puzzle.target in made), puzzle
    prints = [fingerprint(each, puzzle) for each in solutions]
    assert len(set(prints)) == len(prints) == len(set(map(str, solutions))), puzzle
    forms = list(solve(puzzle, every_form=True))
    assert set(prints) == {fingerprint(each, puzzle) for each in forms}, puzzle
    for solution in solutions[:15] + forms[-5:]:
        for text in (str(solution), "; ".join(solution.steps())):
            verdict = check(puzzle, text)
            assert verdict.correct, (puzzle, text, verdict.message)
    reached = dict(reach(puzzle, range(-2, 7)))
    assert {each for each in reached if reached[each]} == made & {*range(-2, 7)}, puzzle
    if made:
        nearest = min(made, key=lambda value: (abs(value - puzzle.target), value))
        assert closest(puzzle).value == nearest, puzzle
    else:
        with pytest.raises(PuzzleError, match="make nothing at all"):
            closest(puzzle)


def with_a_target(chance, hand, game, **options):
    made = brute.values(Puzzle.parse(hand + " = " + hand.split()[0], game, **options))
    modest = sorted(each for each in made if max(map(abs, each.as_integer_ratio())) < 10**9)
    target = chance.choice([0, 1, chance.randint(-9, 40), *chance.choices(modest or [2], k=4)])
    return Puzzle.parse(hand, game, target=target, **options), made


@pytest.mark.parametrize("switches", list(product([False, True], repeat=len(SWITCHES))), ids=str)
def test_every_combination_of_rules(switches):
    chance = random.Random(str(switches))
    for operators in OPERATORS:
        options = dict(zip(SWITCHES, switches, strict=True), operators=operators)
        if any(name in operators for name in ("neg", "sq")):
            options["unary"] = chance.choice(["0-1", "1"] + ["2"] * (len(operators) < 15))
        if options["ordered"] and "neg" not in operators:
            options["leading_minus"] = chance.random() < 0.5
        # Four digits that join in any order have too many stack programs.
        many = "unary" in options or (options["join"] and not options["ordered"])
        size = chance.choice([2, 3, 3] if many else [3, 3, 3, 4])
        hand = " ".join(chance.choices(CARDS, k=size))
        agree(*with_a_target(chance, hand, chance.choice(list(GAMES)), **options))


@pytest.mark.parametrize("seed", range(25))
def test_four_awkward_cards(seed):
    chance = random.Random(str(seed))
    cards = CARDS if seed % 2 else CARDS[:9]
    agree(*with_a_target(chance, " ".join(chance.choices(cards, k=4)), "24"))


@pytest.mark.parametrize("seed", range(12))
def test_recurring_decimals(seed):
    chance = random.Random(seed)
    hand = " ".join(chance.choices("013499", k=chance.choice([2, 3])))
    options = {"operators": "+ - / sqrt", "unary": "0-1", "ordered": seed % 3 == 0}
    agree(*with_a_target(chance, hand, "fours", recurring=True, **options))


@pytest.mark.parametrize("seed", range(6))
def test_the_checker_accepts_only_what_the_search_can_find(seed):
    """Solutions under looser rules are correct under tighter ones only if the search has them."""
    chance = random.Random(seed)
    hand = " ".join(chance.choices("123446", k=3))
    loose = Puzzle.parse(
        hand, "fours", target=chance.randint(1, 12), unary="0-1", subset=True, operators="+-*/!neg"
    )
    answers = [str(each) for each in islice(solve(loose, every_form=True), 150)]
    assert answers
    for _ in range(6):
        options = {name: chance.random() < 0.5 for name in SWITCHES}
        tight = Puzzle.parse(str(loose), chance.choice(["countdown", "komachi"]), **options)
        found = {str(each) for each in solve(tight, every_form=True)}
        assert {text for text in answers if check(tight, text).correct} == found & set(answers)


def test_fractions_are_exact():
    puzzle = Puzzle.parse("1/3 1/3 1/3 = 1", operators="+")
    assert [each.value for each in solve(puzzle)] == [Fraction(1)]


@pytest.mark.parametrize("text", ["1 5 = 6", "1 1 = 1", "-2 1/2 = 1", "2 3 = 1"])
def test_a_root_of_a_square_or_factorial_reads_back(text):
    puzzle = Puzzle.parse(text, operators="+ - * square sqrt !", unary="2")
    forms = list(solve(puzzle, every_form=True))
    assert forms
    assert [check(puzzle, str(form)).expression.rpn() for form in forms] == [
        form.rpn() for form in forms
    ]
