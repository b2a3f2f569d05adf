import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import solver
from solver import Operator, Puzzle, check, solve


def mean(inverses=()):
    return Operator("mean", lambda a, b, c: (a + b + c) / 3, "mean({}, {}, {})", inverses)


@pytest.mark.parametrize(
    ("operator", "text", "example"),
    [
        (Operator("mod", lambda a, b: a % b, "{} mod {}"), "17 5 0 2 = 4", "17 mod 5 + 0 + 2"),
        (Operator("half", lambda a: a / 2, "half {}"), "1 2 3 = 4", "half (3 × 2) + 1"),
        (Operator("star", lambda a: a + 1, "★{}"), "1 2 = 5", "★★1 + 2"),
        (Operator("percent", lambda a: a / 100, "{}%"), "50 8 = 4", "8% × 50"),
        (Operator("max", max, "max({}, {})"), "-1 2 3 = 5", "max(3, −1) + 2"),
        (mean(), "3 5 7 9 = 45", "mean(3, 7, 5) × 9"),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_search_printing_and_checking_pick_up_a_new_operator(operator, text, example):
    puzzle = Puzzle.parse(text, operators=["+ *", operator])
    forms = list(solve(puzzle, every_form=True))
    assert example in map(str, forms)
    assert any(operator.symbol in str(each) for each in solve(puzzle))
    for form in forms[:40]:
        assert check(puzzle, str(form)).message == f"Correct: {form} = {puzzle.target}"
        assert check(puzzle, ", ".join(form.steps())).correct


def test_inverses_change_no_result():
    plain, inverted = (
        {str(each) for each in solve(Puzzle.parse("1 2 4 6 9 = 14", operators=["+", operator]))}
        for operator in (mean(), mean([lambda result, x, y: 3 * result - x - y] * 3))
    )
    assert plain == inverted != set()


def test_taking_one_solution_does_only_the_work_for_one():
    calls = []
    larger = Operator("max", lambda a, b: calls.append(1) or max(a, b), "{} max {}")
    solutions = solve(Puzzle.parse("1 2 3 5 8 = 11", operators=["+ -", larger]))
    assert not calls
    next(solutions)
    for_one = len(calls)
    assert len(list(solutions)) > 100
    assert for_one * 10 < len(calls)


def test_a_float_is_never_trusted():
    puzzle = Puzzle.parse("1 2", operators=[Operator("rough", lambda a, b: 24.0, "{} @ {}")])
    with pytest.raises(TypeError, match=r"rough gave 24\.0, but must give a Fraction or an int"):
        list(solve(puzzle))


@pytest.mark.parametrize(
    ("written", "inverses", "said"),
    [
        ("{} ? {} : {}", (), "Write new like"),
        ("{} || {}", (), "means something else in an answer"),
        ("{}?", (), "means something else in an answer"),
        ("{} @ {}", [max], "one inverse for each operand"),
    ],
)
def test_a_definition_that_cannot_work_is_refused(written, inverses, said):
    with pytest.raises(ValueError, match=said):
        Operator("new", max, written, inverses)


@pytest.mark.parametrize("ordered", [False, True])
def test_steps_that_change_nothing_make_no_new_solution(ordered):
    puzzle = Puzzle.parse("1 2 = 3", operators="+ sqrt ! neg", ordered=ordered)
    assert len(list(solve(puzzle, every_form=True))) > 10
    assert len(list(solve(puzzle))) == 1


def test_the_double_factorial_is_only_where_it_is_allowed():
    assert [str(each) for each in solve(Puzzle.parse("4 = 8", "year", unary="1"))] == ["4!!"]
    assert list(solve(Puzzle.parse("4 = 8", "fours"))) == []
    assert [str(each) for each in solve(Puzzle.parse("3 = 720", "year", unary="2"))] == ["(3!)!"]


NEW_OPERATORS = """
REMAINDER = Operator("%", lambda a, b: a % b, "{} % {}")
CUBE = Operator("cube", lambda a: a**3, "{}³")
LEAST = Operator("min", min, "min({}, {})")
BUILT_IN |= {each.name: each for each in (REMAINDER, CUBE, LEAST)}
"""
OWN_OUTPUT = """
from solver import Puzzle, check, solve

cases = [("%", "%", "17 5 2 = 4"), ("cube", "³", "2 3 1 = 25"), ("min", "min", "1 2 3 = 3")]
for name, sign, text in cases:
    puzzle = Puzzle.parse(text, operators=f"+ - * {name}")
    forms = [each for each in solve(puzzle, every_form=True) if sign in str(each)]
    assert forms, name
    for form in forms[:20]:
        assert check(puzzle, str(form), strict=True).correct, form
        assert check(puzzle, ", ".join(form.steps())).correct, form
    assert check(Puzzle.parse(text), str(forms[0])).reason == "not_allowed", name
assert check(Puzzle.parse("2 3 = 8", operators="^"), "2³").correct
"""


@pytest.mark.slow
def test_an_operator_added_by_the_recipe_in_contributing_is_read(tmp_path):
    copy = shutil.copytree(Path(solver.__file__).parent, tmp_path / "solver")
    with (copy / "operators.py").open("a", encoding="utf-8") as file:
        file.write(NEW_OPERATORS)
    subprocess.run([sys.executable, "-c", OWN_OUTPUT], cwd=tmp_path, check=True)
