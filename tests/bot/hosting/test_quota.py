"""Fitting the workers to a container, whose files are copied into a scratch folder."""

import os
import sys

import pytest

from bot import config
from bot.hosting import doctor, quota
from bot.hosting.quota import MB, Quota

MiB = 2**20
NO_LIMIT = "9223372036854771712"  # as the first version of control groups writes it

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="control groups are Linux's")


@pytest.fixture
def read(tmp_path, monkeypatch):
    """On a host of 64 cores, for a process in these groups and with these files."""
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64))

    def read(groups, files):
        files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
        for name, text in (files | {"proc/self/cgroup": groups}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        return quota.read(tmp_path)

    return read


def test_a_container(read):
    files = {"memory.max": 256 * MiB, "cpu.max": "50000 100000"}
    assert read("0::/", files) == Quota(0.5, 256 * MiB)


def test_a_container_on_an_older_host(read):
    files = {
        "memory/memory.limit_in_bytes": 256 * MiB,
        "cpu,cpuacct/cpu.cfs_quota_us": 200000,
        "cpu,cpuacct/cpu.cfs_period_us": 100000,
    }
    groups = "4:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n0::/"
    assert read(groups, files) == Quota(2, 256 * MiB)


def test_a_service_is_held_by_the_tightest_group_above_it(read):
    files = {
        "bots.slice/memory.max": 300 * MiB,
        "bots.slice/cpu.max": "max 100000",
        "bots.slice/make24.service/memory.max": 400 * MiB,
        "bots.slice/make24.service/cpu.max": "300000 100000",
    }
    assert read("0::/bots.slice/make24.service", files) == Quota(3, 300 * MiB)


def test_with_no_limit_the_machine_is_the_limit(read, tmp_path):
    files = {
        "memory.max": "max",
        "memory/memory.limit_in_bytes": NO_LIMIT,
        "cpu/cpu.cfs_quota_us": -1,
        "cpu/cpu.cfs_period_us": 100000,
    }
    machine = Quota(64, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    assert read("4:memory:/\n1:cpu:/\n0::/", files) == machine == quota.read(tmp_path / "nowhere")


@pytest.mark.parametrize(
    ("cores", "mebibytes", "workers"),
    [(64, 128, 1), (64, 256, 1), (64, 512, 3), (0.25, 512, 1), (2, 512, 2), (64, 8192, 4)],
)
def test_the_default_pool_fits(monkeypatch, tmp_path, cores, mebibytes, workers):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SOLVE_WORKERS", raising=False)
    monkeypatch.setattr(quota, "read", lambda: Quota(cores, mebibytes * MiB))
    assert config.load().solve_workers == workers
    assert doctor.memory(workers).well == (mebibytes >= 256)


def test_too_many_workers_get_advice(monkeypatch):
    monkeypatch.setattr(quota, "read", lambda: Quota(4, 300 * MB))
    assert str(doctor.memory(2)) == (
        "Memory: long searches run 2 at a time, each in up to 80 MB, so the largest will stop "
        "early. Give the bot 360 MB, or lower SOLVE_WORKERS."
    )
