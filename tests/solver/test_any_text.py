"""No text makes the checker raise or hang, and a bad puzzle raises only PuzzleError."""

from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import Puzzle, PuzzleError, check
from solver.checking.verdicts import Reason, evaluate, recognise

PUZZLES = [
    Puzzle.parse("1/2 -3 1 4"),
    Puzzle.parse("4444 = 1", "fours"),
    Puzzle.parse("1 1 1 1 1 1 = 2", "countdown", ordered=True),
]
PIECES = [*"0114499+-*/^!√².,;=()[] \n:xK½⁹`\0\ud800", "**", "sqrt", "1/2", "-3", "..", "1*1=1,"]
PIECES += [*"{}|_。半", r"\frac", "pow(", ".(4)", "...", "add", " is ", "step", "1,000", " - "]
typed = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
repeated = st.builds(lambda unit, end: (unit * 200)[:490] + end, typed, st.sampled_from("14)!"))
texts = typed | repeated | st.text()


def judged_politely(text):
    verdicts = [check(each, text) for each in PUZZLES]
    for verdict in (*verdicts, evaluate(text), recognise(PUZZLES[:2], text)[1]):
        assert verdict.reason in get_args(Reason)
        assert verdict.message.encode()


@settings(max_examples=400)
@given(texts)
def test_any_answer_gets_a_verdict(text):
    judged_politely(text)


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
    ],
    ids=lambda text: ascii(text[:8]),
)
def test_an_answer_built_to_be_costly_gets_a_verdict(text):
    judged_politely(text)


@settings(max_examples=400)
@given(texts, st.sampled_from(["text", "game", "target", "operators", "unary"]))
def test_any_puzzle_is_read_or_refused(text, field):
    try:
        puzzle = Puzzle.parse(**{"text": "1 2 3", field: text})
    except PuzzleError as error:
        said = str(error)
    else:
        said = str(puzzle)
        assert Puzzle.parse(said, puzzle.game, **puzzle.options) == puzzle
    assert 0 < len(said.encode()) < 500
