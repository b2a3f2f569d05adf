"""The strict reader agrees with exact arithmetic done here, whatever stands around the answer."""

import operator
import random
from fractions import Fraction

import pytest

from solver import Puzzle, check

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
# For each way of writing: the brackets, and the signs that differ.
STYLES = [
    ("({})", {}),
    ("({})", {"*": "{} × {}", "/": "{} ÷ {}", "-": "{} − {}", "+": "{} + {}"}),
    ("[{}]", {"*": "{} x {}", "/": "{} : {}"}),
    ("（{}）", {"*": "{}＊{}", "/": "{}／{}", "-": "{}－{}", "+": "{}＋{}"}),
    ("({})", {"*": r"{}\*{}"}),
    (r"\left({}\right)", {"*": r"{} \times {}", "/": r"\frac{{{}}}{{{}}}"}),
    ("({})", {"*": r"{}\cdot {}", "/": r"{} \div {}"}),
]
EQUATIONS = ["@", "@ = T", "T = @", "@=T"]
FORMATS = ["@", "$@$", "$$ @ $$", r"\(@\)", r"\[ @ \]", "**@**", "`@`", "@.", r"\boxed{@}"]
# D is another expression, which must not count.
WRAPPINGS = [
    "@",
    "<answer>@</answer>",
    "<think>D = T</think>\n<answer>\n@\n</answer>",
    "<answer>D</answer> no, <ANSWER> @ </ANSWER> or \\boxed{D}\nAnswer: D",
    "Try \\boxed{D}. So $\\boxed{@}$, not D.\nAnswer: D",
    "Answer: D\nWait. Final answer: @\nD = T",
    "D\n**Final Answer:** @",
    "D\n**Answer**: @\r\nD",
    "D\n### answer：@",
]


def any_expression(chance, numbers):
    """A tree of (sign, left, right)."""
    if len(numbers) == 1:
        return numbers[0]
    cut = chance.randrange(1, len(numbers))
    halves = (any_expression(chance, half) for half in (numbers[:cut], numbers[cut:]))
    return (chance.choice("+-*/"), *halves)


def value_of(tree):
    if isinstance(tree, int):
        return Fraction(tree)
    left, right = value_of(tree[1]), value_of(tree[2])
    if left is None or right is None or (tree[0] == "/" and not right):
        return None
    return OPERATIONS[tree[0]](left, right)


def written(tree, style, floor=0):
    if isinstance(tree, int):
        return str(tree)
    (sign, left, right), (brackets, signs) = tree, style
    rank = int(sign in "*/")
    operands = written(left, style, rank), written(right, style, rank + 1)
    text = signs.get(sign, f"{{}}{sign}{{}}").format(*operands)
    return brackets.format(text) if rank < floor else text


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_it_agrees_with_exact_arithmetic(wrapping):
    chance, outcomes = random.Random(wrapping), []
    while len(outcomes) < 250:
        cards = chance.choices(range(1, 14), k=chance.randint(3, 5))
        right = any_expression(chance, cards)
        if (target := value_of(right)) is None:
            continue
        used = chance.choice([cards, cards[1:], [*cards, 1], [cards[0] + 1, *cards[1:]]])
        tree, used = chance.choice([(right, cards), (any_expression(chance, used), used)])
        style = chance.choice(STYLES)
        answer = chance.choice(FORMATS).replace("@", chance.choice(EQUATIONS))
        text = wrapping.replace("@", answer).replace("T", str(target))
        text = text.replace("@", written(tree, style)).replace("D", written(right, style))
        outcomes.append(used == cards and value_of(tree) == target)
        verdict = check(Puzzle.parse(cards, target=target), text, strict=True)
        assert (verdict.correct, verdict.value) == (outcomes[-1], value_of(tree)), text
    assert 80 < sum(outcomes) < 170


