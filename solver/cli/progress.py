"""A line on the terminal that shows a long search moving."""

import sys
import threading
from itertools import cycle
from time import monotonic
from typing import Self, TextIO

_QUIET_SECONDS = 0.5  # most searches are over by then
_FRAME_SECONDS = 0.1


class Progress:
    """Draws from a thread, since a search that finds nothing never hands control back."""

    def __init__(self, counted: str, doing: str = "Searching") -> None:
        self.count = 0
        self._words = doing, counted
        self._width = 0
        self._screen = threading.Lock()
        self._done = threading.Event()

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            threading.Thread(target=self._draw, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._screen:
            self._done.set()
            self._erase()

    def tick(self) -> None:
        self.count += 1

    def say(self, line: str, stream: TextIO | None = None) -> None:
        """Print a line of output above the progress."""
        with self._screen:
            self._erase()
            print(line, file=stream, flush=True)

    def _draw(self) -> None:
        started, frames = monotonic(), cycle("|/-\\")
        doing, counted = self._words
        self._done.wait(_QUIET_SECONDS)
        while not self._done.wait(_FRAME_SECONDS):
            line = f"{next(frames)} {doing}: {monotonic() - started:.0f} s, {self.count} {counted}"
            with self._screen:
                if not self._done.is_set():
                    self._width = len(line)
                    print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def _erase(self) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
            self._width = 0
