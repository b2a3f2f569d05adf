"""Discord's time, which is the time that players see and that stamps their answers.

The host's clock may be off by many seconds, or be set while the bot runs. So it gives only the
first guess. From then on the bot counts elapsed seconds, and corrects the count whenever Discord
proves it wrong.
"""

from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from time import monotonic
from types import SimpleNamespace

import aiohttp
import discord

TRUSTED_FOR = 600  # seconds since Discord last gave its time, over which no host drifts far


class DiscordClock:
    """Call it for the time."""

    def __init__(self) -> None:
        self._offset = discord.utils.utcnow().timestamp() - monotonic()
        self._checked: float | None = None

    def __call__(self) -> datetime:
        return datetime.fromtimestamp(monotonic() + self._offset, UTC)

    def host_error(self) -> float:
        """How many seconds the host's own clock is ahead."""
        return (discord.utils.utcnow() - self()).total_seconds()

    def checked_lately(self) -> bool:
        return self._checked is not None and monotonic() - self._checked < TRUSTED_FOR

    def has_passed(self, moment: datetime) -> None:
        """Learn from a time in Discord's past, such as that of an interaction's id."""
        self._offset = max(self._offset, moment.timestamp() - monotonic())

    def learn(self, date: datetime, asked: float) -> None:
        """Learn from a response that has just come, to a request made at `asked` (monotonic).

        Discord wrote its date in between, rounded down to the second. A clock that agrees with
        that stays as it is, and any other moves no further than it must.
        """
        self._offset = min(self._offset, date.timestamp() + 1 - asked)
        self.has_passed(date)
        self._checked = asked

    def follow(self, trace: aiohttp.TraceConfig) -> None:
        """Learn from the `Date` header of every response that `trace` sees."""

        async def asking(_: object, request: SimpleNamespace, __: object) -> None:
            request.asked = monotonic()

        async def answered(
            _: object, request: SimpleNamespace, end: aiohttp.TraceRequestEndParams
        ) -> None:
            with suppress(KeyError, ValueError):
                self.learn(parsedate_to_datetime(end.response.headers["Date"]), request.asked)

        trace.on_request_start.append(asking)
        trace.on_request_end.append(answered)
