"""The `make24` command line. Each command is a module, and `batch` runs one over a file."""

import io
import os
import signal
import sys
from collections.abc import Sequence

from solver import PuzzleError
from solver.cli import batch, check, deal, explain, solve
from solver.cli.arguments import UsageError, read
from solver.cli.output import Exit, json_line

_COMMANDS = {"solve": solve.run, "explain": explain.run, "check": check.run, "deal": deal.run}


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the sieve uses no linear algebra
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # `| head` ends us quietly
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Half of a surrogate pair goes back out as the JSON escape that it came in as.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))


def run(words: Sequence[str]) -> Exit:
    try:
        given = read(words)
        return (_COMMANDS[given.command] if given.batch is None else batch.run)(given)
    except (UsageError, PuzzleError) as error:
        print(error, file=sys.stderr)
        if "--json" in words:
            print(json_line({"error": str(error)}))
        return Exit.BAD_INPUT
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
