import json
from pathlib import Path

import pytest

from solver import Puzzle, check
from solver.checking.verdicts import check_each, evaluate

TILES = "25 50 75 100 3 6"


def cases(*names):
    texts = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)
    return [json.loads(line) for text in texts for line in text.splitlines()]


def message(text, answer, game="24", **options):
    return check(Puzzle.parse(text, game, **options), answer).message


@pytest.mark.parametrize(
    "case", cases("typed-answers.jsonl", "more-answers.jsonl"), ids=lambda case: case["answer"][:40]
)
def test_ways_of_typing_an_answer(case):
    """The reasons in the files are model-labelled."""
    puzzle = Puzzle.parse(case["puzzle"], case["game"], **case.get("options", {}))
    verdict = check(puzzle, case["answer"])
    assert verdict.correct == (case["reason"] == "correct")
    assert case["reason"] in (verdict.reason, "not correct")


@pytest.mark.parametrize("case", cases("two-readers.jsonl"), ids=lambda case: case["answer"][:40])
def test_a_player_and_a_grader_are_read_differently(case):
    """The labels are model-written. None allows either verdict."""
    puzzle = Puzzle.parse(case["puzzle"], case["game"])
    assert case["player"] in (None, check(puzzle, case["answer"]).correct)
    assert case["strict"] in (None, check(puzzle, case["answer"], strict=True).correct)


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
        ("3 3 8 8", "8*3=24, 8-8=0", "8 − 8 = 0 is not joined to the rest."),
        ("3 3 8 8", "3-3=0, 8*3=24", "3 − 3 = 0 is not joined to the rest."),
        ("2 6 9 11", "11-9=2", "Right so far. That leaves 2, 2 and 6."),
        ("3 5 7 11", "11-5=6, 7-3=4", "Right so far. That leaves 6 and 4."),
        ("3 3 8 8", "8/3=8/3, 3-8/3=1/3", "Right so far. That leaves 1/3 and 8."),
        ("2 6 9 11", "11-7=4", "There is no 7 in 2 6 9 11."),
        ("2 6 9 11", "11-9=2, 11-6=5", "11 − 6 = 5 is not joined to the rest."),
        ("1 2 3 4", "1*2+3*4=14\n1+2+3+4=10", "That makes 10, not 24."),
        ("4 6 7 7", "4*6+7+7, took 1:30", "That makes 38, not 24."),
        ("4 6 7 7", "7*6=43 oops\n4*6+7+7", "That makes 38, not 24."),
        ("4 6 7 7", "7-7=1, 4*6=24, 24*1=24", "7 − 7 is 0, not 1."),
        ("1 2 3 4", "1+2=3,3+3=7,7*4=28", "3 + 3 is 6, not 7."),
        ("3 5 7 11", "(11-5)*7=42, since 11-5=6", "Right so far. That leaves 42 and 3."),
        ("4 6 7 7", "4 6+7-7", "An operator is missing here.\n4 6+7-7\n  ^"),
        (
            "3 3 8 8",
            "8/(3-8/3) = 8/(9/3-7/3) = 24",
            "8 ÷ (3 − 8 ÷ 3) is 24, not 8 ÷ (9 ÷ 3 − 7 ÷ 3).",
        ),
        ("3 3 8 8", "8/(3-8/3) = 8/(2/3) = 24", "8 ÷ (3 − 8 ÷ 3) is 24, not 8 ÷ (2 ÷ 3)."),
        ("3 3 8 8", "3-8/3=2/3, 8*3=24", "3 − 8 ÷ 3 is 1/3, not 2/3."),
        ("1 5 5 5", "1/5=0.3, 5*5=25", "1 ÷ 5 is 0.2, not 0.3."),
        ("1 2 3 4", "0,2*3*4*1", "There is no 0.2 in 1 2 3 4."),
        ("3 8", "8*3 squared", "² is not allowed here. The operators are + − × ÷."),
        ("3 8", "8/.333...", "Recurring decimals, such as .3̅, are not allowed here."),
        ("3 8", "Half 8*3", "I can't read “Half”. Use numbers, + - * / and brackets.\nHalf 8*3\n^"),
        ("3 4 4 6", "4*6", "You left out 3 and 4."),
        ("3 4 4 6", "4*4+4+4", "You used 4 a total of 4 times and left out 3 and 6."),
        ("1 2 3 4", "1*1*2*3*4", "You used 1 twice, but the numbers are 1 2 3 4."),
        ("1 2 3 4", "12*(4-3+1)", "There is no 12 in 1 2 3 4."),
        ("4 9 10 13", "13-9=3, 10-4=8, 3*8=24", "13 − 9 is 4, not 3."),
        ("3 3 8 8", "8/3=2.5, 3-2.5=.5, 8/.5=16", "8 ÷ 3 is 8/3, not 2.5."),
        ("2 4 6 8", "8/4/2=4, 4*6=24", "8 ÷ 4 ÷ 2 is 1, not 4."),
        ("3 3 8 8", "8*8/(3-3)", "8 × 8 ÷ (3 − 3) divides by zero."),
        ("1 2 3 5", "5^2-1^3", "^ is not allowed here. The operators are + − × ÷."),
        ("3 3 8 8", "", "Type an expression, such as (1 + 2 + 3) × 4."),
        ("3 3 8 8", "no idea", "Type an expression, such as (1 + 2 + 3) × 4."),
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


