"""The time limit that every loop of a search keeps."""

import math
from time import monotonic


class Deadline:
    def __init__(self, timeout: float | None) -> None:
        self._end = math.inf if timeout is None else monotonic() + timeout

    def check(self) -> None:
        if monotonic() >= self._end:
            raise TimeoutError("The search ran out of time.")
