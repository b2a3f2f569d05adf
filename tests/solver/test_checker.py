import json
from pathlib import Path

import pytest

from solver import Puzzle, check
from solver.checking.verdicts import evaluate, recognise

TYPED = (Path(__file__).parent / "typed-answers.jsonl").read_text(encoding="utf-8").splitlines()
TILES = "25 50 75 100 3 6"


def message(text, answer, game="24", **options):
    return check(Puzzle.parse(text, game, **options), answer).message


@pytest.mark.parametrize("case", [*map(json.loads, TYPED)], ids=lambda case: case["answer"][:40])
def test_ways_of_typing_an_answer(case):
    """The reasons in the file are model-labelled."""
    verdict = check(Puzzle.parse(case["puzzle"], case["game"]), case["answer"])
    assert (verdict.reason, verdict.correct) == (case["reason"], case["reason"] == "correct")


def test_answers_that_people_entered(reference):
    rows = [line.split("\t") for line in reference("human-answers.tsv")[1:]]
    assert len(rows) == 629
    for hand, answer, label in rows:
        assert check(Puzzle.parse(hand), answer).correct == (label == "1"), (hand, answer)


@pytest.mark.parametrize(
    ("text", "answer", "said"),
    [
        ("1 2 7 7", "7*7/2*1", "That makes 49/2, not 24."),
        ("1 2 5 5", "5*5-1-2 = 24", "That makes 22, not 24."),
        ("3 4 4 6", "4*6*4/4", "You used 4 three times and left out 3."),
        ("3 4 4 6", "4*6", "You left out 3 and 4."),
        ("3 4 4 6", "4*4+4+4", "You used 4 a total of 4 times and left out 3 and 6."),
        ("1 2 3 4", "1*1*2*3*4", "You used 1 twice, but the numbers are 1 2 3 4."),
        ("1 2 3 4", "12*(4-3+1)", "There is no 12 in 1 2 3 4."),
        ("4 9 10 13", "13-9=3, 10-4=8, 3*8=24", "13 − 9 is 4, not 3."),
        ("3 3 8 8", "8/3=2.67, 3-2.67=.33, 8/.33=24", "8 ÷ 3 is 8/3, not 2.67."),
        ("2 4 6 8", "8/4/2=4, 4*6=24", "8 ÷ 4 ÷ 2 is 1, not 4."),
        ("3 3 8 8", "8*8/(3-3)", "8 × 8 ÷ (3 − 3) divides by zero."),
        ("1 2 3 5", "5^2-1^3", "^ is not allowed here. The operators are + − × ÷."),
        ("3 3 8 8", "", "Type an expression, such as (1 + 2 + 3) × 4."),
        ("3 3 8 8", "8/(3-8/3", "A closing bracket ) is missing here.\n8/(3-8/3\n        ^"),
        ("3 3 8 8", "8/3)", "This bracket was never opened.\n8/3)\n   ^"),
        ("3 3 8 8", "8/(3-)", "A number is missing here.\n8/(3-)\n     ^"),
        ("3 3 8 8", "3 3 8 8", "An operator is missing here.\n3 3 8 8\n  ^"),
        ("3 3 8 8", "8\\3", "I can't read “\\”. Use numbers, + - * / and brackets.\n8\\3\n ^"),
        (
            "1 2 2 6 = 9",
            "6/2(1+2)",
            "After ÷, a left-out × can be read two ways. Add × or brackets.\n6/2(1+2)\n   ^",
        ),
    ],
)
def test_a_player_is_told_what_is_wrong(text, answer, said):
    assert message(text, answer) == said


def test_the_broken_rule_is_named():
    minus = "A minus sign in front is not allowed here: use − only between two parts."
    assert message("1..9", "-1+2-3+4+5+6+78+9", "komachi") == minus
    assert message("1 2 3 4", "-(-1-2-3)*4", whole=True) == minus
    assert message("1..9", "123-(45+67)+89", "komachi") == "Brackets are not allowed here."
    assert message("1..9", "123+89-45-67", "komachi") == (
        "The numbers must keep their order: 1 2 3 4 5 6 7 8 9."
    )
    assert message(f"{TILES} = 50", "3/6*100", "countdown") == (
        "Every step must be a whole number of at least 1, but 3 ÷ 6 = 1/2."
    )
    assert message("3 3 8 8", "8/(3-8/3)", operators="+-*/ square", unary="1") == (
        "Unary operators: the rules ask for 1, and that has 0."
    )
    assert message("10 1 = 101", "101", "komachi") == "There is no 101 in 10 1."


def test_needless_brackets_are_accepted_where_brackets_are_not_allowed():
    assert message("1..9", "(123-45)-67+89", "komachi") == "Correct: 123 − 45 − 67 + 89 = 100"