def test_a_miss_in_countdown_says_how_near_it_came():
    tiles = "100 6 7 9 2 1 = 662"
    assert message(tiles, "100*6+7*9-2", "countdown") == "That makes 661, not 662. You are 1 away."
    assert message(tiles, "100+7=107, 107*6=662", "countdown") == "107 × 6 is 642, not 662."
    assert message(tiles, "(100+7)*6=642, as 100+7=107", "countdown").endswith("20 away.")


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
        "That makes 24, but you must square once."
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
        ("2 4 8 11", "4*2=8, 11-8=3, 8*3=24", "8 × (11 − 4 × 2) = 24"),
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


def test_steps_are_first_read_in_their_order():
    steps = "1+1=2, 2+1=3, 3*2=6, 6+1=7, 7-1=6"
    assert message("1 1 1 1 1 2 = 6", steps) == "Correct: (1 + 1 + 1) × 2 + 1 − 1 = 6"


def test_a_result_serves_only_once():
    assert message("2 3 = 36", "2*3=6, 6*6=36") == "There is no 6 in 2 3."


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("7*7/2", "7 × 7 ÷ 2 makes 49/2, using 7 7 2."),
        ("2+2=4, 8/2=4, 4*4=16", "(2 + 2) × (8 ÷ 2) makes 16, using 2 2 8 2."),
        ("(-8)^(1/3)", "(−8)^(1 ÷ 3) makes −2, using 8 1 3."),
        ("1+2=3。3+3=6", "1 + 2 + 3 makes 6, using 1 2 3."),
        ("2^3^2", "2^(3^2) makes 512, using 2 3 2."),
        ("-2²", "−2² makes −4, using 2."),
        ("0^0", "0^0 has no value as a whole number or fraction."),
        (
            "sqrt(2)*sqrt(2)",
            "√2 is not a whole number or fraction. Every step must be one, "
            "even if a later step would undo the root.",
        ),
        ("1,000*2", "1000 × 2 makes 2000, using 1000 2."),
        ("1,000", "1000 makes 1000, using 1000."),
        ("4,8*5", "4.8 × 5 makes 24, using 4.8 5."),
        ("2*4,5*3", "2 × 4.5 × 3 makes 27, using 2 4.5 3."),
        ("24+4.4", "24 + 4.4 makes 28.4, using 24 4.4."),
        ("6*4=24, 1+2+3=6", "(1 + 2 + 3) × 4 makes 24, using 1 2 3 4."),
        ("2*3=6, 6/3=2", "2 × 3 ÷ 3 makes 2, using 2 3 3."),
        ("431: (100+7)x4+3", "(100 + 7) × 4 + 3 makes 431, using 100 7 4 3."),
        ("what is 4!", "4! makes 24, using 4."),
        ("5*5, 2*3", "2 × 3 makes 6, using 2 3. I left out what is not joined to it."),
        ("3!!", "(3!)! makes 720, using 3."),
        ("12: 3", "12 ÷ 3 makes 4, using 12 3."),
        ("(1+3) (4)", "(1 + 3) × 4 makes 16, using 1 3 4."),
        ("2⁻¹+2½", "2^(−1) + (2 + 1 ÷ 2) makes 3, using 2 1 2 1 2."),
        ("0.1818...*11", "0.1̅8̅ × 11 makes 2, using 0.1̅8̅ 11."),
        ("0.1666...*6", "0.16̅ × 6 makes 1, using 0.16̅ 6."),
        ("(1/2)!", "(1 ÷ 2)! has no value as a whole number or fraction."),
        ("9^9^9", "9^(9^9) passes the limit of 200 digits."),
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


