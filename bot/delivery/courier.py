"""The one way to send a message unasked, so that a crash at any line neither loses nor doubles it.

1. The caller claims its job in the database, by putting off the time at which it is due. So no
   other process takes it, and it comes due again if this one dies.
2. The courier records the try, sends, and records the message's id.
3. A try with no id is looked for in the channel before it is sent again.
"""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from hashlib import blake2b

import aiohttp
import discord

from bot.delivery import pacing
from bot.delivery.channels import open_channel
from bot.delivery.gate import Gate
from bot.games.batching import Batcher
from bot.games.errors import DiscordTroubleError, UndeliverableError
from bot.services import Services
from bot.store import posts
from bot.store.records import Post
from bot.views import layout
from bot.views.reply import Reply

log = logging.getLogger(__name__)

CLOCK_SKEW = timedelta(minutes=5)
MESSAGES_SEARCHED = 1000
INVALID_FORM = 50035  # Discord's code
REST = 0.2  # seconds between two batches of a rush, which leaves the database to the answers


class Courier:
    def __init__(self, client: discord.AutoShardedClient, services: Services, gate: Gate) -> None:
        self.client, self.services, self.gate = client, services, gate
        self.results: Counter[str] = Counter()  # of tries: "sent" or "failed"
        self._first_tries = Batcher(self._record_first_tries, REST)
        self._records = Batcher(self._record, REST)

    async def send_once(self, post: Post, reply: Reply, marker: str) -> Post:
        """Gives the post with its message's id, also if an earlier try got through.

        `marker` is the id of one of the reply's buttons that no other public message has. Raises
        UndeliverableError if Discord refuses, and DiscordTroubleError if it may pass.
        """
        assert marker in reply.actions()
        with self._counted(post), _passing_trouble():
            reply = await self.gate.for_channel(reply, post.guild_id)
            parts = layout.to_send(reply)
            where = post.guild_id, post.channel_id
            channel = await open_channel(self.client, *where, files=bool(parts["files"]))
            earlier = await self._first_tries.submit(post.key, post)
            if earlier and earlier.message_id:
                return earlier
            if earlier and (message_id := await self._find(earlier, marker)):
                post = earlier
            else:
                if earlier:
                    await self._records.submit(post.key, post)
                # The nonce covers discord.py's own retries. Discord forgets it within minutes.
                nonce = blake2b(repr((post.channel_id, post.key)).encode(), digest_size=12)
                sent = await channel.send(**parts, nonce=nonce.hexdigest())
                message_id = sent.id
        await self._records.submit(post.key, post := replace(post, message_id=message_id))
        return post

    async def edit(
        self,
        guild_id: int,
        channel_id: int,
        message_id: int,
        reply: Reply,
        same_picture: bool = False,
    ) -> bool:
        """False if the message is deleted, archived or hidden. Raises if it is worth a retry.

        With `same_picture`, that is uploaded again only if Discord says that it does not have it.
        """
        parts = layout.to_edit(await self.gate.for_channel(reply, guild_id))
        keeps = same_picture and len(parts["attachments"]) == 1  # a second is a long list's file
        if keeps:
            del parts["attachments"]
        channel = self.client.get_partial_messageable(channel_id)
        try:
            with _passing_trouble():
                await channel.get_partial_message(message_id).edit(**parts)
        except discord.HTTPException as error:
            if keeps and error.code == INVALID_FORM:
                return await self.edit(guild_id, channel_id, message_id, reply)
            log.debug("Cannot edit a message in server %d: %s", guild_id, error)
            return False
        return True

    def live_shards(self) -> set[int]:
        return {number for number, shard in self.client.shards.items() if not shard.is_closed()}

    async def finish(self) -> None:
        await self._first_tries.finish()
        await self._records.finish()

    async def _find(self, post: Post, marker: str) -> int | None:
        channel = self.client.get_partial_messageable(post.channel_id)
        history = channel.history(after=post.tried_at - CLOCK_SKEW, limit=MESSAGES_SEARCHED)
        with suppress(discord.NotFound, discord.Forbidden):
            async for message in history:
                if message.author == self.client.user and marker in layout.read(message).actions():
                    return message.id
        return None

    async def _record_first_tries(self, tries: Sequence[Post]) -> list[Post | None]:
        """Gives what was recorded before, which stays as it is."""
        async with self.services.database.write() as db:
            earlier = await posts.stored(db, tries)
            await posts.save(db, [new for new, old in zip(tries, earlier, strict=True) if not old])
        return earlier

    async def _record(self, changed: Sequence[Post]) -> list[None]:
        async with self.services.database.write() as db:
            await posts.save(db, changed)
        return [None] * len(changed)

    @contextmanager
    def _counted(self, post: Post) -> Iterator[None]:
        """Counts the try, and raises UndeliverableError for a refusal."""
        result = "failed"
        try:
            yield
            result = "sent"
        except discord.NotFound as error:
            raise UndeliverableError("channel") from error
        except discord.HTTPException as error:
            log.warning("Discord refused a message in server %d: %s", post.guild_id, error)
            raise UndeliverableError("forbidden") from error
        finally:
            self.results[result] += 1


@contextmanager
def _passing_trouble() -> Iterator[None]:
    try:
        yield
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        if isinstance(error, discord.HTTPException) and not pacing.worth_retrying(error):
            raise
        raise DiscordTroubleError(repr(error)) from error
