"""Worker processes, in two lanes, so that small puzzles never wait behind long searches.

They are plain subprocesses, since a `multiprocessing` pool cannot kill one job or shrink, and keeps
a further process of its own.
"""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE, Popen
from threading import Timer
from time import monotonic
from typing import Any, Self, TypeVar

from bot.hosting import quota

T = TypeVar("T")

GRACE = 1.0  # seconds that a search may overrun its deadline before it is killed
CHORE_TIMEOUT = 120.0
IDLE = 30.0  # seconds after which a worker for long searches ends, and so gives its memory back
SEARCHES_PER_WORKER = 4  # running or waiting
QUICK_SEARCHES = 100  # which leaves half of the bot's turns to work that needs no worker
NICENESS = 10  # of long searches, which must leave the bot itself a core when it wants one
UNTOUCHED = 35_000_000  # bytes that NumPy reserves and never uses, which count against a limit


class BusyError(Exception):
    """The queue is full."""


class AlreadySearchingError(Exception):
    """This user's last search has not finished."""


class WorkerDiedError(Exception):
    """The process ended in the middle of a job. The next job gets a new one."""


class Worker:
    """Runs one job at a time, in a process that it starts whenever it has none."""

    def __init__(self, niceness: int, memory: int, idle: float | None) -> None:
        self._limits = str(niceness), str(memory + UNTOUCHED)
        self._idle = idle
        self._process: Popen[bytes] | None = None
        self._timer: Timer | None = None
        self._closed = False

    def call(self, seconds: float, job: Callable[..., T], args: tuple[Any, ...]) -> T:
        request, deadline = pickle.dumps((job, args)), float("inf")
        self._kill_in(None)
        try:
            process = self._running()
            assert process.stdin and process.stdout  # noqa: PT018 (for the type checker)
            process.stdin.write(request)
            process.stdin.flush()
            pickle.load(process.stdout)  # the job has begun
            deadline = monotonic() + seconds
            self._kill_in(seconds)
            outcome: tuple[T, Exception | None] = pickle.load(process.stdout)
        except Exception as error:
            self.release()
            if monotonic() >= deadline:
                raise TimeoutError from None
            raise WorkerDiedError(repr(error)) from error
        self._kill_in(self._idle)
        result, failure = outcome
        if failure:
            raise failure
        return result

    def interrupt(self) -> None:
        """End the job in hand, and any that is about to begin. Any thread may call this."""
        self._closed = True
        self._kill()

    def release(self) -> None:
        """End the process and close its pipes."""
        self._kill_in(None)
        if process := self._process:
            with suppress(OSError), process:
                process.kill()
            self._process = None

    def _running(self) -> Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.release()
            # Each idle thread of NumPy's would eat into the limit on memory.
            settings = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
            command = sys.executable, "-P", "-m", "bot.worker_process", *self._limits
            self._process = Popen(command, stdin=PIPE, stdout=PIPE, env=os.environ | settings)
        if self._closed:
            self._kill()
        return self._process

    def _kill_in(self, seconds: float | None) -> None:
        """In place of any earlier such order. None means never."""
        if timer := self._timer:
            timer.cancel()
            timer.join()  # it may be killing at this moment
        self._timer = None if seconds is None else Timer(seconds, self._kill)
        if self._timer:
            self._timer.daemon = True
            self._timer.start()

    def _kill(self) -> None:
        if process := self._process:
            process.kill()
            process.wait()


class Lane:
    """A queue of jobs, with a thread to wait on each worker."""

    def __init__(self, workers: list[Worker], capacity: int) -> None:
        self.capacity = capacity
        self.users: set[int] = set()
        self._workers = workers
        self._free = workers.copy()  # a stack, so that a second starts only if the first is busy
        self._threads = ThreadPoolExecutor(len(workers))

    async def run(self, seconds: float, job: Callable[..., T], *args: Any) -> T:
        """Raises TimeoutError once `job` has run for `seconds`."""

        def call() -> T:
            worker = self._free.pop()
            try:
                return worker.call(seconds, job, args)
            finally:
                self._free.append(worker)

        return await asyncio.get_running_loop().run_in_executor(self._threads, call)

    def close(self) -> None:
        for worker in self._workers:
            worker.interrupt()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.release()


class Workers:
    def __init__(self, size: int, timeout: float) -> None:
        self.timeout = timeout
        self.memory = quota.read().memory_for_each(size)
        # The quick worker stays, since it is small and its caches take a second to fill.
        self.quick = Lane([Worker(0, self.memory, idle=None)], QUICK_SEARCHES)
        searchers = [Worker(NICENESS, self.memory, IDLE) for _ in range(size)]
        self.slow = Lane(searchers, size * SEARCHES_PER_WORKER)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.slow.close()
        self.quick.close()

    async def run(self, user_id: int, quick: bool, job: Callable[..., T], *args: Any) -> T:
        """Run a player's job, whose last argument is the seconds that it may take."""
        lane = self.quick if quick else self.slow
        if user_id in lane.users:
            raise AlreadySearchingError
        if len(lane.users) >= lane.capacity:
            raise BusyError
        lane.users.add(user_id)
        try:
            return await lane.run(self.timeout + GRACE, job, *args, self.timeout)
        finally:
            lane.users.remove(user_id)

    async def chore(self, job: Callable[..., T], *args: Any) -> T:
        """Run a job of the bot's own, which is known to be short."""
        return await self.quick.run(CHORE_TIMEOUT, job, *args)
