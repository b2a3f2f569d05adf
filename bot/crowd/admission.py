"""Bounds the work in hand, so that a crowd makes the bot slower and does not bring it down.

Work starts at once while there is a free turn. Past that, a sudden crowd is acknowledged and waits
in line. A crowd that keeps coming is refused instead, since a line that never clears would only
add a second request to each reply. A refusal costs half as much as an answer, so in a flood only
some are sent, and Discord itself tells the others that the bot did not respond.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import datetime

from bot.crowd.budgets import Allowance, Budgets, SlowDownError
from bot.services import Clock
from bot.times.clock import DiscordClock

log = logging.getLogger(__name__)

TURNS = 200  # interactions that are worked on at once
MOST_FOR_ONE_USER = 3  # of those, or in line
LINE = Allowance(2300, 0.1)  # places in the line for a turn
LONGEST_WAIT = 30  # seconds in that line
REFUSALS = Allowance(300, 0.05)  # replies that say "busy"
# Under way without a turn: enough for the whole line, if Discord takes 0.3 s over each. Each needs
# a connection of its own, and a process can often open only 1,024.
QUICK_RESPONSES = 300
TOO_OLD = 2.7  # seconds, after which a first response would not reach Discord within its three
LONGEST_SENDING = 15  # seconds for Discord to take a reply
LONGEST_FINISH = 3  # seconds for the work in hand, when the bot is stopped


class DroppedError(Exception):
    """The interaction gets no reply. The text is the reason, as the metrics name it."""


class OverloadedError(Exception):
    """The interaction got no turn, so none of its work was done."""


@asynccontextmanager
async def sending() -> AsyncIterator[None]:
    """Gives up on a reply that Discord leaves hanging, which would hold its place for minutes."""
    try:
        async with asyncio.timeout(LONGEST_SENDING):
            yield
    except TimeoutError:
        raise DroppedError("hung") from None


class Admission:
    def __init__(self, clock: Clock, budgets: Budgets) -> None:
        self._clock, self._budgets = clock, budgets
        self._turns = asyncio.Semaphore(TURNS)
        self._quick_responses = asyncio.Semaphore(QUICK_RESPONSES)
        self._in_hand: Counter[int] = Counter()  # by user: with a turn, or in line for one
        self._all_done = asyncio.Event()
        self._stopping = False
        self.refused: Counter[str] = Counter()  # by reason

    @property
    def in_hand(self) -> int:
        return self._in_hand.total()

    def refuse(self, reason: str) -> None:
        self.refused[reason] += 1
        log.getChild(reason).warning("An interaction was not served: %s", reason)

    async def finish(self) -> None:
        """Take no more interactions, and give those in hand a moment to get their replies."""
        self._stopping = True
        if self._in_hand:
            self._all_done.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._all_done.wait(), LONGEST_FINISH)

    def is_worth_reading(self, created_at: datetime) -> bool:
        """Asked before anything is spent on an interaction, even on parsing it."""
        has = self._budgets.has
        if self._stopping:
            self.refuse("stopping")
        elif self.age(created_at) > TOO_OLD:
            self.refuse("expired")
        elif self._turns.locked() and not (has(LINE) or has(REFUSALS)):
            self.refuse("flood")
        else:
            return True
        return False

    def age(self, created_at: datetime) -> float:
        """Seconds since an interaction was made, or 0 if the bot cannot be sure of the time.

        A clock that had run ahead would drop everything, and get no response to correct it.
        """
        if isinstance(self._clock, DiscordClock) and self._clock.checked_lately():
            return (self._clock() - created_at).total_seconds()
        return 0

    @asynccontextmanager
    async def quick_response(self, created_at: datetime) -> AsyncIterator[None]:
        """For sending a first response that took no turn, unless it expires while it waits."""
        async with self._quick_responses, sending():
            if self.age(created_at) > TOO_OLD:
                raise DroppedError("expired")
            yield

    @asynccontextmanager
    async def turn(
        self, user_id: int, acknowledge: Callable[[], Awaitable[None]]
    ) -> AsyncIterator[None]:
        """Whoever has to wait is acknowledged first."""
        if self._in_hand[user_id] >= MOST_FOR_ONE_USER:
            raise SlowDownError
        must_wait = self._turns.locked()
        if must_wait and not self._budgets.take(LINE):
            raise OverloadedError if self._budgets.take(REFUSALS) else DroppedError("flood")
        self._in_hand[user_id] += 1
        try:
            await (self._wait(acknowledge) if must_wait else self._turns.acquire())
            try:
                yield
            finally:
                self._turns.release()
        finally:
            self._in_hand[user_id] -= 1
            if not self._in_hand[user_id]:
                del self._in_hand[user_id]
            if not self._in_hand:
                self._all_done.set()

    async def _wait(self, acknowledge: Callable[[], Awaitable[None]]) -> None:
        await acknowledge()
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await self._turns.acquire()
        except TimeoutError:
            raise OverloadedError from None
