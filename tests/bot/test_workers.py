import asyncio
import os
import signal
import sys
import time

import pytest

from bot.games import solving
from bot.workers import MEMORY_CAP, AlreadySearchingError, BusyError, WorkerDiedError, Workers
from solver import Puzzle
from tests.loopback import until
from tests.loopback.game import HOPELESS

SMALL = Puzzle.parse("3 3 8 8")


@pytest.fixture
def own():
    """Workers that no other test shares."""
    with Workers(1, timeout=60) as workers:
        yield workers


def search(workers, user, puzzle):
    return workers.run(user, puzzle.quick, solving.search, puzzle, 0, ())


def alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


async def test_a_job_that_ignores_its_deadline_is_killed(own):
    pid = await own.slow.run(60, os.getpid)
    with pytest.raises(TimeoutError):
        await own.slow.run(0.1, time.sleep, 600)
    assert await own.slow.run(60, os.getpid) != pid
    assert not alive(pid)


async def test_a_worker_that_dies_at_work_is_replaced(own):
    with pytest.raises(WorkerDiedError):
        await own.chore(os._exit, 1)
    assert (await search(own, 1, SMALL)).status == "complete"


async def test_a_worker_that_dies_at_rest_is_replaced(own):
    pid = await own.chore(os.getpid)
    os.kill(pid, signal.SIGKILL)
    await until(lambda: not alive(pid))
    await asyncio.sleep(0.3)  # for the pool to notice; a job sent sooner fails, as above
    assert await own.chore(os.getpid) != pid


async def test_a_full_queue_turns_long_searches_away_but_not_small_ones(own):
    long = Puzzle.parse(HOPELESS)
    running = [asyncio.create_task(search(own, user, long)) for user in range(own.slow.capacity)]
    await asyncio.sleep(0)
    with pytest.raises(AlreadySearchingError):
        await search(own, 0, long)
    with pytest.raises(BusyError):
        await search(own, 99, long)
    assert [str(each) for each in (await search(own, 0, SMALL)).solutions] == ["8 ÷ (3 − 8 ÷ 3)"]
    assert not any(task.done() for task in running)
    for task in running:
        task.cancel()
    await asyncio.wait(running)
    assert own.slow.users == set()


async def test_long_searches_yield_the_processor(workers):
    assert await workers.slow.run(60, os.nice, 0) > await workers.chore(os.nice, 0) == os.nice(0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
async def test_a_workers_memory_is_capped(workers):
    with pytest.raises(MemoryError):
        await workers.slow.run(60, bytes, MEMORY_CAP)
