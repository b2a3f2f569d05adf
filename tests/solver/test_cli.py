import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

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
    assert make24("solve 2 2 --operators ^") == (1, ["No solution within the limits."], "")


def test_running_out_of_time_is_not_taken_for_a_proof(make24):
    assert make24(f"solve {ENDLESS} --timeout 0.05") == (3, [], "Time ran out, with none found.")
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
