"""`--batch` and `make24 deal`."""

import io
import json
import sys
from itertools import islice

from solver import deal


def test_a_file_of_answers_is_graded_line_by_line(make24, tmp_path):
    lines = [
        '\ufeff{"id": 7, "puzzle": [3, 3, 8, 8], "answer": "8÷(3-8/3)", "error": "old"}',
        "",
        '{"puzzle": "3 8", "answer": "3+8", "target": 11, "whole": null}',
        '{"puzzle": "3 8", "answer": "no idea"}',
        '{"puzzle": "3 8" "answer": "3*8"}',
        '{"puzzle": "3388", "answer": "3*8"}',
        '{"puzzle": "3 8"}',
        '{"Puzzle": "3 8", "answer": "3*8"}',
        '{"puzzle": "3 8", "answer": "3*8", "operators": 5}',
        "[" * 100_000,
        "24",
    ]
    file = tmp_path / "answers.jsonl"
    file.write_bytes("\r\n".join(lines).encode() + '\n{"answer": "3×8"}'.encode("cp1252"))
    status, out, err = make24(f"check --batch {file}")
    results = [*map(json.loads, out)]
    assert (status, err) == (2, "11 lines: 8 bad, 2 correct, 1 unreadable.")
    assert results[0] == {
        "id": 7,
        "puzzle": [3, 3, 8, 8],
        "answer": "8÷(3-8/3)",
        "correct": True,
        "reason": "correct",
        "message": "Correct: 8 ÷ (3 − 8 ÷ 3) = 24",
    }
    assert results[3] == {"line": 5, "error": "This line is not valid JSON at column 18."}
    assert [each["line"] for each in results[3:]] == [*range(5, 13)]
    assert results[-1]["error"] == "This line is not UTF-8. Save the file as UTF-8."


def test_a_file_of_puzzles_takes_the_command_lines_options_where_it_has_none(make24, monkeypatch):
    lines = '2 5\n{"puzzle": "2 5", "target": 7}\n{"puzzle": "2 5", "target": "3..4"}\n'
    monkeypatch.setattr(sys, "stdin", io.StringIO(lines))
    status, out, err = make24("solve --batch - --target 10")
    assert (status, err) == (0, "3 lines: 3 solved.")
    first, second, third = map(json.loads, out)
    assert first == {"puzzle": "2 5", "solutions": ["5 × 2"], "status": "complete"}
    assert (second["solutions"], third["missing"]) == (["5 + 2"], [4])


def test_a_misspelt_option_in_a_file_is_a_bad_line(make24, monkeypatch):
    line = {"puzzle": "3 8 9", "answer": "3*8", "options": {"subst": True}}
    monkeypatch.setattr("sys.stdin", io.StringIO(json.dumps(line)))
    status, (out,), _ = make24("check --batch -")
    assert (status, json.loads(out)["error"]) == (2, "There is no option “subst”.")


def test_what_is_dealt_with_a_key_can_be_graded(make24, monkeypatch):
    _, lines, _ = make24("deal --game countdown --no-whole --count 3 --seed 5 --key --json")
    dealt = [*islice(deal("countdown", seed=5, whole=False), 3)]
    assert [json.loads(line)["puzzle"] for line in lines] == [*map(str, dealt)]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
    assert make24("check --batch -")[::2] == (0, "3 lines: 3 correct.")


def test_dealing_says_when_there_are_too_few(make24):
    note = "That is all: the options allow 1."
    assert make24("deal --numbers 6..6 --count 2 --key") == (
        0,
        ["6 6 6 6 = 24\t6 + 6 + 6 + 6"],
        note,
    )
    assert make24("deal --numbers 1..1")[:2] == (1, [])
