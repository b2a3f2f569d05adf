"""Posts each challenge, keeps its counts up to date, and reveals it at its end."""

import asyncio
import logging
from typing import TYPE_CHECKING

from discord.ext import tasks

from bot.delivery import pacing
from bot.games.challenge.service import GIVE_UP, RETRY, RETRY_LATER, Challenges, Hunt, post_kind
from bot.games.daily import posting
from bot.games.errors import UndeliverableError
from bot.store.challenges import Challenge
from bot.store.database import StoreError
from bot.store.records import Post
from bot.views import challenge as views
from bot.views.reply import Reply
from bot.views.words import speaking

if TYPE_CHECKING:
    from bot.client import Make24

log = logging.getLogger(__name__)

INTERVAL = 10  # seconds between passes, and so between two edits of a post's counts
AT_ONCE = 10


class ChallengePosts:
    def __init__(self, client: "Make24", challenges: Challenges) -> None:
        self._client = client
        self._challenges = challenges
        self._busy: dict[int, asyncio.Task[None]] = {}
        self._slots = asyncio.Semaphore(AT_ONCE)

    @tasks.loop(seconds=INTERVAL)
    async def loop(self) -> None:
        try:
            await self._challenges.refresh()
            due = await self._challenges.due()
        except StoreError:  # the daily scheduler reports a database that is away
            return
        with pacing.in_bulk():
            for challenge in due:
                self.serve_soon(challenge)

    def serve_soon(self, challenge: Challenge) -> None:
        guild, id = self._client.get_guild(challenge.guild_id), challenge.challenge_id
        if guild and not guild.unavailable and id not in self._busy:
            self._busy[id] = asyncio.create_task(self._serve(challenge))
            self._busy[id].add_done_callback(lambda _: self._busy.pop(id))

    async def stop(self) -> None:
        self.loop.cancel()
        for task in self._busy.values():
            task.cancel()
        await asyncio.gather(*self._busy.values(), return_exceptions=True)

    async def _serve(self, seen: Challenge) -> None:
        try:
            async with self._slots:
                if claimed := await self._challenges.claim(seen.challenge_id):
                    with speaking(self._client.language_of(seen.guild_id)):
                        await self._deliver(*claimed)
        except Exception as error:
            text = "The challenge in channel %d is held up, and will go on: %r"
            log.warning(text, seen.channel_id, error, exc_info=not isinstance(error, StoreError))

    async def _deliver(self, hunt: Hunt, closed: bool) -> None:
        challenge, retry = hunt.challenge, None
        message_id = challenge.message_id
        try:
            async with asyncio.timeout(posting.SEND_TIMEOUT):
                if message_id:
                    where = challenge.guild_id, challenge.channel_id, message_id
                    await self._client.courier.edit(*where, views.post(hunt, closed))
                elif not closed:
                    message_id = await self._send(challenge, "post", views.post(hunt, closed))
                if closed:
                    playing = self._client.in_play(challenge.guild_id)
                    reveal = await asyncio.to_thread(views.reveal, hunt, playing)
                    await self._send(challenge, "reveal", reveal)
        except UndeliverableError:
            abandoned = self._client.services.clock() - challenge.closes_at > GIVE_UP
            retry = None if abandoned else RETRY_LATER
        except Exception as error:
            log.warning("Could not post in channel %d, will retry: %r", challenge.channel_id, error)
            retry = RETRY
        if closed and not retry:
            await self._challenges.finish(challenge)
        else:
            await self._challenges.release(challenge, message_id, retry)

    async def _send(self, challenge: Challenge, which: str, reply: Reply) -> int | None:
        kind, now = post_kind(challenge, which), self._client.services.clock()
        post = Post(challenge.guild_id, Post.NO_DAY, kind, challenge.channel_id, now)
        return (await self._client.courier.send_once(post, reply, reply.actions()[-1])).message_id
