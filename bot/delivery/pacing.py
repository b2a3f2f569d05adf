"""Keeps this process inside its share of Discord's limits on requests and logins."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar

from discord import HTTPException, SessionStartLimits

REQUESTS_A_SECOND = 45  # over all shards; Discord allows 50
CATCH_UP = 0.08  # seconds of lost time that are made up at once, which still stays under 50
SPARE_LOGINS = 0.05  # of the day's allowance, left for reconnecting

_in_bulk = ContextVar("in_bulk", default=False)


@contextmanager
def in_bulk() -> Iterator[None]:
    """Requests made inside let the others go first."""
    token = _in_bulk.set(True)
    try:
        yield
    finally:
        _in_bulk.reset(token)


class Pacer:
    """Spaces requests evenly. discord.py by itself slows down only once it is refused."""

    def __init__(self, share: float) -> None:
        self.rate = REQUESTS_A_SECOND * share
        self._next = 0.0
        self._line = asyncio.Lock()
        self._bulk_line = asyncio.Lock()  # lets bulk requests into the line one at a time

    async def wait(self) -> None:
        async with self._bulk_line if _in_bulk.get() else nullcontext(), self._line:
            await asyncio.sleep(self._next - time.monotonic())
            self._next = max(self._next, time.monotonic() - CATCH_UP) + 1 / self.rate


def worth_retrying(error: HTTPException) -> bool:
    """Whether Discord was busy or broken, as opposed to refusing the request itself."""
    return error.status == 429 or error.status >= 500


def login_delay(limits: SessionStartLimits, shard_count: int) -> float:
    """Seconds to wait before logging in. Discord resets the token of a bot that runs out of logins.

    Only a crash loop uses half of them, and from then on the rest are spread over the day. Discord
    does the counting, so this holds across restarts, processes and machines.
    """
    if limits.remaining >= limits.total / 2:
        return 0
    starts_left = (limits.remaining - limits.total * SPARE_LOGINS) / shard_count
    return limits.reset_after / 1000 / max(starts_left, 1)
