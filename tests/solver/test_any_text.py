"""No text makes the checker raise or hang, and a bad puzzle raises only PuzzleError."""

import random
from typing import get_args

import pytest

from solver import Puzzle, PuzzleError, check
from solver.checking.verdicts import Reason, check_each, evaluate

PUZZLES = [
    Puzzle.parse("1/2 -3 1 4"),
    Puzzle.parse("4444 = 1", "fours"),
    Puzzle.parse("1 1 1 1 1 1 = 2", "countdown", ordered=True),
]
PIECES = [*"0114499+-*/^!√².,;=()[] \n:xK½⁹`\0\ud800", "**", "sqrt", "1/2", "-3", "..", "1*1=1,"]
PIECES += [*"{}|_。半", r"\frac", "pow(", ".(4)", "...", "add", " is ", "step", "1,000", " - "]
PIECES += [*"≈'~", "~~", "<answer>", "</answer>", r"\boxed{", "answer:", "0.3", "2 1/2", "and"]


def any_text(chance):
    """Mostly pieces of arithmetic. Some are repeated up to the limit, and some any characters."""
    text = "".join(chance.choices(PIECES, k=chance.randrange(15)))
    if (kind := chance.random()) < 0.1:
        return (text * 200)[:490] + chance.choice("14)!")
    if kind < 0.3:
        return "".join(chr(chance.randrange(2 ** chance.randint(7, 17))) for _ in text)
    return text


def judged_politely(text):
    verdicts = [check(each, text) for each in PUZZLES]
    verdicts += [check(each, text, strict=True) for each in PUZZLES[:2]]
    for verdict in (*verdicts, evaluate(text), check_each(PUZZLES[:1], text)[0].verdict):
        assert verdict.reason in get_args(Reason)
        assert verdict.message.encode()


def test_any_answer_gets_a_verdict():
    chance = random.Random(1)
    for _ in range(400):
        judged_politely(any_text(chance))


@pytest.mark.parametrize(
    "text",
    [
        "1*1," * 50 + "1*" * 49 + "1",  # more readings than could ever be tried
        "1/2," * 40 + "1/2*" * 30 + "1",
        "-" * 499 + "1",
        "√" * 100 + "1",
        "9" + "!" * 100,
        "9^" * 100 + "9",
        "4^(1/" + "9" * 190 + ")",
        "9" * 500,
        "." + "0" * 498 + "1",
        "⑴" * 500,  # each becomes three characters
        "1" + "=1" * 249,
        "1=1:," * 100,
        "1*1=1=" * 83 + "1",
        "1=2,500" + "。" * 480 + "1=1/2,1÷1/2",
        "İ" * 499 + "1",
        "(" * 10**6,
        "1&2 3and4 1&000",
    ],
    ids=lambda text: ascii(text[:8]),
)
def test_an_answer_built_to_be_costly_gets_a_verdict(text):
    judged_politely(text)


@pytest.mark.parametrize("field", ["text", "game", "target", "operators", "unary"])
def test_any_puzzle_is_read_or_refused(field):
    chance = random.Random(field)
    for _ in range(400):
        try:
            puzzle = Puzzle.parse(**{"text": "1 2 3", field: any_text(chance)})
        except PuzzleError as error:
            said = str(error)
        else:
            said = str(puzzle)
            assert Puzzle.parse(said, puzzle.game, **puzzle.options) == puzzle
        assert 0 < len(said.encode()) < 500
