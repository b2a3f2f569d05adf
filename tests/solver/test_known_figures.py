"""Figures that others have published, or that were counted without this solver."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement

import pytest

from solver import Puzzle, check, closest, solve
from solver.sameness import fingerprint
from solver.search.deadline import Deadline
from solver.search.programs import programs, shapes
from solver.solving import reach

TILES = "25 50 75 100 3 6"
SQUARED_ONCE = {"operators": "+ - * / square", "unary": "1"}


def hands(cards):
    return [" ".join(map(str, hand)) for hand in combinations_with_replacement(cards, 4)]


def solvable(text, **options):
    return next(solve(Puzzle.parse(text, **options)), None) is not None


@pytest.fixture(scope="module")
def solved():
    every = {hand: list(solve(Puzzle.parse(hand))) for hand in hands(range(1, 14))}
    return {hand: found for hand, found in every.items() if found}


def test_1362_hands_have_3017_solutions(solved):
    assert len(solved) == 1362
    assert sum(map(len, solved.values())) == 3017


def test_each_hand_has_the_solutions_of_the_reference_list(solved, reference):
    rows = [line.split("\t") for line in reference("24-distinct.tsv")]
    assert {hand: int(count) for hand, count, *_ in rows} == {
        hand: len(found) for hand, found in solved.items()
    }
    for hand, _, *listed in rows:
        puzzle = Puzzle.parse(hand)
        theirs = [check(puzzle, text).expression for text in " ".join(listed).split()]
        assert {fingerprint(each, puzzle) for each in theirs} == {
            fingerprint(each, puzzle) for each in solved[hand]
        }, hand


def test_every_printed_solution_reads_back_as_itself(solved):
    for hand, found in solved.items():
        puzzle = Puzzle.parse(hand)
        for solution in found:
            assert check(puzzle, str(solution)).message == f"Correct: {solution} = 24"


def test_16_hands_need_fractions_and_no_other_starts_with_one(solved):
    need = {hand for hand in solved if not solvable(hand, whole=True)}
    assert len(need) == 16
    assert need == {
        hand
        for hand, found in solved.items()
        if any(part.value.denominator > 1 for part in found[0].parts())
    }


def test_552_hands_of_digits_make_ten():
    assert sum(solvable(hand, target=10) for hand in hands(range(10))) == 552


@pytest.mark.parametrize(
    ("text", "options", "hits", "total"),
    [("3 3 8 8", {}, 1, 1920), ("1 2 3 4", {}, 242, 7680), ("3 3 8 8", SQUARED_ONCE, 32, 13440)],
)
def test_counts_of_stack_programs(text, options, hits, total):
    puzzle = Puzzle.parse(text, **options)
    assert sum(1 for _ in programs(puzzle, Deadline(None))) == total
    forms = [str(each) for each in solve(puzzle, every_form=True)]
    assert len(forms) == len(set(forms)) == hits


def test_squaring_once():
    assert len(list(shapes(4, 1, [1, 2]))) == 35
    puzzle = Puzzle.parse("3 3 8 8", **SQUARED_ONCE)
    forms = list(solve(puzzle, every_form=True))
    assert {"3 × (8 × (3² − 8))", "8 × (3 ÷ (3² − 8))"} <= set(map(str, forms))
    distinct = [fingerprint(each, puzzle) for each in solve(puzzle)]
    assert sorted(distinct) == sorted({fingerprint(each, puzzle) for each in forms})


@pytest.mark.parametrize(
    ("text", "operators", "leading_minus", "count"),
    [
        ("1..9", "+ -", False, 11),
        ("1..9", "+ -", True, 12),
        ("9..1", "+ -", False, 15),
        ("9..1", "+ -", True, 18),
        ("1..9", "+ - * /", False, 101),
        ("1..9", "+ - * /", True, 162),
    ],
)
def test_komachi(text, operators, leading_minus, count):
    puzzle = Puzzle.parse(text, "komachi", operators=operators, leading_minus=leading_minus)
    found = list(solve(puzzle))
    assert len(found) == len(set(map(str, found))) == count
    for solution in found:
        assert check(puzzle, str(solution)).correct
        assert check(puzzle, "\n".join(solution.steps())).correct


def test_counting_down_to_a_year():
    puzzle = Puzzle.parse("10..1 = 2027", "komachi", operators="+-*/", brackets=True, join=False)
    assert check(puzzle, str(next(solve(puzzle)))).correct


def test_countdown_makes_952_in_two_ways():
    puzzle = Puzzle.parse(TILES, "countdown", target=952)
    assert [check(puzzle, ", ".join(each.steps())).correct for each in solve(puzzle)] == [True] * 2


def test_countdown_misses_340_by_one():
    puzzle = Puzzle.parse(TILES, "countdown", target=340)
    assert list(solve(puzzle)) == []
    assert closest(puzzle).value == 339
    assert solvable(TILES, game="countdown", target=341)


def test_countdown_uses_the_fewest_tiles_first():
    steps = [len(each.steps()) for each in solve(Puzzle.parse(TILES, "countdown", target=300))]
    assert steps == sorted(steps)
    assert (steps[0], steps[-1]) == (1, 5)


def gaps(text, game, targets, every=1, **options):
    """The targets that are out of reach. The checker must accept `every` nth other solution."""
    puzzle = Puzzle.parse(text, game, target=1, **options)
    reached = dict(reach(puzzle, targets))
    assert sorted(reached) == list(targets)
    for target, solution in list(reached.items())[::every]:
        if solution:
            assert check(replace(puzzle, target=Fraction(target)), str(solution)).correct, solution
    return [target for target in targets if reached[target] is None]


def test_countdown_cannot_reach_68_targets():
    missing = gaps(TILES, "countdown", range(100, 1000))
    assert (len(missing), missing[0]) == (68, 340)


def test_taneja_misses_only_10958():
    rules = {"operators": "+ - * / ^", "brackets": True, "leading_minus": True}
    assert gaps("1..9", "komachi", range(1112, 11112), every=50, **rules) == [10958]


def test_seven_numbers_make_8983_targets_of_four_digits():
    assert len(gaps("3 7 11 25 50 75 100", "24", range(1000, 10000), every=50)) == 9000 - 8983


def test_four_fours_have_five_gaps_up_to_100():
    assert gaps("4444", "fours", range(101)) == [73, 77, 87, 93, 99]


def test_with_recurring_decimals_the_first_gap_is_113():
    assert gaps("4444", "fours", range(114), recurring=True) == [113]


def test_2027_needs_the_double_factorial_for_six_targets():
    assert gaps("2027", "fours", range(1, 101)) == [76, 79, 87, 88, 89, 91]
    assert gaps("2027", "year", range(1, 101)) == []


def test_other_digits_with_the_fewest_unary_operators_first():
    found = solve(Puzzle.parse("3333 = 10", "fours", unary="0-2"))
    unary = [sum(len(part.operands) == 1 for part in each.parts()) for each in found]
    assert unary == sorted(unary)
    assert {*unary} == {0, 1, 2}
