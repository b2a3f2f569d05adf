"""Point discord.py at the loopback Discord, then do just what `python -m bot` does."""

import os
import runpy
import signal
import sys
import time
from datetime import UTC, datetime, timedelta
from functools import partialmethod
from pathlib import Path

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


def seconds_in(file):
    return sum(map(float, Path(file).read_text().split()))


def take_over_clocks():
    """Time that the test skips passes on both of the host's clocks. A skew sets only its date."""
    from bot.times import clock

    def utcnow():
        return datetime.now(UTC) + timedelta(seconds=seconds_in("skipped") + seconds_in("skew"))

    Path("skipped").touch()
    Path("skew").touch()
    discord.utils.utcnow = utcnow
    clock.monotonic = lambda: time.monotonic() + seconds_in("skipped")


def hurry():
    """Shorten the waits that would make up most of a test."""
    client = discord.AutoShardedClient
    client.__init__ = partialmethod(client.__init__, guild_ready_timeout=0.1)
    client.before_identify_hook = _no_wait

    from bot.delivery import scheduler

    scheduler.Scheduler.loop.change_interval(seconds=0.2)
    scheduler.TURNS_A_PASS = 1


def lose_patience():
    """Shorten the time limits, for a test that waits one out. A busy machine may hit them too."""
    from bot.crowd import admission
    from bot.games import retrying
    from bot.store import database, sqlite

    admission.LONGEST_SENDING = 6
    retrying.SEND_TIMEOUT = database.PATIENCE = 3
    sqlite.BUSY_TIMEOUT = 1


async def _no_wait(*_, **__):
    """Stands in for the five seconds between two logins."""


if __name__ == "__main__":
    # A test run that a shell started in the background would pass on an ignored Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    address = sys.argv.pop(1)
    Route.BASE = f"http://{address}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/")
    if os.environ.get("LOOPBACK_HURRIED"):
        take_over_clocks()
        hurry()
    if os.environ.get("LOOPBACK_IMPATIENT"):
        lose_patience()
    runpy.run_module("bot", run_name="__main__", alter_sys=True)
