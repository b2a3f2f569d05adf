import shlex
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from solver.cli import run

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def reference():
    """Reads the lines of a file of outside data, which is no part of the repository."""

    def read(name):
        path = Path(__file__).parents[3] / "shared" / "data" / name
        if not path.exists():
            pytest.skip(f"the reference file ../shared/data/{name} is absent")
        return path.read_text(encoding="utf-8").splitlines()

    return read


@pytest.fixture
def make24(capsys):
    """Gives the exit status, the lines of output and the notes."""

    def call(command):
        status = run(shlex.split(command))
        out, err = capsys.readouterr()
        return status, out.splitlines(), err.strip()

    return call
