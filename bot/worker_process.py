"""What a worker process runs: pickled jobs come in on its input, and their outcomes go out.

It imports next to nothing, so that a worker weighs only what its jobs' modules do.
"""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from pathlib import Path


def give_way(niceness: int, memory: int) -> None:
    """Leave the processor and the memory to the bot. Only Linux enforces the second."""
    if sys.platform != "win32":
        os.nice(niceness)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the host's own limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        with suppress(OSError):  # if memory runs out all the same, the kernel kills a worker
            Path("/proc/self/oom_score_adj").write_text("1000", "ascii")


def serve_one() -> None:
    job, args = pickle.load(sys.stdin.buffer)
    send(None)  # its modules are loaded, and its time starts now
    try:
        send((job(*args), None))
        return
    except MemoryError:
        failure: Exception = MemoryError()  # NumPy's own kind would import NumPy into the bot
    except Exception as error:
        error.add_note(traceback.format_exc())
        failure = error
    send((None, failure))  # by now, a job that ran out of memory has let go of it


def send(message: object) -> None:
    sys.stdout.buffer.write(pickle.dumps(message))
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which stops its workers
    give_way(*map(int, sys.argv[1:]))
    with suppress(EOFError, BrokenPipeError):
        while True:
            serve_one()
    os._exit(0)  # the bot has gone, and a usual exit would try to flush to it again
