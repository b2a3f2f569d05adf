import json
import pickle
from fractions import Fraction
from pathlib import Path

import pytest

from solver import Puzzle, PuzzleError
from solver.puzzle import parse_with_range

TYPED = (Path(__file__).parent / "typed-puzzles.jsonl").read_text(encoding="utf-8").splitlines()


def refusal(text, game="24", **options):
    with pytest.raises(PuzzleError) as raised:
        Puzzle.parse(text, game, **options)
    return str(raised.value)


@pytest.mark.parametrize(
    "text",
    [
        "3 3 8 8",
        "3,3,8,8",
        "3，3、8 8",
        "[3, 3, 8, 8]",
        "３　３　８　８＝２４",
        "3・3・8・8",
        "3️⃣ 3️⃣ 8️⃣ 8️⃣",
        "3♠ 3♥ 8♦ 8♣",
        "3, 3, 8 and 8?",
        "**3 3 8 8** = 24",
        "### 3 3 8 8 = 24",
        "\ufeff3\t3\r\n8\u00a08",
        "make 24 from 3 3 8 8",
        "Make **24** from **3 3 8 8**",
        "3 3 8 8 算24点",
        "3、3、8、8で24を作る。",
        "3、3、8、8から24を作る",
        "用3、3、8、8算24",
        "用3 3 8 8得到24",
        "How to make 24 with the numbers 3, 3, 8 and 8?",
        "Use 3 3 8 8 to get 24",
        "Zahlen: 3 3 8 8",
        "24 from 3 3 8 8",
        "3|3|8|8",
        "3;3;8;8",
        "(3) (3) (8) (8)",
        "3 3 | 8 8",
        "3 3 8 8 (24) = 24",
        "`3 3 8 8`",
        "||3 3 8 8||",
        '{"nums": [3, 3, 8, 8], "target": 24}',
        "3 ? 3 ? 8 ? 8 = 24",
        "3 3 8 8 =",
        [3, 3, 8, 8],
        ("3", 3.0, Fraction(8), 8),
    ],
)
def test_ways_of_typing_one_hand(text):
    assert str(Puzzle.parse(text)) == "3 3 8 8 = 24"


