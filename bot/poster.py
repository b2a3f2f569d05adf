"""The repeating pass that sends Discord whatever the database says is due."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING, TypeVar

import discord
from discord.ext import tasks

from bot.games import rounds, upkeep
from bot.games.daily import Daily
from bot.games.rounds import Delivery, UndeliverableError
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
AT_ONCE = 8  # servers
CLOCK_SKEW = timedelta(minutes=5)


def missing_permissions(channel: discord.TextChannel | discord.Thread) -> list[str]:
    unused = "send_messages" if isinstance(channel, discord.Thread) else "send_messages_in_threads"
    held = dict(channel.permissions_for(channel.guild.me))
    return [name for name, needed in PERMISSIONS if needed and name != unused and not held[name]]


class Poster:
    def __init__(self, client: "Make24", daily: Daily) -> None:
        self.client = client
        self.daily = daily
        self.uptime = upkeep.Uptime(daily.database, daily.clock)
        self.roll_call_due = True

    @tasks.loop(seconds=INTERVAL)
    async def loop(self) -> None:
        try:
            await self.tick()
        except Exception:
            log.exception("The scheduler's pass failed, and will be repeated")

    async def tick(self) -> None:
        """One pass. It is safe to repeat, and to run in two processes at once."""
        count = self.client.shard_count or 1
        live = {number for number, shard in self.client.shards.items() if not shard.is_closed()}

        def ours(guild_id: int) -> bool:
            return upkeep.shard_of(guild_id, count) in live

        await self.uptime.beat(count, live)
        await self.daily.refresh()
        if self.roll_call_due:
            # Cleared first, so that a server that comes or goes meanwhile asks for another.
            self.roll_call_due = False
            try:
                await upkeep.roll_call(self.daily, ours, {g.id for g in self.client.guilds})
            except Exception:
                self.roll_call_due = True
                raise
        await _each(filter(ours, await rounds.due(self.daily)), self.serve)
        await _each(await rounds.take_stale_posts(self.daily, ours), self._update_counts)
        await upkeep.purge(self.daily, lambda id: ours(id) and not self.client.get_guild(id))

    async def serve(self, guild_id: int) -> None:
        """Do what is due in one server, unless Discord is having an outage there."""
        guild = self.client.get_guild(guild_id)
        if guild and not guild.unavailable:
            with speaking(self.client.language_of(guild_id)):
                await rounds.advance(self.daily, guild_id, self._deliver)

    async def _deliver(self, delivery: Delivery) -> tuple[int, int]:
        """Send a post, or find it if an earlier try got through. Gives channel and message ids."""
        try:
            if delivery.earlier and (found := await self._find(delivery.earlier)):
                return found.channel.id, found.id
            channel = await self._channel(delivery.post.channel_id)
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
        except discord.Forbidden as error:
            raise UndeliverableError("forbidden") from error
        return channel.id, message.id

    async def _channel(self, channel_id: int) -> discord.TextChannel | discord.Thread:
        # An archived thread is not in the cache.
        channel = self.client.get_channel(channel_id) or await self.client.fetch_channel(channel_id)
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
        guild = self.client.get_guild(post.guild_id)
        if guild is None or post.message_id is None:
            return
        challenge, role_id = await rounds.challenge_of(self.daily, post)
        channel = self.client.get_partial_messageable(post.channel_id)
        language = self.client.language_of(guild.id)
        with speaking(language), suppress(discord.NotFound, discord.Forbidden):
            message = channel.get_partial_message(post.message_id)
            async with asyncio.timeout(rounds.SEND_TIMEOUT):
                await message.edit(content=views.challenge_text(challenge, role_id))


async def _each(items: Iterable[T], action: Callable[[T], Awaitable[None]]) -> None:
    """Act on a few items at a time. One that fails or hangs does not hold up the others."""
    queue = iter(items)

    async def work() -> None:
        for item in queue:
            try:
                await action(item)
            except Exception:
                log.exception("Scheduled work failed for %s", item)

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))
