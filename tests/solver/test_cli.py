import io
import json
import math
import os
import shlex
import signal
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from solver import check, deal
from solver.cli import run

ENDLESS = "1..12 = 999999999989/999999999961"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a terminal")


@pytest.fixture
def make24(capsys):
    """Gives the exit status, the lines of output and the notes."""

    def call(command):
        status = run(shlex.split(command))
        out, err = capsys.readouterr()
        return status, out.splitlines(), err.strip()

    return call


def start(command, before="", **streams):
    program = f"{before}\nfrom solver.cli import main; main()"
    return subprocess.Popen(
        [sys.executable, "-c", program, *shlex.split(command)],
        cwd=Path(__file__).parents[2],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams},
    )


@pytest.mark.parametrize(
    ("command", "line"),
    [
        ("3 3 8 8 --rpn", "8 3 8 3 / - /"),
        ("-3 8 1 0", "(0 − (−3)) × 8 × 1"),
        ("-1,2 --target -1/2 --operators -/", "−1 ÷ 2"),
        ("3 --target 5 2", "3 + 2"),
        ("3 2 '->' 6", "3 × 2"),
        ("3 --operators square --unary 2 --target 81", "(3²)²"),
        ("3 8 100 --subset", "8 × 3"),
        ("3 8 --ordered", "3 × 8"),
        ("4 2 --join", "24"),
        ("1 2 = 1 --game komachi --leading-minus", "−1 + 2"),
        ("25 4 3 = 103 --game countdown", "25 × 4 = 100, 100 + 3 = 103"),
    ],
)
def test_flags_that_leave_one_solution(make24, command, line):
    assert make24(f"solve {command}") == (0, [line], "")


@pytest.mark.parametrize("flag", ["--whole", "--no-brackets"])
def test_flags_that_leave_none(make24, flag):
    status, lines, _ = make24(f"solve 3 3 8 8 {flag}")
    assert (status, lines[0]) == (1, "No solution.")


@pytest.mark.parametrize(
    ("flags", "count", "status", "note"),
    [
        ("", 5, "more", "There are more: add --all."),
        ("--limit 2", 2, "more", ""),
        ("--limit 11", 11, "complete", ""),
        ("--all", 11, "complete", ""),
        ("--all --limit 7", 7, "more", ""),
    ],
)
def test_how_many_solutions_are_printed(make24, flags, count, status, note):
    exit_status, lines, err = make24(f"solve 1..9 --game komachi {flags}")
    assert (exit_status, len(lines), err) == (0, count, note)
    assert ("123 + 4 − 5 + 67 − 89" in lines) or count < 11
    _, [text], _ = make24(f"solve 1..9 --game komachi {flags} --json")
    assert json.loads(text) == {"solutions": lines, "status": status}


def test_every_form_lists_all_32(make24):
    _, lines, _ = make24("solve 3 3 8 8 --operators '+ - * / square' --unary 1 --every-form")
    assert len(lines) == 32


def test_countdown_offers_the_best_possible(make24):
    status, lines, _ = make24("solve 25 50 75 100 3 6 = 340 --game countdown")
    assert (status, lines[0]) == (1, "No solution.")
    assert lines[1].startswith("The best possible is 339, 1 away: ")
    assert lines[1].endswith(" = 339")


def test_with_powers_no_solution_is_only_claimed_within_the_limits(make24):
    lines = ["No solution within the limits.", "The best possible is 4, 20 away: 2^2"]
    assert make24("solve 2 2 --operators '- ^'") == (1, lines, "")


def test_operators_that_leave_out_the_usual_four_get_advice(make24):
    advice = '--operators replaces + - * /. To keep them, give "+ - * / square".'
    none = ["No solution within the limits."]
    assert make24("solve 3 3 8 8 --operators square") == (1, none, advice)
    assert make24("solve 4 = 16 --operators square") == (0, ["4²"], "")


def test_running_out_of_time_is_not_taken_for_a_proof(make24):
    status, lines, err = make24(f"solve {ENDLESS} --timeout 0.05")
    assert (status, lines, err.splitlines()[0]) == (3, [], "Time ran out, with none found.")
    assert make24(f"solve {ENDLESS} --timeout 0 --count")[:2] == (3, [])
    status, [text], _ = make24("solve 3 3 8 8 --timeout 0 --json")
    assert (status, json.loads(text)) == (3, {"solutions": [], "status": "timeout"})


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("solve 3388", "did you mean 3 3 8 8?"),
        ("solve", "required: NUMBERS"),
        ("solve 1 2 --al", "There is no option --al."),
        ("solve 1 2 --limit 0", "give a whole number of at least 1"),
        ("solve 1 2 --timeout nan", "give a number of seconds"),
        ("solve 1 2 --steps --rpn", "not allowed with"),
        ("solve 1 2 --count --limit 3", "not allowed with"),
        ("solve 1 2 = 1..3 --count", "A range gets one solution a target"),
        ("solve 1 2 --batch -", "come from the file alone"),
        ("solve --batch no-such-file", "I can't read no-such-file"),
        ("deal 20", "takes only options"),
        ("deal --numbers small", "such as 1..9"),
        ("check 1+2 --game komachi", "Rules need a puzzle"),
        ("check 8/(3-8/3) --puzzle 3 3 8 8", "Put the puzzle in quotes"),
        ("check 1+2 --puzzle ''", "Give the numbers to use"),
    ],
)
def test_bad_input_exits_2_with_advice(make24, command, said):
    status, lines, err = make24(command)
    assert (status, lines) == (2, [])
    assert said in err
    status, [text], _ = make24(f"{command} --json")
    assert (status, json.loads(text)) == (2, {"error": err})


