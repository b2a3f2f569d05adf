"""`--batch` and `make24 deal`."""

import io
import json
import re
import sys
import threading
import tracemalloc
from html import unescape
from itertools import islice

import pytest

from solver import Puzzle, check, deal
from solver.cli import jsonl


@pytest.fixture
def batch(make24, tmp_path):
    """Runs a command on a file of the given lines, which are text or objects."""

    def call(command, *lines, encoding="utf-8"):
        file = tmp_path / "lines.jsonl"
        texts = (each if isinstance(each, str) else json.dumps(each) for each in lines)
        file.write_text("\n".join(texts), encoding=encoding)
        status, out, err = make24(f"{command} --batch {file}")
        return status, [json.loads(each, parse_float=str) for each in out], err

    return call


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


def test_rows_with_nums_and_null_answers_are_graded(batch):
    row = {"nums": [5, 9, 20], "target": 34}
    status, out, err = batch("check", row | {"answer": "5+9+20"}, row | {"answer": None})
    assert (status, err) == (0, "2 lines: 1 correct, 1 unreadable.")
    verdict = {"correct": False, "reason": "unreadable", "message": "There is no answer."}
    assert out[1] == row | {"answer": None} | verdict
    assert batch("solve", row)[1][0]["solutions"] == ["20 + 9 + 5"]


def test_a_file_of_puzzles_is_explained(batch):
    status, out, err = batch("explain", {"nums": [3, 8], "target": 11}, "3 3 8 8", "1 1")
    assert (status, err) == (0, "3 lines: 2 solved, 1 with no solution.")
    assert [each["idea"] for each in out] == ["sum", "fraction", None]
    nothing = dict.fromkeys(["solution", "idea", "difficulty"])
    assert out[2] == nothing | {"puzzle": "1 1", "message": "No solution.", "status": "complete"}


def test_strict_is_a_flag_that_a_line_can_override(batch):
    row = {"puzzle": "3 8", "answer": "3*8\nFinal answer: 3+8"}
    lines = (
        row,
        row | {"strict": False},
        row | {"answer": None, "value": "old"},
        row | {"strict": 2},
    )
    _, out, _ = batch("check --strict", *lines)
    assert [each.get("value") for each in out] == ["11", None, None, None]
    assert out[3]["error"] == "The option strict is either true or false."
    _, out, _ = batch("check", row | {"strict": True}, row | {"options": {"strict": True}})
    assert [each["value"] for each in out] == ["11", "11"]


@pytest.mark.parametrize("command", ["check", "solve"])
@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        (json.dumps([{"puzzle": "3 8"}] * 2), "utf-8", "is one JSON array"),
        (json.dumps([{"puzzle": "3 8"}] * 2, indent=2), "utf-8-sig", "is one JSON array"),
        ('\n["3 8", "4 6"]', "utf-8", "is one JSON array"),
        ("[[3, 8], [4, 6]]", "utf-8", "is one JSON array"),
        (json.dumps({"puzzle": "3 8"}, indent=2), "utf-8", "has an object over several lines"),
        ('{"puzzle": "3 8"}\n' * 2, "utf-16", "is not UTF-8"),
    ],
)
def test_a_file_that_is_not_json_lines_gets_one_message(batch, command, text, encoding, cause):
    status, out, err = batch(command, text, encoding=encoding)
    assert (status, out) == (2, [])
    assert err.startswith(f"This file {cause}")


@pytest.mark.parametrize("line", ["[3, 8]", '["3", "8"]'])
def test_a_list_of_numbers_is_still_a_puzzle(batch, line):
    assert batch("solve", line)[2] == "1 line: 1 solved."


