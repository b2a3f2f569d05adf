import asyncio
import os
import signal
import sys
import time
from pathlib import Path

import pytest

from bot import workers as workers_module
from bot.games import solving
from bot.hosting import quota
from bot.workers import AlreadySearchingError, BusyError, WorkerDiedError, Workers
from solver import Puzzle, PuzzleError
from tests.loopback import until
from tests.loopback.game import HOPELESS

SMALL = Puzzle.parse("3 3 8 8")

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")


@pytest.fixture
def own():
    """Workers that no other test shares."""
    with Workers(1, timeout=60) as workers:
        yield workers


def search(workers, user, puzzle):
    return workers.run(user, puzzle.quick, solving.search, puzzle, 0, True)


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


async def test_a_jobs_own_error_comes_back_with_its_traceback(workers):
    pid = await workers.chore(os.getpid)
    with pytest.raises(PuzzleError) as raised:
        await workers.chore(Puzzle.parse, "")
    assert "in parse" in raised.value.__notes__[0]
    assert await workers.chore(os.getpid) == pid


async def test_a_worker_that_dies_at_work_is_replaced(own):
    with pytest.raises(WorkerDiedError):
        await own.chore(os._exit, 1)
    assert (await search(own, 1, SMALL)).status == "complete"


async def test_a_worker_that_dies_at_rest_is_replaced(own):
    pid = await own.chore(os.getpid)
    os.kill(pid, signal.SIGKILL)
    await asyncio.to_thread(os.waitpid, pid, 0)
    assert await own.chore(os.getpid) != pid


async def test_an_idle_search_worker_goes_and_the_quick_one_stays(monkeypatch):
    monkeypatch.setattr(workers_module, "IDLE", 0.01)
    with Workers(1, timeout=60) as workers:
        quick, slow = await workers.chore(os.getpid), await workers.slow.run(60, os.getpid)
        await until(lambda: not alive(slow))
        assert await workers.slow.run(60, os.getpid) != slow
        assert await workers.chore(os.getpid) == quick
    assert not alive(quick)


async def test_a_second_worker_starts_only_when_the_first_is_busy():
    with Workers(2, timeout=60) as workers:
        first = await workers.slow.run(60, os.getpid)
        assert await workers.slow.run(60, os.getpid) == first
        long = asyncio.create_task(workers.slow.run(600, time.sleep, 600))
        await until(lambda: len(workers.slow._free) == 1)
        assert await workers.slow.run(60, os.getpid) != first
    with pytest.raises(WorkerDiedError):
        await long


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


async def test_long_searches_yield_the_processor(own):
    assert await own.slow.run(60, os.nice, 0) > await own.chore(os.nice, 0) == os.nice(0)


@on_linux
async def test_a_worker_gets_what_the_quota_leaves_and_outlives_running_out(monkeypatch):
    monkeypatch.setattr(quota, "read", lambda: quota.Quota(1, 256 * quota.MB))
    with Workers(1, timeout=60) as workers:
        pid = await workers.slow.run(60, os.getpid)
        with pytest.raises(MemoryError) as raised:
            await workers.slow.run(60, exec, "import numpy; numpy.ones(160_000_000, 'int8')")
        assert raised.type is MemoryError
        await workers.slow.run(60, exec, "import numpy; bytes(90_000_000)")
        assert await workers.slow.run(60, os.getpid) == pid


@on_linux
async def test_numpy_loads_however_little_memory_there_is(monkeypatch):
    monkeypatch.setattr(quota, "read", lambda: quota.Quota(1, 128 * quota.MB))
    with Workers(1, timeout=60) as workers:
        await workers.slow.run(60, exec, "import bot.games.solving, numpy")


@on_linux
async def test_the_kernel_is_told_to_kill_a_worker_before_the_bot(workers):
    assert await workers.slow.run(60, Path("/proc/self/oom_score_adj").read_text) == "1000\n"


async def test_a_search_brings_no_heavy_library_into_its_worker(own):
    await search(own, 1, SMALL)
    loaded = await own.chore(eval, "list(__import__('sys').modules)")
    assert not {"asyncio", "discord", "numpy", "sqlalchemy"}.intersection(loaded)
