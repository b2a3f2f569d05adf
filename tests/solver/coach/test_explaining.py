import math
import pickle
import re
from collections import Counter, defaultdict
from itertools import islice

import pytest

from benchmarks import coach as benchmark
from solver import Operator, Puzzle, PuzzleError, check, explain, solve
from solver.checking.steps import expression_in
from solver.coach import FOUR_CARD_IDEAS, IDEAS, ideas
from solver.hardness import cost, paths
from solver.sameness import fingerprint


def explained(text, answer, game="24", **options):
    puzzle = Puzzle.parse(text, game, **options)
    return explain(puzzle, check(puzzle, answer).expression)


EXAMPLES = [
    (
        "24",
        "1 9 11 11",
        "(11+1)*(11-9)",
        "factors",
        "24 is 12 × 2, so make 11 + 1 = 12 and 11 − 9 = 2.",
    ),
    (
        "24",
        "2 2 9 10",
        "(9-2)*2+10",
        "adjust",
        "Set the 10 aside to add last, and make 14 from the rest: (9 − 2) × 2.",
    ),
    ("24", "2 3 5 6", "5*6-2*3", "products", "Overshoot to 5 × 6 = 30, then take off 2 × 3 = 6."),
    (
        "24",
        "2 3 12 13",
        "13+12+2-3",
        "sum",
        "No × or ÷ is needed: from 13 + 12 + 2 = 27, take off 3.",
    ),
    ("24", "1 2 7 7", "(7*7-1)/2", "divide", "Make 7 × 7 − 1 = 48, then divide by 2."),
    ("24", "4 6 7 7", "4*6+7-7", "cancel", "4 × 6 already makes 24. The two 7s cancel out."),
    (
        "24",
        "8 9 11 13",
        "13+11*(9-8)",
        "spare",
        "13 + 11 already makes 24. The rest makes 9 − 8 = 1, which changes nothing.",
    ),
    (
        "24",
        "3 3 8 8",
        "8/(3-8/3)",
        "fraction",
        "Make the fraction 3 − 8 ÷ 3 = 1/3. "
        "Dividing by 1/3 is multiplying by 3, so 8 ÷ (1/3) = 24.",
    ),
    (
        "24",
        "2 6 8 9",
        "2/6*8*9",
        "factors",
        "24 is 12 × 2. Keep the 2, and make 12 from the rest: 8 × 9 ÷ 6.",
    ),
    (
        "24",
        "1 1 5 6",
        "(5-1)*6*1",
        "keep",
        "24 is 4 × 6. Keep the 6, and make 4 from the rest: 5 − 1. The spare 1 changes nothing.",
    ),
    (
        "24",
        "-3 8 2 1",
        "-3*8*(1-2)",
        "signs",
        "Without the minus signs, it is 3 × 8 = 24. Then fit the signs: −3 × 8 × (1 − 2) = 24.",
    ),
    (
        "countdown",
        "100 7 4 9 1 1 = 437",
        "(100+7)*4+9",
        "before",
        "100 × 4 = 400, and adding 7 to the 100 first brings 28 more. Then 428 + 9 = 437.",
    ),
    ("countdown", "100 7 4 9 1 1 = 100", "100", "steps", "The answer is just 100."),
    (
        "komachi",
        "1..9",
        "123-45-67+89",
        "join",
        "Join digits to make 123, 45, 67 and 89. From 123 + 89 = 212, the rest takes off 112.",
    ),
    (
        "fours",
        "4444 = 19",
        "4!-4-4/4",
        "blocks",
        "First make 4! = 24. Then 24 − 4 − 4 ÷ 4 = 19. Here 4! is 4 × 3 × 2 × 1.",
    ),
    (
        "fours",
        "4444 = 64",
        "(4+4)^(4-sqrt(4))",
        "backwards",
        "64 is 8^2, so make 4 + 4 = 8 and 4 − √4 = 2. "
        "Here √4 is the square root of 4 and 8^2 is 8 to the power 2.",
    ),
]


@pytest.mark.parametrize(("game", "text", "answer", "idea", "message"), EXAMPLES)
def test_a_players_answer_is_explained_in_its_own_numbers(game, text, answer, idea, message):
    found = explained(text, answer, game)
    assert (found.idea, found.message) == (idea, message)
    assert pickle.loads(pickle.dumps(found)) == found


def test_every_idea_has_an_example_and_a_name_that_fits_a_button():
    assert {idea for *_, idea, _ in EXAMPLES} == set(IDEAS)
    assert all(re.fullmatch("[a-z]{1,12}", name) for name in IDEAS)


@pytest.mark.parametrize(
    ("text", "answer", "options", "meaning"),
    [
        ("2041 = 48", "(2+4+0)!!*1", {}, "6!! is 6 × 4 × 2"),
        ("2041 = 8", "2+0!+4+1", {}, "0! is 1 by definition"),
        ("2041 = 5", "2/.4+0*1", {}, ".4 is 0.4 = 2/5"),
        ("2041 = 36", "4/.1̅+0*2", {"recurring": True}, ".1̅ is .111… = 1/9"),
        ("2081 = 40320", "8!+0*21", {}, "8! is 8 × 7 × 6 × … × 1"),
    ],
)
def test_it_says_what_an_unusual_sign_means(text, answer, options, meaning):
    assert f"Here {meaning}." in explained(text, answer, "year", **options).message


