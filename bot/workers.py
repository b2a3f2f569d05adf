"""Worker processes, in two lanes, so that small puzzles never wait behind long searches."""

import asyncio
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any, Self, TypeVar

from pebble import ProcessExpired, ProcessPool

T = TypeVar("T")

GRACE = 1.0  # seconds that a search may overrun its deadline before it is killed
CHORE_TIMEOUT = 120.0
SEARCHES_PER_WORKER = 4  # running or waiting
QUICK_SEARCHES = 100  # which leaves half of the bot's turns to work that needs no worker
MEMORY_CAP = 2 * 1024**3
NICENESS = 10  # of long searches, which must leave the bot itself a core when it wants one


class BusyError(Exception):
    """The queue is full."""


class AlreadySearchingError(Exception):
    """This user's last search has not finished."""


class WorkerDiedError(Exception):
    """The process ended in the middle of a job. It has been replaced."""


def _prepare(niceness: int) -> None:
    """Cap this process's memory. Only Linux enforces such a limit."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each idle NumPy thread would eat into the cap
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the host's own limit is lower already
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    if sys.platform != "win32":
        os.nice(niceness)


class Lane:
    """A pool of processes that kills an overdue job and replaces a dead worker."""

    def __init__(self, size: int, capacity: int, niceness: int = 0) -> None:
        self.size = size
        self.capacity = capacity
        self.niceness = niceness
        self.users: set[int] = set()
        self._lock = threading.Lock()
        self._pool = self._start()

    async def run(self, seconds: float, job: Callable[..., T], *args: Any) -> T:
        """Raises TimeoutError once `job` has run for `seconds`."""
        try:
            future = await asyncio.to_thread(self._schedule, seconds, job, args)
            return await asyncio.wrap_future(future)
        except (ProcessExpired, BrokenProcessPool) as error:
            raise WorkerDiedError(str(error)) from error

    def close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()

    def _schedule(self, seconds: float, job: Callable[..., T], args: tuple[Any, ...]) -> Future[T]:
        with self._lock:
            # Pebble replaces a worker that dies at work, but gives up if one dies while all rest.
            if not self._pool.active:
                self.close()
                self._pool = self._start()
            return self._pool.schedule(job, args, timeout=seconds)

    def _start(self) -> ProcessPool:
        spawn: Any = multiprocessing.get_context("spawn")
        pool = ProcessPool(self.size, initializer=_prepare, initargs=[self.niceness], context=spawn)
        pool.schedule(int)  # Pebble starts its processes with the first job
        return pool


class Workers:
    def __init__(self, size: int, timeout: float) -> None:
        self.timeout = timeout
        self.quick = Lane(1, QUICK_SEARCHES)
        self.slow = Lane(size, size * SEARCHES_PER_WORKER, NICENESS)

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
