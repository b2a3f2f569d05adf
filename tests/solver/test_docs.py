"""The examples in the docs are run as they stand."""

import doctest
import io
import re
import shlex
from pathlib import Path

import pytest

import solver
from solver import Puzzle, check
from solver.cli import run

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def table_under(heading):
    """The rows of a section's first table in games.md, each as the code spans in it."""
    table = re.search(rf"(?s)# {heading}\n.*?---\|\n(.*?)\n\n", page("games.md"))[1]
    return [re.findall("`(.+?)`", row) for row in table.splitlines()]


@pytest.mark.parametrize("name", ["library.md", "files.md", "../README.md"])
def test_the_python_examples(name):
    failed, tried = doctest.testfile(str(DOCS / name), False, encoding="utf-8")
    assert tried
    assert not failed


def test_the_library_page_imports_every_public_name():
    imported = ", ".join(re.findall("from solver import (.+)", page("library.md")))
    assert sorted(imported.split(", ")) == sorted(solver.__all__)


@pytest.mark.parametrize(
    ("piped", "command", "output"),
    re.findall(
        r"(?m)^\$ (?:echo '(.+)' \| )?make24 (.+)\n([^$`]+)",
        page("cli.md") + page("files.md") + page("../README.md"),
    ),
)
def test_the_command_line_examples(piped, command, output, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(piped))
    run(shlex.split(command))
    assert capsys.readouterr().out == output


@pytest.mark.parametrize(("game", "text", "solution"), table_under("Games and rules"))
def test_the_example_of_each_game(game, text, solution):
    assert check(Puzzle.parse(text, game), solution).correct


@pytest.mark.parametrize(
    "answer", [each for row in table_under("Writing an answer") for each in row]
)
def test_the_ways_to_write_an_answer(answer):
    assert check(Puzzle.parse("1 2 3 4"), answer).correct
