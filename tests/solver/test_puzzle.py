import pickle

import pytest

from solver import Puzzle, PuzzleError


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
        "operators + √; unary operators: 1; every number once; in the given order; "
        "digits may be joined; no brackets; a leading minus is allowed"
    )


def test_a_puzzle_and_a_refusal_survive_the_trip_to_a_worker():
    puzzle = Puzzle.parse("4444 = 7", "fours")
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    with pytest.raises(PuzzleError) as raised:
        Puzzle.parse("3388")
    assert pickle.loads(pickle.dumps(raised.value)).phrase == raised.value.phrase