@pytest.mark.parametrize(
    ("game", "text", "meant"),
    [
        ("24", "A 5 5 k", "1 5 5 13 = 24"),
        ("24", "1/2 0.25 ¾ 4", "1/2 1/4 3/4 4 = 24"),
        ("24", "-3 8 1 0 = −1/3", "−3 8 1 0 = −1/3"),
        ("24", "1..5 -> 100", "1 2 3 4 5 = 100"),
        ("24", "1 to 4", "1 2 3 4 = 24"),
        ("countdown", "25,50,75,100 = 1,000", "25 50 75 100 = 1000"),
        ("komachi", "9..1", "9 8 7 6 5 4 3 2 1 = 100"),
        ("Komachi", "123456789", "1 2 3 4 5 6 7 8 9 = 100"),
        ("fours", "4444=7", "4 4 4 4 = 7"),
        ("fours", "15: 4444", "4 4 4 4 = 15"),
        ("fours", "4444: 15", "4 4 4 4 = 15"),
        ("fours", "71", "4 4 4 4 = 71"),
        ("fours", "make 1000", "4 4 4 4 = 1000"),
        ("komachi", "100", "1 2 3 4 5 6 7 8 9 = 100"),
        ("komachi", "= -5", "1 2 3 4 5 6 7 8 9 = −5"),
        ("komachi", "123 = 6", "1 2 3 = 6"),
        ("komachi", "123", "1 2 3 = 100"),
        ("fours", "123", "4 4 4 4 = 123"),
        ("komachi", "12345", "1 2 3 4 5 = 100"),
        ("komachi", "99: 9..1", "9 8 7 6 5 4 3 2 1 = 99"),
        ("komachi", [123], "123 = 100"),
        ("24", "3 4 7 8: 10", "3 4 7 8 = 10"),
        ("24", "3 4 7 8; 10", "3 4 7 8 = 10"),
        ("24", "[3, 4, 7, 8], 10", "3 4 7 8 = 10"),
        ("24", "10 | 3 4 7 8", "3 4 7 8 = 10"),
        ("24", "3♠ 4♥ 7♦ 8♣ | 10", "3 4 7 8 = 10"),
        ("24", "Ziel: 10, Zahlen: 3 4 7 8", "3 4 7 8 = 10"),
        ("24", "1 2 3 (-4)", "1 2 3 −4 = 24"),
        ("24", "(1/2) 3 4 4", "1/2 3 4 4 = 24"),
        ("24", "3 8 = - 1 / 2", "3 8 = −1/2"),
        ("24", range(1, 5), "1 2 3 4 = 24"),
        ("countdown", "100 | 7 4 3 = 431", "100 7 4 3 = 431"),
        ("countdown", "1,000 = 25 50 75 100", "25 50 75 100 = 1000"),
        ("countdown", "目标：431 数字：100 7 4 3", "100 7 4 3 = 431"),
    ],
)
def test_cards_fractions_ranges_and_targets(game, text, meant):
    assert str(Puzzle.parse(text, game)) == meant


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "Give the numbers to use, such as 3 3 8 8."),
        ("3388", "The numbers need spaces between them: did you mean 3 3 8 8?"),
        ("3-3-8-8", "The numbers need spaces between them: did you mean 3 3 8 8?"),
        ("3478 (10)", "The numbers need spaces between them: did you mean 3 4 7 8 = 10?"),
        ("1-9 (100)", "1-9 could mean two things. Write 1..9 = 100 for a range, or 1 9 = 100."),
        ("1158 | 10", "The numbers need spaces between them: did you mean 1 1 5 8 = 10?"),
        ("10 | 1058", "The numbers need spaces between them: did you mean 1 0 5 8 = 10?"),
        ("a55k (10)", "The numbers need spaces between them: did you mean A 5 5 K = 10?"),
        ("1-9 = 100", "1-9 could mean two things. Write 1..9 = 100 for a range, or 1 9 = 100."),
        (
            "4444 = 71",
            "The numbers need spaces between them: did you mean 4 4 4 4 = 71? "
            "Or choose the game fours.",
        ),
        (
            "2027",
            "The numbers need spaces between them: did you mean 2 0 2 7? Or choose the game year.",
        ),
        ("a510k", "The numbers need spaces between them: did you mean A 5 10 K?"),
        ("1-9", "1-9 could mean two things. Write 1..9 for a range, or 1 9."),
        (
            "1,500 2 3",
            "Commas separate numbers here. Write 1000, not 1,000, or put a space after a comma.",
        ),
        (
            "1 2 3 4 to 10",
            "I can't read “to” as a number. Write a puzzle like 3 3 8 8, or 1..5 = 100.",
        ),
        ("1/0 2", "1/0 divides by zero."),
        ("1 2 = 3 = 4", "Give one target, not 3 and 4."),
        ("1 2 = 1..9", "Give one target here. Put it after the numbers: = 100."),
        ("= 10", "Give the numbers to use, such as 3 3 8 8."),
        ([], "Give the numbers to use, such as 3 3 8 8."),
        ([1, None], "I can't read “none” as a number. Write a puzzle like 3 3 8 8, or 1..5 = 100."),
        ([1] * 13, "A puzzle can have at most 12 numbers, and this has 13."),
    ],
)
def test_unclear_text_is_refused_with_advice(text, said):
    assert refusal(text) == said


@pytest.mark.parametrize(
    ("most", "more", "said"),
    [
        ("1..12", "1..13", "A puzzle can have at most 12 numbers, and this has 13."),
        ("1 " * 12, "1 " * 13, "A puzzle can have at most 12 numbers, and this has 13."),
        ("1..2", "1..999999999", "A puzzle can have at most 12 numbers, and this has 999999999."),
        ("1 " + "9" * 12, "1 " + "9" * 13, "A number can have at most 12 digits."),
        ("1 2 = 1/" + "9" * 12, "1 2 = 1/" + "9" * 13, "A number can have at most 12 digits."),
        ("1 2".ljust(200), "1 2".ljust(201), "A puzzle can be at most 200 characters long."),
    ],
)
def test_each_limit_is_refused_by_name(most, more, said):
    assert Puzzle.parse(most).numbers
    assert refusal(more) == said


@pytest.mark.parametrize("typed", ["1から9", "1から9まで", "1到9", "从1到9", "１至９"])
def test_a_range_in_japanese_or_chinese(typed):
    assert str(Puzzle.parse(f"{typed} = 100")) == "1 2 3 4 5 6 7 8 9 = 100"
    assert parse_with_range(f"4444 = {typed}", "fours")[1] == range(1, 10)


def test_a_mixed_number_is_one_number():
    assert str(Puzzle.parse("2½ -¼ 3 equals -1⅓")) == "5/2 −1/4 3 = −4/3"


def test_bytes_are_not_taken_for_a_list_of_numbers():
    assert refusal(b"3 8").startswith("I can't read")


def test_the_limit_on_unary_operators():
    assert Puzzle.parse("4444 = 1", "fours", unary="0-6").unary_counts == range(7)
    assert refusal("4444 = 1", "fours", unary=7) == "A solution can use at most 6 unary operators."


