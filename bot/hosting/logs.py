"""The log, in which trouble that repeats is written a few times and then counted."""

import logging
import threading
from collections import Counter
from typing import TextIO

IN_FULL = 3  # records of one kind in each period
PERIOD = 60  # seconds


class CountingHandler(logging.StreamHandler[TextIO]):
    """Warnings and errors are of one kind if their logger, line and type of exception match."""

    def __init__(self, stream: TextIO | None = None) -> None:
        super().__init__(stream)
        self._seen: Counter[object] = Counter()
        self._held_back: dict[object, tuple[str, int, str]] = {}  # the latest of each kind

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            if not self._seen:
                timer = threading.Timer(PERIOD, self.write_counts)
                timer.daemon = True
                timer.start()
            kind = record.name, record.lineno, record.exc_info and record.exc_info[0]
            self._seen[kind] += 1
            if self._seen[kind] > IN_FULL:
                self._held_back[kind] = record.name, record.levelno, record.getMessage()
                return
        super().emit(record)

    def write_counts(self) -> None:
        """End the period."""
        self.acquire()
        try:
            for kind, (name, level, text) in self._held_back.items():
                count = self._seen[kind] - IN_FULL, text
                line = "%d more like this in the last minute: %s"
                super().emit(logging.LogRecord(name, level, "", 0, line, count, None))
            self._seen.clear()
            self._held_back.clear()
        finally:
            self.release()

    def close(self) -> None:
        self.write_counts()
        super().close()


def start(level: str) -> None:
    # Libraries never go below INFO: their debug output holds interaction tokens and answers.
    floor = max(logging.INFO, logging.getLevelNamesMapping()[level])
    shape = "%(asctime)s %(levelname)s %(name)s: %(message)s"
    logging.basicConfig(level=floor, format=shape, handlers=[CountingHandler()])
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("alembic").setLevel(logging.WARNING)
