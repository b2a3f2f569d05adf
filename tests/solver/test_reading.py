"""Answers as people and language models write them. The cases are model-written."""

from pathlib import Path

import pytest

from solver import Puzzle, check

HAND = "3 5 7 11"
ANSWER = "(11-5)*(7-3)"
STEPS = ("11-5=6", "7-3=4", "6*4=24")


def cases(name):
    """One case to a line, where ¶ is a line break, @@ the answer, and @1 to @3 its steps."""
    text = Path(__file__).with_name(name).read_text(encoding="utf-8")
    for number, step in enumerate(STEPS, 1):
        text = text.replace(f"@{number}", step)
    return [each.replace("@@", ANSWER).replace("¶", "\n") for each in text.splitlines() if each]


@pytest.mark.parametrize("answer", cases("right-answers.txt"))
def test_a_right_answer_is_right_however_it_is_written(answer):
    verdict = check(Puzzle.parse(HAND), answer)
    assert verdict.correct, verdict.message


@pytest.mark.parametrize("answer", cases("changed-answers.txt"))
def test_arithmetic_that_touches_an_answer_belongs_to_it(answer):
    verdict = check(Puzzle.parse(HAND), answer)
    assert not verdict.correct, verdict.message


@pytest.mark.parametrize(
    ("game", "text", "answer", "read_as"),
    [
        ("24", "1 3 4 6", r"\dfrac{6}{1-\tfrac34}", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "1 3 4 6", r"6 \div \left(1-\frac{3}{4}\right)", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "1 3 4 6", "6/(1-¾)", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "1 3 4 6", "6/(1-³⁄₄)", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "1 3 4 6", "6/(1-3/4) = 6 ÷ 1/4 = 6*4 = 24", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "1 3 4 6", "3/4=.75, 1-.75=.25, 6/.25=24", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "1 3 4 6", "3:4=0,75, 1-0,75=0,25, 6:0,25=24", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "1 3 4 6", "6: (1-3:4)", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "3 3 8 8", "8/3 = 2 2/3, 3 - 2 2/3 = 1/3, 8/(1/3) = 24", "8 ÷ (3 − 8 ÷ 3)"),
        ("24", "3 3 8 8", "8/3=2.666..., 3-2.666...=0.333..., 8/0.333...=24", "8 ÷ (3 − 8 ÷ 3)"),
        (
            "24",
            "3 3 8 8",
            "8/3=8/3 (left: 3 8/3 8)\n3-8/3=1/3 (left: 1/3 8)\n8/(1/3)",
            "8 ÷ (3 − 8 ÷ 3)",
        ),
        ("24", "3 3 7 7", r"(3+\frac{3}{7})\times 7 = 3\frac{3}{7}\times 7", "(3 + 3 ÷ 7) × 7"),
        ("24", "1 2 8 12 = 6", r"12\frac{1}{2}*8/8", None),
        ("24", "1 2 48", r"48\frac{1}{2}", "48 × (1 ÷ 2)"),
        ("24", "1 4 6", "6/1/4", None),
        ("24", "1 3 4 6", "3/4 then 1-3/4 then 6/(1/4)", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "1 3 4 6", "6\n/ (1-3/4)", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "2 2 20", "20+2\n*2", "20 + 2 × 2"),
        ("24", "1 4 6", "24 = 6/1/4", None),
        ("24", "1 4 6", "4*6=24*1", "4 × 6 × 1"),
        ("24", "1 2 3 4", "1*2*3*4!", None),
        ("24", "1 2 3 4", "(1) (2*3*4)", "1 × (2 × 3 × 4)"),
        ("24", "1 2 3 4", "(1+2+3) (4)", "(1 + 2 + 3) × 4"),
        ("24", "1 2 3 4", "1: 1*2*3*4", "1 × 2 × 3 × 4"),
        ("24", "1 1 2 8", "Step 1: 1+2=3, 3*8=24", None),
        ("24", "1 2 3 30", "30 -1 -2 -3", "30 − 1 − 2 − 3"),
        ("24", "1 2 3 30", "30-1=29, -2=27\n- 3 = 24", "30 − 1 − 2 − 3"),
        ("24", "1 2 3 4", "1+2=3, add 3, multiply by 4 = 24", "(1 + 2 + 3) × 4"),
        ("24", "1 2 3 4", "4.(1+2+3)", "4 × (1 + 2 + 3)"),
        ("24", "1 2 3 4", "(1+2+3).4", "(1 + 2 + 3) × 4"),
        ("24", "1 2 3 4", "(1+2+3) 4", "(1 + 2 + 3) × 4"),
        ("24", "1 2 3 4", "1.(1+2+3)*4", "(1 + 2 + 3) × 4"),
        ("24", "1 2 3 4", "A x 2 x 3 x 4", "1 × 2 × 3 × 4"),
        ("24", "1 2 3 4", "一乘二乘三乘四", "1 × 2 × 3 × 4"),
        ("24", "1 1 12 12", "Q + Q + a - a", "12 + 12 + 1 − 1"),
        ("countdown", "100 7 4 3 9 2 = 100", "Answer: 100", "100"),
        (
            "countdown",
            "100 7 4 3 9 2 = 431",
            "(100+7)*4+3 = 431, as 100+7=107",
            "(100 + 7) × 4 + 3",
        ),
        (
            "countdown",
            "100 7 4 3 9 2 = 431",
            "(100+7)*4+3, and I did not need the 9",
            "(100 + 7) × 4 + 3",
        ),
        ("countdown", "100 7 4 3 9 2 = 428", "107*4=428, 100+7=107", "(100 + 7) × 4"),
        ("countdown", "100 7 4 3 9 2 = 400", "100*4=400, 400+3=403", "100 × 4"),
        ("countdown", "100 7 4 3 9 2 = 400", "100*4=400+3=403", None),
        ("countdown", "100 7 4 3 9 2 = 100", "100, in 5 seconds", "100"),
        ("countdown", "100 7 4 3 9 2 = 100", "100 7 4 3 9 2", None),
        ("countdown", "100 7 4 3 9 2 = 100", "half of 100", None),
        ("24", "1 11 12 13", "K*Q*A*J", None),
        ("24", "1 1 2 12", "Q*A*A*2", "12 × 1 × 1 × 2"),
        ("countdown", "2 3 4 6 = 24", "2*3=6, 6*4=24", "2 × 3 × 4"),
        ("fours", "4444 = 8", r"4^{\sqrt{4}}-4-4", "4^√4 − 4 − 4"),
        ("fours", "4444 = 16", "math.pow(4,4)/4/4", "4^4 ÷ 4 ÷ 4"),
        ("fours", "4444 = 24", "factorial(4)+4-sqrt(4*4)", "4! + 4 − √(4 × 4)"),
        ("fours", "4444 = 24", "4xsqrt(4)xsqrt4+4!/3", None),
        ("fours", "4444 = 24", "24 = 4*4+4+4 = 4!", "4 × 4 + 4 + 4"),
        ("fours", "4444 = 71", "4!=24, 24+4.4=28.4, 28.4/0.4=71", "(4! + 4.4) ÷ 0.4"),
        ("year", "2024 = 30", "4!!=8, 8+20+2=30", "4!! + 20 + 2"),
        ("year", "2023 = 742", "(3!)!+20+2", "(3!)! + 20 + 2"),
        ("fours", "2023 = 742", "3!!+20+2", "(3!)! + 20 + 2"),
    ],
)
def test_text_that_looks_alike_is_told_apart(game, text, answer, read_as):
    verdict = check(Puzzle.parse(text, game), answer)
    assert (str(verdict.expression) if verdict.correct else None) == read_as, verdict.message


