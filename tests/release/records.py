"""The releases, each a folder of records under the name of its commit."""

import json
from pathlib import Path

import pytest

RELEASES = sorted(each.parent for each in Path(__file__).parent.glob("*/sqlite.sql"))
FIRST, SECOND = map(Path(__file__).with_name, ("6578eef", "adfa1fd"))


def lines(file):
    """The objects of a JSON Lines file. A release need not have every file."""
    return list(map(json.loads, file.read_bytes().splitlines())) if file.exists() else []


def every(name):
    """Run a test with each line of that file, of each release, as `old`."""
    return pytest.mark.parametrize(
        "old",
        [
            pytest.param(line, id=f"{release.name}:{number}")
            for release in RELEASES
            for number, line in enumerate(lines(release / name), 1)
        ],
    )