def closest(puzzles, answer):
    checked = check_each(puzzles, answer)
    best = max(checked, key=lambda each: each.closeness)
    return checked.index(best), best.verdict.message


def test_the_hand_is_recognised_from_the_numbers():
    hands = [Puzzle.parse(text) for text in ("1 2 3 4", "3 3 8 8", "1 5 5 5")]
    assert closest(hands, "8/(3-8/3)") == (1, "Correct: 8 ÷ (3 − 8 ÷ 3) = 24")
    assert closest(hands, "5*5=25, 25-5=20, 20+1=21") == (2, "That makes 21, not 24.")
    assert closest(hands, "5*5-1") == (2, "You left out 5.")
    assert not any(each.plausible for each in check_each(hands, "12+12"))


@pytest.mark.parametrize(
    ("bonus", "answer", "meant", "said"),
    [
        (("1..9", "komachi"), "123-45-67+89", 3, "Correct: 123 − 45 − 67 + 89 = 100"),
        (("1..9", "komachi"), "123-45-67+88", 3, "You used 8 twice and left out 9."),
        (("1..9", "komachi"), "1+2=3, 3+3=6, 6+4=10", 0, "That makes 10, not 24."),
        (("100 8 8 3 5 1 = 824", "countdown"), "8*3+8", 1, "You left out 3."),
        (
            ("100 8 8 3 5 1 = 824", "countdown"),
            "8*100+3",
            3,
            "That makes 803, not 824. You are 21 away.",
        ),
        (("1 2 3 4 9", "24"), "1+2+3+4+9", 3, "That makes 19, not 24."),
        (("1 2 3 4 9", "24"), "1+2=4, 4*3*4=48", 0, "1 + 2 is 3, not 4."),
    ],
)
def test_a_bonus_of_another_game_is_told_from_the_hands(bonus, answer, meant, said):
    puzzles = [*map(Puzzle.parse, ("1 2 3 4", "3 3 8 8", "1 5 5 5")), Puzzle.parse(*bonus)]
    assert closest(puzzles, answer) == (meant, said)


def test_a_decimal_stays_a_decimal():
    verdict = check(Puzzle.parse("4444 = 71", "fours"), "(4!+4.4)/.4")
    assert verdict.expression.steps() == ["4! = 24", "24 + 4.4 = 28.4", "28.4 ÷ .4 = 71"]
    assert message("4444 = 71", "4*4*4+.4", "fours") == "That makes 64.4, not 71."


def test_puzzles_with_the_same_numbers_are_told_apart_by_the_value():
    puzzles = [Puzzle.parse(text) for text in ("1 3 4 6 = 24", "1 3 4 6 = 25", "2 5 7 9")]
    for answer, meant in [("6*4+3-1", 1), ("6*4-3+1", 0), ("6*4+3", 1)]:
        checked = check_each(puzzles, answer)
        assert [each.verdict for each in checked] == [check(each, answer) for each in puzzles]
        assert max(checked, key=lambda each: each.closeness) is checked[meant]
        assert [each.plausible for each in checked] == [True, True, False]


@pytest.mark.parametrize(
    ("answer", "value", "unfinished"),
    [("6*4=24", 24, False), ("6+4=10", 10, True), ("6^(4-3)+1", 7, False), ("6/0", None, False)],
)
def test_a_verdict_holds_the_value_and_whether_there_is_more_to_do(answer, value, unfinished):
    verdict = check(Puzzle.parse("1 3 4 6"), answer)
    assert (verdict.value, verdict.unfinished) == (value, unfinished)