@pytest.mark.parametrize(
    "answer",
    [
        "**1.** (1 + 2 + 3) × 4",
        "✅ Correct: (1 + 2 + 3) × 4 = 24\n-# 1 2 3 4 = 24 · 24 game · every number once",
        "**(1 + 2 + 3) × 4**\n1 + 2 = 3\n3 + 3 = 6\n6 × 4 = 24",
        "||(1+2+3)*4|| = 24! 🎉",
        "The answer is (1+2+3)*4",
        "答え：（１＋２＋３）×４＝２４。",
        "• (1♠ plus 2♥ plus 3♦) times 4♣ equals 24",
        "(1+2+3)\\times4",
        "(1+2+\r\n3) * 4",
        "1+2=3 3+3=6 6x4=24",
        "1+2=3, +3=6, x4=24",
        "- 1+2=3\n- 3+3=6\n- 6*4=24",
        "> 1) 1+2=3\n> 2) 3+3=6\n> 3) 6*4=24",
        "Step 1: 1+2=3\nStep 2: 3+3=6\nStep 3: 6*4=24",
        "(1+2+3)*4\n= 6*4\n= 24",
        "1. 1+2=3 2. 3+3=6 3. 6*4=24",
        "①1+2=3\n②3+3=6\n③6×4=24",
        "1+2=3。3+3=6。6×4=24。",
        "1+2=3。(3+3)×4=24",
        "答案是(1+2+3)×4＝24点",
    ],
)
def test_what_stands_around_an_answer_is_passed_over(answer):
    assert message("1 2 3 4", answer) == "Correct: (1 + 2 + 3) × 4 = 24"


@pytest.mark.parametrize(
    ("text", "answer", "read_as"),
    [
        ("1 2 3 4", "1+3=4, 2+4=6, 4*6=24", "(1 + 3) × (2 + 4) = 24"),
        ("4 9 10 13", "13-9=4, 10-4=6, 4*6=24", "(13 − 9) × (10 − 4) = 24"),
        ("3 3 8 8", "3-8/3=⅓, 8/⅓=24", "8 ÷ (3 − 8 ÷ 3) = 24"),
        ("1 5 5 5", "1/5=0,2; 5-0,2=4,8; 4,8*5=24", "(5 − 1 ÷ 5) × 5 = 24"),
        ("25 100 2 = 1250", "25*100=2,500, 2,500/2=1,250", "25 × 100 ÷ 2 = 1250"),
        ("25 100 2 = 250", "25+100=125,125*2=250", "(25 + 100) × 2 = 250"),
        ("12 12 = 1", "Q:Q", "12 ÷ 12 = 1"),
        ("1 5 5 5", "1/5=0。2，5-0。2=4。8，4。8*5=24", "(5 − 1 ÷ 5) × 5 = 24"),
        ("1 3 4 6", "3÷4=3/4, 1-3/4=1/4, 6÷1/4=24", "6 ÷ (1 − 3 ÷ 4) = 24"),
    ],
)
def test_text_with_two_readings_gets_the_one_that_was_meant(text, answer, read_as):
    assert message(text, answer) == f"Correct: {read_as}"


def test_long_working_whose_results_look_like_cards():
    steps = "2*3=6, 1+6=7, 4*5=20, 7-20=-13, -13+6=-7, -7+7=0, 0+8=8, 8+9=17"
    assert message("1..9 = 17", steps, "komachi", operators="+-*") == (
        "Correct: 1 + 2 × 3 − 4 × 5 + 6 + 7 + 8 + 9 = 17"
    )


def test_a_result_serves_only_once():
    assert message("2 3 = 36", "2*3=6, 6*6=36") == "There is no 6 in 2 3."


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("7*7/2", "7 × 7 ÷ 2 makes 49/2, using 7 7 2."),
        ("2+2=4, 8/2=4, 4*4=16", "8 ÷ 2 × (2 + 2) makes 16, using 8 2 2 2."),
        ("(-8)^(1/3)", "(−8)^(1 ÷ 3) makes −2, using 8 1 3."),
        ("1+2=3。3+3=6", "1 + 2 + 3 makes 6, using 1 2 3."),
        ("2^3^2", "2^3^2 makes 512, using 2 3 2."),
        ("-2²", "−2² makes −4, using 2."),
        ("0^0", "0^0 has no value as a whole number or fraction."),
        ("sqrt(2)", "√2 has no value as a whole number or fraction."),
        ("(1/2)!", "(1 ÷ 2)! has no value as a whole number or fraction."),
        ("9^9^9", "9^9^9 passes the limit of 200 digits."),
        ("10^200", "10^200 passes the limit of 200 digits."),
        ("999999999!", "999999999! passes the limit of 200 digits."),
    ],
)
def test_without_a_puzzle_an_answer_is_worked_out(answer, said):
    assert evaluate(answer).message == said


@pytest.mark.parametrize(
    ("most", "more", "said"),
    [
        ("1" + " " * 499, "1" + " " * 500, "An answer can be at most 500 characters long."),
        ("(" * 32 + "1" + ")" * 32, "(" * 33 + "1" + ")" * 33, "Brackets can be at most 32 deep."),
        ("1" + "^1" * 100, "1" + "^1" * 101, "An answer can have at most 100 operations."),
    ],
    ids=["length", "depth", "operations"],
)
def test_each_limit_on_answers_is_refused_by_name(most, more, said):
    assert evaluate(most).correct
    assert (evaluate(more).reason, str(evaluate(more).phrase)) == ("unreadable", said)


def test_the_hand_is_recognised_from_the_numbers():
    hands = [Puzzle.parse(text) for text in ("1 2 3 4", "3 3 8 8", "1 5 5 5")]

    def judged(answer):
        puzzle, verdict = recognise(hands, answer)
        return puzzle, verdict.message

    assert judged("8/(3-8/3)") == (hands[1], "Correct: 8 ÷ (3 − 8 ÷ 3) = 24")
    assert judged("5*5=25, 25-5=20, 20+1=21") == (hands[2], "That makes 21, not 24.")
    assert judged("5*5-1") == (hands[2], "You left out 5.")
    assert judged("12+12") == (
        None,
        "Those numbers match no hand. The hands are 1 2 3 4, 3 3 8 8 and 1 5 5 5.",
    )