def test_an_operator_of_the_users_own_gets_the_plain_steps():
    mean = Operator("mean", lambda a, b: (a + b) / 2, "mean({}, {})")
    found = explain(Puzzle.parse("2 4 8", operators=["*", mean]))
    assert (found.idea, found.message) == ("steps", "Work out mean(4, 2) = 3 and 3 × 8 = 24.")


@pytest.mark.parametrize(
    ("game", "text", "options", "solution"),
    [
        ("24", "6 6 6 6", {}, "6 + 6 + 6 + 6"),
        ("24", "2 3 4 6 9", {"operators": "+ - * / ^ sqrt !"}, "3 + 2 + 4 + 6 + 9"),
        ("countdown", "100 75 8 2 3 2 = 700", {}, "75 × 8 + 100"),
        ("countdown", "50 2 4 6 7 8 = 657", {}, "((6 + 4) ÷ 2 + 8) × 50 + 7"),  # not 292 × 9 ÷ 4
        ("komachi", "1..9", {}, "123 − 45 − 67 + 89"),
        ("fours", "4444 = 16", {"recurring": True}, "4 − 4 + 4 × 4"),
        ("fours", "4444 = 5", {}, "(4 × 4 + 4) ÷ 4"),  # not 4^(4 − 4) + 4
        ("fours", "4444 = 7", {}, "4 + 4 − 4 ÷ 4"),  # not 44 ÷ 4 − 4
        ("fours", "4444 = 19", {}, "4! − 4 − 4 ÷ 4"),
        ("year", "2041 = 48", {}, "12 × 4 + 0"),  # not 6!!
    ],
)
def test_it_picks_what_a_person_would_find(game, text, options, solution):
    assert str(explain(Puzzle.parse(text, game, **options)).solution) == solution


def test_in_a_small_hand_it_picks_the_solution_whose_paths_weigh_most(hands):
    for puzzle in hands[::20]:
        weights = Counter()
        for path in paths(puzzle):
            weights[fingerprint(path, puzzle)] += math.exp(-cost(path))
        picked = fingerprint(explain(puzzle).solution, puzzle)
        assert weights[picked] == pytest.approx(max(weights.values())), puzzle


def test_it_picks_what_most_people_answered(reference):
    answers = benchmark.read_answers(reference("human-answers.tsv"))
    assert benchmark.share(answers, lambda puzzle: explain(puzzle).solution) >= 0.6


ARITHMETIC = r"[−√(]*\.?\d(?:[\d()+−×÷/^²√! ]|\.(?=\d))*"


def assert_its_sums_are_right(puzzle, found):
    assert check(puzzle, str(found.solution)).correct
    pattern = rf"({ARITHMETIC}) (?:=|already makes|is) (?!\S+ to the power)({ARITHMETIC})"
    for left, right in re.findall(pattern, found.message):
        if "!!" not in left and "…" not in found.message:  # the plain reader takes 6!! for (6!)!
            assert expression_in(left).value == expression_in(right).value, found


def test_the_ideas_tell_the_hands_of_24_apart(hands):
    found = {puzzle: explain(puzzle) for puzzle in hands}
    shares = Counter(each.idea for each in found.values())
    assert set(shares) == set(FOUR_CARD_IDEAS)
    assert max(shares.values()) <= len(hands) / 2
    for puzzle, each in found.items():
        assert_its_sums_are_right(puzzle, each)


def test_any_solution_of_any_game_is_explained_truly(sample):
    for puzzle in sample[:8]:
        for solution in islice(solve(puzzle), 4):
            assert_its_sums_are_right(puzzle, explain(puzzle, solution))


def test_rearranging_a_solution_keeps_its_idea(hands):
    for puzzle in hands[::8]:
        found = defaultdict(set)
        for path in paths(puzzle):
            found[fingerprint(path, puzzle)].add(explain(puzzle, path).idea)
        assert all(len(each) == 1 for each in found.values()), puzzle
        assert set.union(*found.values()) == ideas(puzzle)


@pytest.mark.parametrize(
    "answer", ["4*6+7-7", "(4+7-7)*6", "7*4*6/7", "-7+4*6+7", "7-(7-4*6)", "4/(7/(6*7))"]
)
def test_however_a_player_writes_it(answer):
    assert explained("4 6 7 7", answer).idea == "cancel"


def test_the_ideas_of_a_hand():
    assert ideas(Puzzle.parse("3 5 7 9")) == {"sum", "products", "factors", "fraction"}
    assert ideas(Puzzle.parse("1 1 1 1")) == set()
    assert ideas(Puzzle.parse("1..12 = 1000"), timeout=0) == set()


def test_a_comparison_that_would_take_too_long_still_gives_a_solution(monkeypatch):
    monkeypatch.setattr("solver.coach.easiest.PATIENCE", 0)
    puzzle = Puzzle.parse("2 3 5 7 11 = 100")
    assert check(puzzle, str(explain(puzzle).solution)).correct


def test_a_given_solution_needs_no_time_and_a_search_does():
    puzzle = Puzzle.parse("1..12 = 1000")
    assert explain(puzzle, next(solve(puzzle)), timeout=0).idea in IDEAS
    with pytest.raises(TimeoutError):
        explain(puzzle, timeout=0)


def test_there_is_nothing_to_explain_without_a_solution():
    with pytest.raises(PuzzleError, match="no solution"):
        explain(Puzzle.parse("1 1 1 1"))
    with pytest.raises(PuzzleError, match="That makes 10, not 24"):
        explained("1 2 3 4", "1+2+3+4")
