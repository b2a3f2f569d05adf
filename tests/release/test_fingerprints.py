"""Stored answers are keyed by fingerprint. These are the ones that the first release gave."""

import json
from pathlib import Path

import pytest

from solver import Puzzle, check
from solver.sameness import fingerprint

LINES = Path(__file__).with_name("fingerprints.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("old", list(map(json.loads, LINES)), ids=lambda old: old["fingerprint"])
def test_an_answer_keeps_its_fingerprint(old):
    puzzle = Puzzle.parse(old["puzzle"], old["game"], **old["options"])
    assert fingerprint(check(puzzle, old["answer"]).expression, puzzle) == old["fingerprint"]
