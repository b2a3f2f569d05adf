"""The one policy for sending what is due: how long a claim lasts, and when to try again."""

import asyncio
import logging
from collections.abc import Awaitable
from datetime import datetime, timedelta
from typing import TypeVar

from bot.games.errors import DiscordTroubleError, UndeliverableError
from bot.store.database import StoreError

log = logging.getLogger(__name__)
T = TypeVar("T")

CLAIM = timedelta(minutes=2)
SEND_TIMEOUT = 45  # seconds; well inside the claim
LIVE_CLAIM = timedelta(seconds=15)  # where players are waiting; it is the timeout and the retry too
RETRY_SOON = timedelta(minutes=1)
RETRY_LATER = timedelta(minutes=30)  # when an admin has to act first
PASSING = "discord"  # the one kind of trouble that needs no admin


def is_claimable(due_at: datetime | None, claimed_until: datetime | None, now: datetime) -> bool:
    return due_at is not None and max(due_at, claimed_until or now) <= now


async def tried(
    guild_id: int, sending: Awaitable[T], live: bool = False
) -> tuple[T | None, str | None]:
    """The result, or else the trouble: `PASSING`, or the text of an UndeliverableError.

    Any other error is the scheduler's to report, and its job comes again when its claim lapses.
    """
    try:
        async with asyncio.timeout(LIVE_CLAIM.total_seconds() if live else SEND_TIMEOUT):
            return await sending, None
    except UndeliverableError as error:
        return None, str(error)
    except (DiscordTroubleError, StoreError, TimeoutError) as error:
        log.warning("Could not post in server %d, and will try again: %r", guild_id, error)
        return None, PASSING


def wait_after(trouble: str) -> timedelta:
    return RETRY_SOON if trouble == PASSING else RETRY_LATER
