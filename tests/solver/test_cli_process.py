"""`make24` as a process: its imports, pipes, signals and terminal."""

import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ENDLESS = "1..12 = 999999999989/999999999961"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a terminal")


def start(command, before="", **streams):
    program = f"{before}\nfrom solver.cli import main; main()"
    return subprocess.Popen(
        [sys.executable, "-c", program, *shlex.split(command)],
        cwd=Path(__file__).parents[2],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams},
    )


def test_it_runs_as_a_module():
    command = [sys.executable, "-m", "solver.cli", "solve", "3", "8", "--ascii"]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True) == "8 * 3\n"


@posix
def test_a_batch_answers_each_line_before_it_reads_the_next():
    with start("solve --batch -", stdin=subprocess.PIPE) as process:
        process.stdin.write("\ufeff3×8\r\n".encode())
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["solutions"] == ["8 × 3"]
        process.communicate()


def test_half_an_emoji_passes_through_a_batch():
    with start("solve --batch -", stdin=subprocess.PIPE) as process:
        out, _ = process.communicate(rb'{"puzzle": "3 8", "reply": "cut off \ud83e"}')
    assert json.loads(out)["reply"] == "cut off \ud83e"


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