@pytest.mark.parametrize(
    "typed",
    [
        ".4...",
        ".4…",
        "0.444...",
        ".4~",
        ".(4)",
        ".4̅",
        ".4̇",
        r".\overline{4}",
        r"0.\dot4",
        ".4 recurring",
    ],
)
def test_ways_of_typing_a_recurring_decimal(typed):
    answer = f"4/{typed}+4*4"
    assert check(Puzzle.parse("4444 = 25", "fours", recurring=True), answer).correct
    assert check(Puzzle.parse("4444 = 25", "fours"), answer).reason == "not_allowed"


@pytest.mark.parametrize("mark", "'’\"′¯‾˙°_`\u0332")
def test_a_mark_after_a_decimal_is_never_dropped(mark):
    puzzle = Puzzle.parse("4444 = 18", "fours")
    for answer in (f"4/.4{mark}+4+4", f"Here's 4+4+4/.4{mark}"):
        assert check(puzzle, answer).reason == "unreadable"


@pytest.mark.parametrize("quoted", ["'{}'", '"{}"', "“{}”", "`{}`", "_{}_", "{}✅"])
def test_a_closing_quote_is_no_such_mark(quoted):
    assert check(Puzzle.parse("4444 = 18", "fours"), quoted.format("4+4+4/.4")).correct


@pytest.mark.parametrize(
    ("text", "answer", "reason"),
    [
        ("3 3 8 8", "8/3=2.67, 3-2.67=.33, 8/.33=24", "correct"),
        ("3 3 8 8", "8/3=2.66, 3-2.66=0.3, 8/0.3=24", "correct"),
        ("3 3 8 8", "2.7 ≈ 8/3, 3-2.7 ≈ 0.3, 8/0.3 = 24", "correct"),
        ("3 3 8 8", "8/(3-8/3) = 8/(3-2.667) ≈ 8/0.333 = 24", "correct"),
        ("3 3 7 7", "3/7=0.428...+3=3.43*7=24", "correct"),
        ("1 7 7 100 = 100", "100/7 ≈ 14, 14*7*1 = 100", "correct"),
        ("1 7 7 100 = 100", "100/7 = 14, 14*7*1 = 100", "false_step"),
        ("1 7 7 100 = 98", "100/7 ≈ 14, 14*7*1 = 98", "false_step"),
        ("3 3 8 8", "8/3 ≈ 2.68, 3-2.68 ≈ .33, 8/.33=24", "false_step"),
        ("3 3 8 8", "8/3 ≈ 2.65, 3-2.65 ≈ .33, 8/.33=24", "false_step"),
        ("1 3 8 = 8/3", "8*1/3 ≈ 3", "correct"),
        ("1 3 4 6", "6 ÷ 1/4 ≈ 25", "false_step"),
        ("1 2 7 7", "7*7/2*1 ≈ 24", "wrong_value"),
        ("3 3 8 8", "8/(3-2.67) = 24", "wrong_numbers"),
    ],
)
def test_a_rounded_value_goes_on_as_the_exact_one(text, answer, reason):
    assert check(Puzzle.parse(text), answer).reason == reason
