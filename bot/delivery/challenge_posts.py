"""Posts each challenge, keeps its counts up to date, and reveals it at its end."""

import asyncio
from collections.abc import Iterable

from bot.delivery.scheduler import Job, Posts
from bot.games import retrying
from bot.games.challenge.service import Challenges, Hunt, post_kind
from bot.store.challenges import Challenge
from bot.store.records import Post
from bot.views import challenge as views
from bot.views.reply import Reply


class ChallengePosts(Posts):
    async def start(self) -> None:
        await self.services.one(Challenges).refresh()

    async def due(self) -> Iterable[Job]:
        await self.start()
        due = await self.services.one(Challenges).due()
        return [Job(each.guild_id, self._serve, each.challenge_id) for each in due]

    async def _serve(self, challenge_id: int) -> None:
        challenges = self.services.one(Challenges)
        if claimed := await challenges.claim(challenge_id):
            hunt, closed = claimed
            sent, trouble = await retrying.tried(hunt.challenge.guild_id, self._deliver(*claimed))
            await challenges.release(hunt.challenge, closed, sent, trouble)

    async def _deliver(self, hunt: Hunt, closed: bool) -> int | None:
        """Gives the id of the message, if it is a new one."""
        challenge, post = hunt.challenge, views.post(hunt, closed)
        if challenge.message_id:
            where = challenge.guild_id, challenge.channel_id, challenge.message_id
            await self.courier.edit(*where, post)
        if closed:
            return await self._send(
                challenge, "reveal", await asyncio.to_thread(views.reveal, hunt)
            )
        return None if challenge.message_id else await self._send(challenge, "post", post)

    async def _send(self, challenge: Challenge, which: str, reply: Reply) -> int | None:
        kind, now = post_kind(challenge, which), self.services.clock()
        post = Post(challenge.guild_id, Post.NO_DAY, kind, challenge.channel_id, now)
        return (await self.courier.send_once(post, reply, reply.actions()[-1])).message_id
