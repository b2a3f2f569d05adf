"""What every command prints with, and how it ends."""

import json
from enum import IntEnum


class Exit(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    TIMEOUT = 3
    INTERRUPTED = 130


json_line = json.JSONEncoder(ensure_ascii=False).encode
