"""The bot as a real process, in a folder and a process group of its own."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent

# How long a wait lasts before it fails. It only ends a test that is stuck, so it is generous.
PATIENCE = 60


async def until(condition):
    """Wait for a condition to give something true, and return that."""
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):  # noqa: ASYNC110 (other processes set no events)
            await asyncio.sleep(0.02)
    return result


class BotProcess:
    """Settings are environment variables, and None unsets one. To restart, reuse the folder."""

    def __init__(self, discord, folder, **settings):
        self.discord, self.folder = discord, folder
        environment = {
            "PYTHONPATH": HERE.parents[1],
            "PYTHONUTF8": 1,
            "HOME": folder,
            "DISCORD_TOKEN": discord.token,
            "DATABASE_URL": f"sqlite:///{folder / 'make24.db'}",
            "SOLVE_WORKERS": 1,
        } | settings
        self.environment = {key: str(it) for key, it in environment.items() if it is not None}

    async def __aenter__(self):
        self._earlier_logins = self.discord.gateway.logins
        with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".log", delete=False) as log:
            self._log = Path(log.name)
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", HERE / "launcher.py", self.discord.address),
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
        print(self.log)  # pytest shows it when the test fails.

    @property
    def log(self):
        return self._log.read_text("utf-8", "replace")

    async def ready(self, shards=1):
        """Wait until this many shards have logged in and the commands are there."""
        logins, discord = self._earlier_logins + shards, self.discord
        await until(
            lambda: (
                self.process.returncode is not None
                or (discord.commands and discord.gateway.logins >= logins)
            )
        )
        assert self.process.returncode is None, self.log

    async def exit_status(self):
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    def helpers(self):
        """The id and `ps` state of each live process that the bot started, even as an orphan."""
        table = subprocess.check_output(["ps", "-A", "-o", "pgid=,pid=,state="], text=True)
        return {
            int(pid): state[0]
            for group, pid, state in map(str.split, table.splitlines())
            if int(group) == self.process.pid != int(pid) and state[0] != "Z"
        }