LEADING_MINUS = (
    "The option leading_minus is for numbers that keep their order, as in Komachi, "
    "and not beside the operator neg. Here, use neg alone."
)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (
            {"game": "go"},
            "There is no game “go”. The games are 24, countdown, komachi, fours and year.",
        ),
        ({"game": "countdown"}, "This game needs a target. Put it after the numbers: = 100."),
        ({"colour": "red"}, "There is no option “colour”."),
        ({"whole": "no"}, "The option whole is either true or false."),
        ({"operators": ""}, "Give at least one operator, such as + - * /."),
        (
            {"operators": "%"},
            "There is no operator “%”. Choose from + - * / ^ square sqrt ! !! neg.",
        ),
        ({"unary": "2-1"}, "Write unary as a count such as 1, or a range such as 0-2."),
        (
            {"unary": "1"},
            "The option unary counts operators such as square, sqrt, !, !! and neg. "
            "Add one to the operators.",
        ),
        ({"operators": "+" * 101}, "The option operators can be at most 100 characters long."),
        ({"target": "1" * 101}, "The option target can be at most 100 characters long."),
        (
            {"recurring": True},
            "The option recurring needs joined digits with a decimal point, as in fours and year.",
        ),
        ({"leading_minus": True}, LEADING_MINUS),
        ({"game": "komachi", "operators": "+ neg", "leading_minus": True}, LEADING_MINUS),
    ],
)
def test_an_option_that_makes_no_sense_gets_a_message(options, said):
    assert refusal("1 2 3 4", **options) == said


@pytest.mark.parametrize(
    "typed", ["+ - * /", "+-*/", "*/+-", "* + - / *", "＋，−，×，÷", "+ - x :", "加减乘除"]
)
def test_ways_of_typing_the_operators(typed):
    assert Puzzle.parse("1..9", "komachi", operators=typed).options == {"operators": "+ - * /"}


def test_a_puzzle_states_its_rules():
    puzzle = Puzzle.parse("1..9", "komachi", operators="+ √", unary="1", leading_minus=True)
    assert "; ".join(map(str, puzzle.describe())) == (
        "operators + √; use √ once; every number once; in the given order; "
        "digits may be joined; no brackets; a leading minus is allowed"
    )


@pytest.mark.parametrize(
    ("operators", "unary", "said"),
    [
        ("+ square", "1", "square once"),
        ("+ square", "0-2", "square at most twice"),
        ("+ !", "1-3", "use ! 1–3 times"),
        ("+ sqrt ! neg", "0-4", "use √, ! and (−) at most 4 times in all"),
    ],
)
def test_the_count_of_unary_operators_is_said_without_the_word(operators, unary, said):
    assert str(Puzzle.parse("1 2", operators=operators, unary=unary).describe()[1]) == said


def test_a_puzzle_and_a_refusal_survive_the_trip_to_a_worker():
    puzzle = Puzzle.parse("4444 = 7", "fours")
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    with pytest.raises(PuzzleError) as raised:
        Puzzle.parse("3388")
    assert pickle.loads(pickle.dumps(raised.value)).phrase == raised.value.phrase


@pytest.mark.parametrize("case", [*map(json.loads, TYPED)], ids=lambda case: case["text"])
def test_ways_of_typing_a_puzzle(case):
    """The meanings in the file are model-labelled."""
    assert str(Puzzle.parse(case["text"], case["game"])) == case["means"]


@pytest.mark.parametrize(
    ("game", "text", "option", "hand", "targets"),
    [
        ("year", "2027", None, "2 0 2 7", range(1, 101)),
        ("year", "2027 = 5", None, "2 0 2 7", None),
        ("fours", "2027 = 1..100", None, "2 0 2 7", range(1, 101)),
        ("fours", "0..10", None, "4 4 4 4", range(11)),
        ("komachi", "1..1000", None, "1 2 3 4 5 6 7 8 9", range(1, 1001)),
        ("24", "1..4 = 1 to 10,000", None, "1 2 3 4", range(1, 10_001)),
        ("24", "1 2 -> 3 .. -3", None, "1 2", range(-3, 4)),
        ("24", "1 2", "1-9", "1 2", range(1, 10)),
        ("24", [1, 2], range(5), "1 2", range(5)),
    ],
)
def test_a_range_as_the_target(game, text, option, hand, targets):
    puzzle, found = parse_with_range(text, game, target=option)
    assert (str(puzzle).partition(" = ")[0], found) == (hand, targets)


def test_the_limit_on_a_range():
    assert refusal("1 2 = 0..10000") == "A range can hold at most 10000 targets."


def test_a_minus_in_front_is_shown_as_a_sign_that_can_be_typed_back():
    puzzle = Puzzle.parse("2027 = 1", "year")
    assert puzzle.symbols == "+ − × ÷ ^ √ ! !! (−)"
    assert Puzzle.parse("2027 = 1", "year", operators=puzzle.symbols) == puzzle
