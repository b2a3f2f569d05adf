"""The repeating pass that sends Discord whatever the database says is due."""

import asyncio
import logging
import math
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

import aiohttp
import discord
from discord.ext import tasks

from bot import internals
from bot.delivery import pacing
from bot.games.daily import posting, upkeep, uptime
from bot.games.daily.posting import Delivery
from bot.games.daily.recovery import Recovery
from bot.games.daily.reminders import Reminder
from bot.games.daily.service import Daily
from bot.store.database import StoreError
from bot.store.records import Post
from bot.views import post as views
from bot.views import reminders
from bot.views.words import speaking

if TYPE_CHECKING:
    from bot.client import Make24

log = logging.getLogger(__name__)
T = TypeVar("T")

INTERVAL = 10  # seconds between passes, and so between two edits of a post's counts
PASSES_AT_ONCE = 30  # after a jump of the clock, the loop replays every turn that it missed
# The least seconds between the starts of two jobs, since a burst would hold up the answers.
BETWEEN_POSTS, BETWEEN_EDITS = 0.01, 0.08


class DailyPosts:
    def __init__(self, client: "Make24", daily: Daily) -> None:
        self.client = client
        self.daily = daily
        self.uptime = uptime.Uptime(client.services.database, client.services.clock)
        self.recovery = Recovery(client.services, daily)
        self.roll_call_due = True
        self.waiting: set[int] = set()  # servers that some pass has taken on
        self.last_pass = -math.inf
        self.results: Counter[str] = Counter()
        # Two seconds' worth of posts under way keep the pace up while Discord is slow.
        self._at_once = math.ceil(2 * client.pacer.rate) + 1
        self._slots = asyncio.Semaphore(self._at_once)
        self._unedited: set[Post] = set()  # their counts failed to go out, and are tried again
        self._passes: set[asyncio.Task[None]] = set()

    @tasks.loop(seconds=INTERVAL)
    async def loop(self) -> None:
        # Passes overlap, so that neither a long queue nor a hung request holds up the next.
        if len(self._passes) < PASSES_AT_ONCE:
            self._passes.add(task := asyncio.create_task(self._try_tick()))
            task.add_done_callback(self._passes.discard)

    async def stop(self) -> None:
        self.loop.cancel()
        for task in self._passes:
            task.cancel()
        await asyncio.gather(*self._passes, return_exceptions=True)

    async def _try_tick(self) -> None:
        try:
            with pacing.in_bulk():
                await self.tick()
        except StoreError as error:
            log.warning("The scheduler cannot use the database, and will try again: %s", error)
        except Exception:
            log.exception("The scheduler's pass failed, and will be repeated")

    async def tick(self) -> None:
        """One pass. It is safe to repeat, and to run in two processes at once."""
        count, live = self.client.shard_count or 1, self.client.live_shards()

        def ours(guild_id: int) -> bool:
            return uptime.shard_of(guild_id, count) in live

        internals.forget_lapsed_limits(self.client.http)
        await self.uptime.beat(count, live)
        await self.daily.refresh()
        await self.client.names.save()
        await self._roll_call(ours)
        await self.recovery.check(ours)
        due = [
            id
            for id in await posting.due(self.client.services)
            if id not in self.waiting and ours(id)
        ]
        self.last_pass = time.monotonic()
        self.waiting.update(due)
        try:
            await self._each(due, self.serve, BETWEEN_POSTS)
        finally:
            self.waiting.difference_update(due)
        if len(self.waiting) < self._at_once:  # new posts come before new counts
            stale = await posting.take_stale_posts(self.client.services, count, live)
            stale, self._unedited = list({*stale, *self._unedited}), set()
            left = await self._each(stale, self._redraw, BETWEEN_EDITS)
            self._unedited.update(left)
        await upkeep.purge(
            self.client.services, lambda id: ours(id) and not self.client.get_guild(id)
        )

    async def _roll_call(self, ours: Callable[[int], bool]) -> None:
        if self.roll_call_due:
            # Cleared first, so that a server that comes or goes meanwhile asks for another.
            self.roll_call_due = False
            self.recovery.look_again()  # a shard may have joined
            try:
                await upkeep.roll_call(
                    self.client.services, ours, {g.id for g in self.client.guilds}
                )
            except Exception:
                self.roll_call_due = True
                raise

    async def serve(self, guild_id: int) -> None:
        """Do what is due in one server, unless Discord is having an outage there."""
        guild = self.client.get_guild(guild_id)
        if guild and not guild.unavailable:
            with speaking(self.client.language_of(guild_id)):
                if result := await posting.advance(
                    self.client.services, self.daily, guild_id, self._deliver
                ):
                    self.results[result] += 1
        self.waiting.discard(guild_id)

    async def _deliver(self, delivery: Delivery | Reminder) -> Post:
        if isinstance(delivery, Reminder):
            reply, marker = reminders.reminder(delivery), reminders.marker(delivery.post)
        else:
            reply, marker = await views.post(delivery), views.marker(delivery.post)
        return await self.client.courier.send_once(delivery.post, reply, marker)

    async def _redraw(self, post: Post) -> None:
        client, guild_id = self.client, post.guild_id
        if post.message_id is None or not client.get_guild(guild_id):
            return
        if delivery := await posting.redrawn(client.services, self.daily, post):
            with speaking(client.language_of(guild_id)):
                reply = await views.post(delivery)
            try:
                async with asyncio.timeout(posting.SEND_TIMEOUT):
                    await client.courier.edit(guild_id, post.channel_id, post.message_id, reply)
            except (TimeoutError, aiohttp.ClientError, discord.HTTPException):
                self._unedited.add(post)

    async def _each(
        self, items: Sequence[T], action: Callable[[T], Awaitable[None]], pause: float
    ) -> list[T]:
        """Act on some items at a time. One that fails or hangs does not hold up the others.

        Gives those that were left because the database failed.
        """
        queue, left = deque(items), list[T]()

        async def work() -> None:
            while queue:
                item = queue.popleft()
                try:
                    async with self._slots:
                        await self.daily.score_writer.give_way(pause)
                        await action(item)
                except StoreError as error:
                    left.extend([item, *queue])  # the rest would fail too
                    queue.clear()
                    log.warning("Scheduled work waits for the database: %s", error)
                except Exception:
                    log.exception("Scheduled work failed for %s", item)

        await asyncio.gather(*(work() for _ in range(min(len(items), self._at_once))))
        return left