def test_a_line_past_the_limit_is_bad_and_is_not_held_in_memory(make24, tmp_path, monkeypatch):
    monkeypatch.setattr(jsonl, "MAX_LINE_LENGTH", 1000)
    file = tmp_path / "long.jsonl"
    file.write_text("\n".join(["3 8".ljust(1000), "9" * 4_000_000, "4 6", "3 8".ljust(1001)]))
    tracemalloc.start()
    status, out, err = make24(f"solve --batch {file}")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (status, err) == (2, "4 lines: 2 solved, 2 bad.")
    assert json.loads(out[1]) == {"line": 2, "error": "This line is longer than 1,000 characters."}
    assert peak < 1_000_000


def test_the_longest_strict_text_fits_a_line(batch):
    answer = "<answer>3*8</answer>".rjust(200_000, "🤔")
    assert batch("check --strict", {"puzzle": "3 8", "answer": answer})[2] == "1 line: 1 correct."


def test_numbers_pass_through_as_they_were_written(batch):
    line = '{"puzzle": [3.0, 8], "a": 1e999, "b": {"c": [0.10000000000000000001, -1E-999]}}'
    [out] = batch("solve", line)[1]
    assert out == json.loads(line, parse_float=str) | {"solutions": ["8 × 3"], "status": "complete"}


def test_a_line_nested_too_deeply_spoils_no_other(batch):
    deep = '{"puzzle": "3 8", "a": ' + "[" * 1200 + "]" * 1200 + "}"
    assert batch("solve", deep, "3 8")[2] == "2 lines: 1 bad, 1 solved."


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


def test_dealing_tells_a_proof_of_no_puzzle_from_a_search_that_ran_out(make24):
    status, lines, err = make24("deal --operators + --numbers 1,2,3")
    assert (status, lines, err.split(".")[0]) == (1, [], "These options allow no puzzle")
    status, lines, err = make24("deal --timeout 0")
    assert (status, lines) == (3, [])
    assert err == "I found no puzzle with these options in time. There may be none."


def test_a_long_wait_for_the_first_puzzle_is_explained(make24, monkeypatch):
    def slow_deal(**options):
        for each in threading.enumerate():
            if isinstance(each, threading.Timer):
                each.join()
        yield from deal(**options)

    monkeypatch.setattr("solver.cli.deal.deal", slow_deal)
    monkeypatch.setattr("solver.cli.deal._PATIENCE", 0)
    status, lines, err = make24("deal")
    assert (status, len(lines)) == (0, 1)
    assert err.startswith("I have found no puzzle so far")


def test_the_rules_of_a_deal_go_with_its_puzzles(make24, batch):
    _, lines, _ = make24("deal --operators '+ -' --cards 3 --numbers 2,5,10 --target 13 --json")
    assert json.loads(lines[0]) == {"puzzle": "2 5 10 = 13", "game": "24", "operators": "+ -"}
    assert batch("solve", *lines)[1][0]["solutions"] == ["10 + 5 − 2"]


@pytest.mark.parametrize(("game", "flags", "count"), [("24", "", 12), ("komachi", "--count 2", 2)])
def test_a_sheet_has_the_puzzles_and_then_their_key(make24, tmp_path, game, flags, count):
    file = tmp_path / "sheet.html"
    status, lines, _ = make24(f"deal --game {game} {flags} --seed 1 --sheet {file}")
    assert (status, len(lines)) == (0, count)
    questions, key = (
        [unescape(re.sub("<.+?>", " ", item)) for item in re.findall("<li>(.+)</li>", part)]
        for part in file.read_text(encoding="utf-8").split('id="key"')
    )
    for place, (puzzle, question, answer) in enumerate(zip(lines, questions, key, strict=True), 1):
        assert question.split() == [f"{place}.", *puzzle.split()]
        assert check(Puzzle.parse(puzzle, game), answer.split(puzzle)[1]).correct


def test_a_sheet_is_not_written_without_puzzles_or_a_place_for_it(make24, tmp_path):
    assert make24(f"deal --numbers 1 --sheet {tmp_path}/sheet.html")[0] == 1
    assert not [*tmp_path.iterdir()]
    status, _, err = make24(f"deal --count 1 --sheet {tmp_path}/no/sheet.html")
    assert (status, err.startswith("I can't write")) == (2, True)
