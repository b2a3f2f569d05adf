"""`reach` says of each target what `solve` would, with the solutions first."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import count, islice, product

import pytest

from solver import Puzzle, check, solve
from solver.expression import combine
from solver.search import backward, deadline, forward, ranges, sieve, tables
from solver.solving import reach
from tests.solver import brute

FOURS = Puzzle.parse("4444 = 1", "fours")


@pytest.mark.parametrize("listed", [1, 100], ids=["asked", "listed"])
@pytest.mark.parametrize(
    ("size", "options"),
    [
        (5, {}),
        (6, {"operators": "+ - *"}),
        (5, {"game": "countdown"}),
        (6, {"game": "komachi", "leading_minus": True}),
        (3, {"game": "year", "unary": "0-2"}),
    ],
    ids=str,
)
def test_a_target_that_is_asked_for_gets_the_first_solution_of_solve(
    monkeypatch, listed, size, options
):
    monkeypatch.setattr(ranges, "_FEWEST_NUMBERS", 7)
    monkeypatch.setattr(ranges, "_LISTED_PER_TARGET", listed)
    monkeypatch.setattr(ranges, "_ROUNDS", ((2, False), *ranges._ROUNDS))
    chance = random.Random(str(options))
    puzzle = Puzzle.parse(" ".join(chance.choices("0123456789", k=size)), target=1, **options)
    targets = chance.sample(range(-20, 300), 25)
    assert sorted(reach(puzzle, targets)) == [
        (each, next(solve(replace(puzzle, target=Fraction(each))), None))
        for each in sorted(targets)
    ]


def test_the_gaps_come_last_and_the_order_is_fixed():
    tables.forget()
    cold, warm = (list(reach(FOURS, range(70, 80))) for _ in range(2))
    assert cold == warm
    assert cold[-2:] == [(73, None), (77, None)]


def test_each_target_comes_once():
    puzzle = Puzzle.parse("1 2")
    assert [target for target, _ in reach(puzzle, [3, 7, 3, 1])] == [3, 1, 7]
    assert list(reach(puzzle, range(0))) == []


def cut_short(monkeypatch, puzzle, targets, looks):
    tables.forget()
    monkeypatch.setattr(deadline, "monotonic", count().__next__)
    settled = []
    with pytest.raises(TimeoutError):
        settled.extend(reach(puzzle, targets, timeout=looks))
    return dict(settled)


def test_a_hard_gap_holds_up_no_solution_and_is_never_guessed(monkeypatch):
    settled = cut_short(monkeypatch, Puzzle.parse("2027 = 1", "fours"), range(76, 83), 20_000)
    assert all(settled.values())
    assert set(settled) == {77, 78, 80, 81, 82}


def test_gaps_that_are_proved_are_given_before_the_timeout(monkeypatch):
    puzzle = Puzzle.parse("3 7 11 13 17 19 23 29 = 1", whole=True)
    settled = cut_short(monkeypatch, puzzle, [-1, 99999989, 122], 5000)
    assert {target: bool(each) for target, each in settled.items()} == {122: True, -1: False}


@pytest.mark.parametrize("start", [1000, 20261220])
def test_a_big_hand(start):
    puzzle = Puzzle.parse("1..12")
    for target, solution in islice(reach(puzzle, range(start, start + 10)), 3):
        assert check(replace(puzzle, target=Fraction(target)), str(solution)).correct


def settled_rightly(puzzle, targets):
    """The solutions, of which the checker accepts some, and all work out to their targets."""
    outcomes = list(reach(puzzle, targets))
    assert sorted(target for target, _ in outcomes) == sorted(targets)
    made = {target: solution for target, solution in outcomes if solution}
    for target, solution in made.items():
        assert solution.value == target
        for step in solution.parts():
            assert not step.operator or combine(step.operator, *step.operands) == step, solution
    for target in list(made)[:: len(made) // 6 + 1]:
        verdict = check(replace(puzzle, target=Fraction(target)), str(made[target]))
        assert verdict.correct, (puzzle, made[target])
    return made


def bulk(solution):
    """How many numbers it uses, and then how many unary operators."""
    numbers = sum(len(part.digits) or 1 for part in solution.parts() if not part.operator)
    return numbers, sum(len(part.operands) == 1 for part in solution.parts())


CARDS = ["0", "1", "2", "2", "3", "4", "5", "7", "9", "31", "-1", "-3", "1/2", "46341"]
OPERATORS = ["+ - * /", "+ - *", "- /", "+ * ^", "+ - * / ^", "+ - * square"]
SWITCHES = ("subset", "whole", "ordered", "join", "brackets")


@pytest.mark.parametrize("switches", list(product([False, True], repeat=len(SWITCHES))), ids=str)
def test_forward_tables_agree_with_the_brute_force(monkeypatch, switches):
    """Also when they are narrow, or so short of room that they leave most values out."""
    monkeypatch.setattr(ranges, "_FEWEST_TARGETS", 1)
    chance = random.Random(str(switches))
    for operators in chance.sample(OPERATORS, 3):
        options = dict(zip(SWITCHES, switches, strict=True), operators=operators)
        options["unary"] = "0-1" if "square" in operators else None
        options["leading_minus"] = options["ordered"] and chance.random() < 0.5
        hand = chance.choices(CARDS, k=4 if options["ordered"] or len(operators) < 4 else 3)
        puzzle = Puzzle.parse(hand, chance.choice(["24", "countdown"]), target=1, **options)
        wholes = {int(each) for each in brute.values(puzzle) if each.denominator == 1}
        targets = {*range(-20, 40), *chance.sample(sorted(wholes), min(len(wholes), 10))}
        made = []
        for passes, room in ([], 1), ([(0, 1000)], 9999), ([(1, 99), (0, 4)], 99), ([(0, 99)], 12):
            monkeypatch.setattr(ranges, "_passes", lambda _, passes=passes: passes)
            monkeypatch.setattr(forward, "_ROOM", room)
            made.append(settled_rightly(puzzle, sorted(targets)))
            assert set(made[-1]) == wholes & targets, (puzzle, options, passes)
            if not options["leading_minus"]:  # which is no unary operator, but looks like one
                assert all(bulk(made[-1][each]) == bulk(made[0][each]) for each in made[0])


@pytest.mark.parametrize(
    ("text", "operators"),
    [
        ("65536 65536 65536 65536", "+ - *"),  # in 64 bits, their product is 0
        ("2147483647 1 2147483647 2", "+ - *"),
        ("2147483648 2147483649 3", "+ - *"),
        ("2 64 3 1", "+ ^"),
        ("0 0 -1 63", "+ ^"),
        ("2 -1 4", "* ^"),
    ],
)
def test_values_that_no_table_can_hold_are_left_to_the_exact_search(monkeypatch, text, operators):
    monkeypatch.setattr(ranges, "_FEWEST_NUMBERS", 1)
    puzzle = Puzzle.parse(text, operators=operators, target=1)
    targets = [*range(-20, 70), 2**31 - 1, 2**31, -(2**31), 2**32, 2**64]
    assert set(settled_rightly(puzzle, targets)) == brute.values(puzzle) & set(targets)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("2 2 2 3 3 3 7", {}),
        ("0 -2 1/2 3 3 3 3", {"operators": "- * /"}),
        ("1 1 2 2 5 5 5", {"whole": True}),
        ("2 0 2 7 1 1 3", {"ordered": True, "leading_minus": True, "operators": "+ - *"}),
        ("0 -2 1/2 3 3 7", {}),
        ("3 3 8 8 8 13", {"subset": True}),
        ("1/2 2 2 5 5 9", {"operators": "+ - *"}),
        ("2 2 2 2 3 3 3 3", {}),
    ],
)
def test_tables_and_a_shared_sieve_reach_just_what_the_search_does(monkeypatch, text, options):
    puzzle, targets = Puzzle.parse(text, **options), range(-22, 700, 11)
    monkeypatch.setattr(ranges, "_SHARING_A_SIEVE", dict.fromkeys([6, 7, 8], 25))
    together = settled_rightly(puzzle, targets)
    monkeypatch.setattr(ranges, "_passes", lambda _: [])
    sieved = settled_rightly(puzzle, targets)
    monkeypatch.setattr(sieve, "_MOST_MET", -1)  # so that it gives up
    searched = settled_rightly(puzzle, targets)
    assert sieved == searched
    assert together.keys() == searched.keys()
    assert all(bulk(together[each])[0] == bulk(searched[each])[0] for each in searched)


def test_complete_tables_prove_the_gaps_with_no_other_search(monkeypatch):
    monkeypatch.delattr(backward.Search, "ways")
    monkeypatch.delattr(tables.Tables, "values")
    puzzle = Puzzle.parse("25 50 75 100 3 6 = 1", "countdown")
    assert len(settled_rightly(puzzle, range(100, 1000))) == 832


def test_the_first_solution_of_a_range_costs_a_fraction_of_the_tables(monkeypatch):
    monkeypatch.setattr(deadline, "monotonic", (looks := count()).__next__)
    assert next(reach(Puzzle.parse("1..8"), range(1, 5001), timeout=100))[1]
    assert next(looks) < 100
