"""The time limit that every loop of a search keeps."""

import math
from time import monotonic

from solver.expression import Expression


class OutOfTime(TimeoutError):
    """From `closest`, `best` is the nearest expression found so far, if there is one."""

    best: Expression | None = None


class Deadline:
    def __init__(self, timeout: float | None) -> None:
        self._end = math.inf if timeout is None else monotonic() + timeout

    def check(self) -> None:
        if monotonic() >= self._end:
            raise OutOfTime("The search ran out of time.")