@pytest.mark.parametrize(
    ("command", "status", "reason"),
    [
        ("-(-1-2-3)*4 --puzzle 1..4", 0, "correct"),
        ("12 + 3 --puzzle 123 --game komachi --target 15", 0, "correct"),
        ("1+2+3+4 --puzzle 1..4", 1, "wrong_value"),
        ("1/0", 1, "undefined"),
        ("1+ --puzzle 1..4", 2, "unreadable"),
    ],
)
def test_checking(make24, command, status, reason):
    found, [text], _ = make24(f"check {command} --json")
    assert (found, json.loads(text)["reason"]) == (status, reason)


def test_a_closest_value_that_is_not_proved_says_so(make24, monkeypatch):
    def run_out(puzzle, timeout):
        error = TimeoutError()
        error.best = check(puzzle, "1*1").expression
        raise error

    monkeypatch.setattr("solver.misses.closest", run_out)
    assert make24("solve 1 1")[1][1] == "The closest that I found is 1, 23 away: 1 × 1"
    closest = json.loads(make24("solve 1 1 --json")[1][0])["closest"]
    assert closest == {"solution": "1 × 1", "value": "1", "proved": False}


def test_counting(make24):
    assert make24("solve 1..9 --game komachi --count") == (0, ["11"], "")
    assert make24("solve 1 1 1 1 --count") == (1, ["0"], "")
    assert make24("solve 1 2 3 4 --count --json")[1] == ['{"count": 3, "status": "complete"}']


@pytest.mark.parametrize(
    "puzzle",
    [
        "25 50 75 100 3 6 = 952 --game countdown",
        "-2 1/2 3 = 2 --operators '+ - * / ^ square neg' --unary 0-1",
        "4 4 4 = 6 --game fours --unary 2",
        "4 4 = 9 --game fours --recurring --unary 0",
    ],
)
def test_python_can_evaluate_the_ascii(make24, puzzle):
    target = int(puzzle.split()[puzzle.split().index("=") + 1])
    _, lines, _ = make24(f"solve {puzzle} --ascii --limit 30")
    assert lines
    for line in lines:
        assert line.isascii()
        assert eval(line, {**vars(math)}) == pytest.approx(target)  # noqa: S307
        if "recurring" not in puzzle:
            text, _, flags = puzzle.partition(" --")
            assert make24(f"check '{line}' --puzzle '{text}' --{flags}")[0] == 0


def test_ascii_steps(make24):
    steps = "8 / 3 = 8/3, 3 - 8/3 = 1/3, 8 / (1/3) = 24"
    assert make24("solve 3 3 8 8 --ascii --steps")[1] == [steps]


def test_a_range_tells_impossible_from_not_settled(make24):
    status, [text], _ = make24("solve 2 3 = 4..7 --json")
    assert (status, json.loads(text)) == (
        0,
        {"reached": {"5": "3 + 2", "6": "3 × 2"}, "missing": [4, 7], "status": "complete"},
    )
    assert make24("solve 2 3 = 7..9") == (
        1,
        ["Made 0 of 3 targets.", "Impossible: 7..9. The first gap is 7."],
        "",
    )
    assert make24("solve 2027 --game year --timeout 0") == (
        3,
        ["Made 0 of 100 targets.", "Not settled in time: 1..100."],
        "",
    )
    assert json.loads(make24("solve 2 3 = 5..6 --timeout 0 --json")[1][0]) == (
        {"reached": {}, "missing": [], "status": "timeout", "unsettled": [5, 6]}
    )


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


@posix
def test_a_batch_answers_each_line_before_it_reads_the_next():
    with start("solve --batch -", stdin=subprocess.PIPE) as process:
        process.stdin.write("\ufeff3×8\r\n".encode())
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["solutions"] == ["8 × 3"]
        process.communicate()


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


def test_a_small_puzzle_loads_no_heavy_library_and_prints_in_any_locale():
    spy = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    with start("solve 3 3 8 8", spy, env={**os.environ, "PYTHONIOENCODING": "ascii"}) as process:
        out, err = process.communicate()
    assert (process.returncode, out.decode().strip()) == (0, "8 ÷ (3 − 8 ÷ 3)")
    assert {"solver", "numpy", "rich", "pydantic"} & set(err.decode().split()) == {"solver"}


@posix
def test_a_closed_pipe_ends_it_silently():
    with start("solve 1..9 = 100 --all --timeout 60") as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == -signal.SIGPIPE


@posix
def test_a_terminal_shows_progress_until_ctrl_c_wipes_it():
    ours, theirs = os.openpty()
    # A shell starts background jobs, such as this test run may be, with Ctrl-C ignored.
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with start(f"solve {ENDLESS} --timeout 60", listen, stderr=theirs) as process:
        shown = b""
        while b"found" not in shown:
            shown += os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
        assert process.stdout.read() == b""
    os.write(theirs, b"$")
    while not shown.endswith(b"$"):
        shown += os.read(ours, 1000)
    os.close(ours)
    os.close(theirs)
    *frames, wipe, prompt = shown.decode().split("\r")[1:]
    assert process.returncode == 130
    assert "Searching: " in frames[0]
    assert (wipe, prompt) == (" " * len(frames[-1]), "$")
