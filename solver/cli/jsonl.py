"""Read JSON Lines in constant memory, and write their fields back with no number changed."""

import io
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self, TextIO

from solver.cli.arguments import UsageError
from solver.cli.output import json_line

Fields = dict[str, Any]

MAX_LINE_LENGTH = 5_000_000  # characters: twice the longest strict text, all in \u escapes

_NOT_UTF8 = "is not UTF-8. Save the file as UTF-8."
_NOT_LINES = "but --batch reads JSON Lines: one object on each line. To convert it: jq -c"
# First lines after which no line would be read. [3, 3, 8, 8] and ["A", "5"] are puzzles.
_WRONG_FILES = {
    r".{0,20}\0": f"This file {_NOT_UTF8}",
    r'\[\s*(?:$|[][{]|"[^"]*[ ,][^"]*")': f"This file is one JSON array, {_NOT_LINES} '.[]' FILE",
    r"\{$": f"This file has an object over several lines, {_NOT_LINES} . FILE",
}


class _Decimal(float):
    """Remembers how it was written, since a float would turn 1e999 into Infinity."""

    text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        number.text = text
        return number


def lines(name: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank, with their numbers. Raises UsageError if the file is unusable."""
    first = True
    try:
        with _opened(name) as file:
            for number, line in enumerate(_cut_lines(file), 1):
                if first and line:
                    _refuse_wrong_file(line)
                    first = False
                if line:
                    yield number, line
    except OSError as error:
        raise UsageError(f"I can't read {name}: {error.strerror}.") from None


def _opened(name: str) -> TextIO:
    """Bytes that are not UTF-8 become surrogates, so that they spoil only their own line."""
    if name != "-":
        return Path(name).open(encoding="utf-8", errors="surrogateescape")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="surrogateescape", newline=None)
    return sys.stdin


def _cut_lines(file: TextIO) -> Iterator[str]:
    """Each line, stripped. Of one that is too long, only enough to show that it is."""
    while line := file.readline(MAX_LINE_LENGTH + 1):
        if len(line) <= MAX_LINE_LENGTH or line.endswith("\n"):
            yield line.removeprefix("\ufeff").strip()
            continue
        yield line.replace("\ufeff", " ", 1)
        while line and not line.endswith("\n"):
            line = file.readline(io.DEFAULT_BUFFER_SIZE)


def _refuse_wrong_file(first_line: str) -> None:
    for start, message in _WRONG_FILES.items():
        if re.match(start, first_line[:200].lstrip()):
            raise UsageError(message)


def read_fields(line: str, plain: str | None) -> Fields:
    """Raises UsageError. With `plain`, a line that is no object is the text of that field."""
    if len(line) > MAX_LINE_LENGTH:
        raise UsageError(f"This line is longer than {MAX_LINE_LENGTH:,} characters.")
    try:
        line.encode()
        if plain and not line.startswith("{"):
            return {plain: line}
        fields = json.loads(line, parse_float=_Decimal)
    except UnicodeEncodeError:
        raise UsageError(f"This line {_NOT_UTF8}") from None
    except (ValueError, RecursionError) as error:
        place = f" at column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        raise UsageError(f"This line is not valid JSON{place}.") from None
    if not isinstance(fields, dict):
        raise UsageError('A line is one JSON object, such as {"puzzle": "3 8", "answer": "3*8"}.')
    return fields


def written(value: object) -> str:
    """As `json_line`, but with each decimal as it was read. Raises RecursionError."""
    if isinstance(value, dict):
        pairs = [f"{json_line(str(name))}: {written(each)}" for name, each in value.items()]
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join([written(each) for each in value])}]"
    return value.text if isinstance(value, _Decimal) else json_line(value)
