"""`make24 solve`, `explain` and `check`, one puzzle at a time."""

import json
import math

import pytest

from solver import Puzzle, check, difficulty, explain

ENDLESS = "1..12 = 999999999989/999999999961"
CAP = "No step may have more than 200 digits."
RAISE = "Raise it with the option unary, as far as 0-6."


@pytest.mark.parametrize(
    ("command", "line"),
    [
        ("3 3 8 8 --ascii", "8 / (3 - 8 / 3)"),
        ("1 5 5 5 --steps", "1 ÷ 5 = 1/5, 5 − 1/5 = 24/5, 24/5 × 5 = 24"),
        ("3 3 8 8 --json", '{"solutions": ["8 ÷ (3 − 8 ÷ 3)"], "status": "complete"}'),
        ("100 --game komachi --count", "11"),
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
def test_flags_that_leave_one_line(make24, command, line):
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
    assert make24("solve 2 2 --operators '- ^'") == (1, lines, CAP)


def test_operators_that_leave_out_the_usual_four_get_advice(make24):
    advice = '--operators replaces + - * /. To keep them, give "+ - * / square".'
    none = ["No solution within the limits."]
    status, lines, err = make24("solve 3 3 8 8 --operators square")
    assert (status, lines, err.splitlines()[0]) == (1, none, advice)
    assert make24("solve 4 = 16 --operators square") == (0, ["4²"], "")


def test_no_solution_names_the_limit_and_raising_it_finds_one(make24):
    command = "solve 0 0 0 0 --operators '+ - * / !'"
    status, lines, err = make24(command)
    assert (status, lines[0]) == (1, "No solution within the limits.")
    assert err == f"The limit on unary operators (!) is 2 in all. {RAISE} {CAP}"
    assert make24(f"{command} --unary 0-6 --limit 1") == (0, ["(0! + 0! + 0! + 0!)!"], "")


@pytest.mark.parametrize(
    ("command", "note"),
    [
        ("1 1", ""),
        ("1 1 --operators '+ neg' --unary 1", f"(neg) is 1 in all. {RAISE}"),
        ("1 1 --operators '+ ! sqrt' --unary 0-6 --count", f"(sqrt !) is 6 in all. {CAP}"),
        ("1 1 = 2..3 --operators '+ !' --unary 1-2 --json", f"(!) is 1–2 in all. {RAISE} {CAP}"),
        ("1 1 = 1..2 --operators '+ * !'", ""),
    ],
)
def test_only_the_limits_that_a_miss_rests_on_are_named(make24, command, note):
    assert make24(f"solve {command}")[2].removeprefix("The limit on unary operators ") == note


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
        ("explain", "required: NUMBERS"),
        ("explain 1 2 = 1..3", "Give one target here"),
        ("deal 20", "takes only options"),
        ("deal --numbers small", "such as 1..9"),
        ("check 1+2 --strict", "Rules need a puzzle"),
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


def test_strict_judges_the_final_answer_and_gives_its_value(make24):
    status, [text], _ = make24("check '8*3. Final answer: 3/8' --puzzle '3 8' --strict --json")
    assert (status, json.loads(text)["value"]) == (1, "3/8")
    assert "value" not in json.loads(make24("check 3/8 --puzzle '3 8' --json")[1][0])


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


def test_explaining_gives_the_solution_its_idea_and_its_steps(make24):
    puzzle = Puzzle.parse("3 3 8 8")
    message = explain(puzzle).message
    status, lines, _ = make24("explain 3 3 8 8")
    assert (status, lines[:2]) == (0, ["8 ÷ (3 − 8 ÷ 3) = 24", f"Through a fraction. {message}"])
    assert lines[2:] == ["  8 ÷ 3 = 8/3", "  3 − 8/3 = 1/3", "  8 ÷ (1/3) = 24"]
    assert json.loads(make24("explain 3 3 8 8 --json")[1][0]) == {
        "solution": "8 ÷ (3 − 8 ÷ 3)",
        "idea": "fraction",
        "message": message,
        "difficulty": difficulty(puzzle),
        "status": "complete",
    }


def test_explaining_tells_no_solution_from_no_time(make24):
    assert make24("explain 3 3 8 8 --whole") == (1, ["No solution."], "")
    assert make24("explain 2 2 --operators '- ^'") == (1, ["No solution within the limits."], CAP)
    assert make24("explain 3 3 8 8 --timeout 0") == (3, [], "Time ran out, with no solution found.")
    status, [text], _ = make24("explain 3 3 8 8 --timeout 0 --json")
    assert (status, json.loads(text)["status"], json.loads(text)["idea"]) == (3, "timeout", None)
