"""The bot as a real process, in a folder and a process group of its own."""

import asyncio
import contextlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

from . import payloads

ROOT = Path(__file__).parents[2]

# How long a wait lasts before it fails. It only ends a test that is stuck, so it is generous.
PATIENCE = 60


def skip(folder, **span):
    """Move on Discord's clock, and that of every hurried bot in this folder, now or to come."""
    payloads.skipped.append(timedelta(**span))
    _add_seconds(folder / "skipped", span)


def skew(folder, **span):
    """Set the host's clock of those bots ahead, or with a negative span back. No time passes."""
    _add_seconds(folder / "skew", span)


def _add_seconds(path, span):
    with path.open("a") as file:
        print(timedelta(**span).total_seconds(), file=file)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def until(condition):
    """Wait for a condition to give something true, and return that."""
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):  # noqa: ASYNC110 (other processes set no events)
            await asyncio.sleep(0.02)
    return result


class BotProcess:
    """Settings are environment variables, and None unsets one. To restart, reuse the folder.

    A `hurried` bot waits less, and has clocks that `skip` and `skew` move. An `impatient` one
    gives up sooner on Discord and the database. See the launcher. `code` is the checkout to run.
    """

    def __init__(
        self,
        discord,
        folder,
        *arguments,
        hurried=True,
        impatient=False,
        quiet=False,
        code=ROOT,
        **settings,
    ):
        self.discord, self.folder, self.quiet, self.code = discord, folder, quiet, code
        self.arguments = arguments  # of `make24-bot`
        environment = {
            "PYTHONPATH": code,
            "PYTHONUTF8": 1,
            "HOME": folder,
            "DISCORD_TOKEN": discord.token,
            "DATABASE_URL": f"sqlite:///{folder / 'make24.db'}",
            "SOLVE_WORKERS": 1,
            "LOOPBACK_HURRIED": 1 if hurried else None,
            "LOOPBACK_IMPATIENT": 1 if impatient else None,
        } | settings
        self.environment = {key: str(it) for key, it in environment.items() if it is not None}

    async def __aenter__(self):
        with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".log", delete=False) as log:
            self._log = Path(log.name)
            self.process = await asyncio.create_subprocess_exec(
                *(
                    sys.executable,
                    "-P",
                    self.code / "tests/loopback/launcher.py",
                    self.discord.address,
                ),
                *self.arguments,
                cwd=self.folder,
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    async def __aexit__(self, *_):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        await self.process.wait()
        if not self.quiet:
            print(self.log)  # pytest shows it when the test fails.

    @property
    def log(self):
        return self._log.read_text("utf-8", "replace")

    async def ready(self):
        await self.says("Ready as")

    async def says(self, words):
        await until(lambda: self.process.returncode is not None or words in self.log)
        assert words in self.log

    async def kill(self):
        """SIGKILL, for the main process alone."""
        self.process.kill()
        await self.process.wait()

    async def exit_status(self):
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    def helpers(self):
        """The id and niceness of each live process that the bot started, even as an orphan."""
        table = subprocess.check_output(["ps", "-A", "-o", "pgid=,pid=,state=,nice="], text=True)
        return {
            int(pid): int(nice)
            for group, pid, state, nice in map(str.split, table.splitlines())
            if int(group) == self.process.pid != int(pid) and state[0] != "Z"
        }

    def megabytes(self):
        """The main process's resident memory, on Linux."""
        pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self):
        """Of all the main process's threads, on Linux."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads) / 1e9

    def long_searcher(self):
        """The id of a worker for long searches, which runs at a lower priority."""
        return next((pid for pid, nice in self.helpers().items() if nice > os.nice(0)), None)