@pytest.mark.parametrize(
    "text",
    [
        "@",
        "@ = 24.0",
        "@\n= 24",
        "```\n@\n```",
        "**Answer: @**",
        "- *Answer:* @",
        r"<answer>@ = \boxed{24}</answer>",
        r"\boxed{\left\{@\right\}}",
        r"\boxed{\text{@}}",
        r"\boxed{\Large \texttt{@}}",
        r"\boxed{4~\times~6 {+} 7 \text{ - } 7}",
        r"\boxed{\begin{aligned}@ &= 24\end{aligned}}",
        r"\textbf{Answer:} @",
        r"\text{Answer: @}",
        "**✅ Final answer: @**",
        "**Answer:**@",
        "<answer><b>@</b> == 24</answer>",
        "<answer>" + " " * 600 + "@</answer>",
        "<answer>" * 24_000 + "@</answer>",
    ],
    ids=lambda text: text[:30],
)
def test_formatting_is_passed_over(text):
    assert check(Puzzle.parse("4 6 7 7"), text.replace("@", "4*6+7-7"), strict=True).correct


@pytest.mark.parametrize(
    "text",
    [
        *["4*6=24, 24+7-7=24", "4*6=24+7-7", "@ = 24 = 24", "@ = 4*6", "@ = 48/2", "@ =", "@ ≈ 24"],
        *["I got @", "24: 4*6, 7-7", "1. @", "@ (wrong)", "@ ❌", "@?", "@ <3", "@*", "@**"],
        *["4*6\n(7/7)", "4*6+7-7 ~~+1~~", "4*6*7_{1}/7", "()@", "<think>@</think>", "@ \\neq 24"],
        *["<answer>@", "<answer>@</answer><answer>", "<answer></answer> \\boxed{@}", "\\boxed{@"],
        *["\\boxed{} Answer: @", "Answer:\n@", "<answer>Answer: @</answer>", "4<sup>6*7</sup>/7"],
    ],
)
def test_anything_but_one_expression_is_unreadable(text):
    verdict = check(Puzzle.parse("4 6 7 7"), text.replace("@", "4*6+7-7"), strict=True)
    assert verdict.reason == "unreadable"


@pytest.mark.parametrize(
    "text",
    [
        *["$(1+5)$ $(2+2)$", r"\(1+5\) \(2+2\)", "`(1+5)` `(2+2)`", "(1+5)||(2+2)"],
        *[r"(1+5) \quad (2+2)", r"\mathbf{1+5} \times (2+2)", r"\text{1+5}\text{2+2}"],
    ],
)
def test_formatting_neither_multiplies_nor_groups(text):
    assert not check(Puzzle.parse("1 2 2 5"), text, strict=True).correct


def test_a_mixed_number_is_no_product():
    assert not check(Puzzle.parse("1 2 4 12"), r"4\frac{1}{2}*12", strict=True).correct
    assert check(Puzzle.parse("1 2 4 12"), r"4\frac{12}{2*1}", strict=True).correct


@pytest.mark.parametrize(
    ("text", "reason", "said"),
    [
        ("@ = 25", "false_step", "4 × 6 + 7 − 7 is 24, not 25."),
        ("4*6+7+7 = 24", "wrong_value", "That makes 38, not 24."),
        ("4*6+7+7 = 38", "wrong_value", "That makes 38, not 24."),
        ("24 - 4*6*7/7 = 24", "wrong_numbers", "There is no 24 in 4 6 7 7."),
        ("24: @", "wrong_numbers", "There is no 24 in 4 6 7 7."),
        ("@, 24", "unreadable", "The answer must be one expression, alone or with its target."),
        ("<answer>@", "unreadable", "The last <answer> is never closed."),
        (r"\boxed{{@}", "unreadable", r"The last \boxed{ is never closed."),
        (
            r"\boxed{" + "1" * 501 + "}",
            "unreadable",
            "An answer can be at most 500 characters long.",
        ),
        (" " * 200_000 + "@", "unreadable", "A reply can be at most 200000 characters long."),
    ],
    ids=lambda each: each[:20],
)
def test_a_grader_is_told_why(text, reason, said):
    verdict = check(Puzzle.parse("4 6 7 7"), text.replace("@", "4*6+7-7"), strict=True)
    assert (verdict.reason, str(verdict.phrase)) == (reason, said)
