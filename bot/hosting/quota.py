"""The processors and memory that the bot may use, and how many searches fit in them.

In a container, `os.cpu_count()` tells of the whole host. The container's share is in the files of
its control group, in either of Linux's two versions of them.
"""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

MB = 1_000_000
AT_REST = 140 * MB  # the bot with its quick worker
ONE_SEARCH = 110 * MB  # a worker at the peak of any search
LEAST_FOR_A_WORKER = 40 * MB  # with less, NumPy would not load
MOST_FOR_A_WORKER = 2000 * MB
MOST_WORKERS = 4


@dataclass(frozen=True)
class Quota:
    cores: float
    memory: float  # in bytes, and infinite where it is not known

    def workers(self) -> int:
        """How many long searches can run at once."""
        fitting = (self.memory - AT_REST) / ONE_SEARCH
        return max(1, int(min(self.cores, fitting, MOST_WORKERS)))

    def memory_for_each(self, workers: int) -> int:
        share = (self.memory - AT_REST) / workers
        return int(min(max(share, LEAST_FOR_A_WORKER), MOST_FOR_A_WORKER))


def read(root: Path = Path("/")) -> Quota:
    """The tightest of the machine's own limits and those of the control groups around the bot."""
    if sys.platform != "linux":
        return Quota(os.cpu_count() or 1, math.inf)
    cores: list[float] = [len(os.sched_getaffinity(0))]
    memory = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    for group in _groups(root):
        memory += _numbers(group, "memory.max", "memory.limit_in_bytes")
        match _numbers(group, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [allowed, period]:
                cores.append(allowed / period)
    return Quota(min(cores), min(memory))


def _groups(root: Path) -> Iterator[Path]:
    """The folder of each of this process's groups, and of every group above those."""
    for line in _text(root / "proc/self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        own = Path(path.lstrip("/"))
        for group in own, *own.parents:
            yield root / "sys/fs/cgroup" / controllers / group


def _numbers(group: Path, *files: str) -> list[int]:
    """Where there is no limit, a file has "max" or -1 in place of the number."""
    return [int(word) for file in files for word in _text(group / file).split() if word.isdigit()]


def _text(file: Path) -> str:
    with suppress(OSError):
        return file.read_text("utf-8")
    return ""
