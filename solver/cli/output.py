"""What every command prints with, and how it ends."""

import json
from collections.abc import Mapping
from enum import IntEnum


class Exit(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    TIMEOUT = 3
    INTERRUPTED = 130


def json_line(content: Mapping[str, object]) -> str:
    return json.dumps(content, ensure_ascii=False)
