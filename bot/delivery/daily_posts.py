"""The repeating pass that sends Discord whatever the database says is due."""

import asyncio
import logging
import math
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING, TypeVar

import aiohttp
import discord
from discord.ext import tasks

from bot import internals
from bot.delivery import pacing
from bot.games.daily import posting, upkeep, uptime
from bot.games.daily.posting import Delivery, UndeliverableError
from bot.games.daily.service import Daily
from bot.store.database import StoreError
from bot.store.records import Post
from bot.views import post as views
from bot.views.words import speaking

if TYPE_CHECKING:
    from bot.client import Make24

log = logging.getLogger(__name__)
T = TypeVar("T")

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
INTERVAL = 10  # seconds between passes, and so between two edits of a post's counts
PASSES_AT_ONCE = 30  # after a jump of the clock, the loop replays every turn that it missed
EDITS_AT_ONCE = 5  # each reads the database, and a burst of those would hold up the answers
CLOCK_SKEW = timedelta(minutes=5)


def missing_permissions(channel: discord.TextChannel | discord.Thread) -> list[str]:
    unused = "send_messages" if isinstance(channel, discord.Thread) else "send_messages_in_threads"
    held = dict(channel.permissions_for(channel.guild.me))
    return [name for name, needed in PERMISSIONS if needed and name != unused and not held[name]]


class DailyPosts:
    def __init__(self, client: "Make24", daily: Daily) -> None:
        self.client = client
        self.daily = daily
        self.uptime = uptime.Uptime(client.services.database, client.services.clock)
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
        await self._roll_call(ours)
        due = [
            id
            for id in await posting.due(self.client.services)
            if id not in self.waiting and ours(id)
        ]
        self.last_pass = time.monotonic()
        self.waiting.update(due)
        try:
            await self._each(due, self.serve, self._at_once)
        finally:
            self.waiting.difference_update(due)
        if len(self.waiting) < self._at_once:  # new posts come before new counts
            stale = await posting.take_stale_posts(self.client.services, count, live)
            stale, self._unedited = list({*stale, *self._unedited}), set()
            left = await self._each(stale, self._update_counts, EDITS_AT_ONCE)
            self._unedited.update(left)
        await upkeep.purge(
            self.client.services, lambda id: ours(id) and not self.client.get_guild(id)
        )

    async def _roll_call(self, ours: Callable[[int], bool]) -> None:
        if self.roll_call_due:
            # Cleared first, so that a server that comes or goes meanwhile asks for another.
            self.roll_call_due = False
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

    async def _deliver(self, delivery: Delivery) -> tuple[int, int]:
        """Send a post, or find it if an earlier try got through. Gives channel and message ids."""
        try:
            if delivery.earlier and (found := await self._find(delivery.earlier)):
                return found.channel.id, found.id
            channel = await self._channel(delivery.post)
            reply = await views.post(delivery)
            await delivery.record_try()
            role = delivery.role_id
            message = await channel.send(
                **reply.to_send(),
                nonce=delivery.post.nonce,
                allowed_mentions=discord.AllowedMentions(
                    everyone=False, users=False, roles=[discord.Object(role)] if role else False
                ),
            )
        except discord.NotFound as error:
            raise UndeliverableError("channel") from error
        except discord.HTTPException as error:
            if pacing.worth_retrying(error):
                raise
            log.warning("Discord refused the post in server %d: %s", delivery.post.guild_id, error)
            raise UndeliverableError("forbidden") from error
        return channel.id, message.id

    async def _channel(self, post: Post) -> discord.TextChannel | discord.Thread:
        # The client's own look-up would try every server. An archived thread is not in the cache.
        guild = self.client.get_guild(post.guild_id)
        cached = guild.get_channel_or_thread(post.channel_id) if guild else None
        channel = cached or await self.client.fetch_channel(post.channel_id)
        if not isinstance(channel, discord.TextChannel | discord.Thread):
            raise UndeliverableError("channel")
        # Looking first spares a refused request: too many of those get the address banned.
        if missing := missing_permissions(channel):
            raise UndeliverableError(" ".join(missing))
        return channel

    async def _find(self, post: Post) -> discord.Message | None:
        channel = self.client.get_partial_messageable(post.channel_id)
        with suppress(discord.NotFound, discord.Forbidden):
            async for message in channel.history(after=post.tried_at - CLOCK_SKEW, limit=1000):
                if message.author == self.client.user and views.is_post(message, post):
                    return message
        return None

    async def _update_counts(self, post: Post) -> None:
        if post.message_id is None or not self.client.get_guild(post.guild_id):
            return
        challenge, role_id = await posting.challenge_of(self.client.services, self.daily, post)
        with speaking(self.client.language_of(post.guild_id)):
            text = views.challenge_text(challenge, role_id)
        channel = self.client.get_partial_messageable(post.channel_id)
        try:
            async with asyncio.timeout(posting.SEND_TIMEOUT):
                await channel.get_partial_message(post.message_id).edit(content=text)
        except (TimeoutError, aiohttp.ClientError, discord.DiscordServerError):
            self._unedited.add(post)
        except discord.HTTPException as error:  # deleted, archived or hidden
            log.debug("Cannot update the counts in server %d: %s", post.guild_id, error)

    async def _each(
        self, items: Sequence[T], action: Callable[[T], Awaitable[None]], at_once: int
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
                        await self.daily.score_writer.give_way()
                        await action(item)
                except StoreError as error:
                    left.extend([item, *queue])  # the rest would fail too
                    queue.clear()
                    log.warning("Scheduled work waits for the database: %s", error)
                except Exception:
                    log.exception("Scheduled work failed for %s", item)

        await asyncio.gather(*(work() for _ in range(min(len(items), at_once))))
        return left
