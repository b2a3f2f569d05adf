"""The daily's posts and reminders, and the counts on an open round's post."""

from collections.abc import Iterable
from dataclasses import replace

from bot.delivery.courier import Courier
from bot.delivery.scheduler import Job, Posts
from bot.games import retrying
from bot.games.daily import posting, recovery, upkeep, uptime
from bot.games.daily.posting import Delivery
from bot.games.daily.reminders import Reminder
from bot.games.daily.service import Daily
from bot.store.records import Post
from bot.views import post as views
from bot.views import reminders

# The least seconds between the starts of two jobs, since a burst would hold up the answers.
BETWEEN_POSTS, BETWEEN_EDITS = 0.01, 0.08


class DailyPosts(Posts):
    def __init__(self, courier: Courier) -> None:
        super().__init__(courier)
        self._daily = self.services.one(Daily)
        self._uptime = uptime.Uptime(self.services.database, self.services.clock)
        self._last_roll: object = None  # the shards and servers at the last roll call
        self._stale: set[Post] = set()  # taken from the database, and not yet drawn again

    async def start(self) -> None:
        await recovery.repair(self.services)
        await self._daily.refresh()

    async def due(self) -> Iterable[Job]:
        client, services = self.courier.client, self.services
        count, live = client.shard_count or 1, self.courier.live_shards()

        def ours(guild_id: int) -> bool:
            return uptime.shard_of(guild_id, count) in live

        await self._uptime.beat(count, live)
        await self._daily.refresh()
        if (live, present := {guild.id for guild in client.guilds}) != self._last_roll:
            await upkeep.roll_call(services, ours, present)
            self._last_roll = live, present
        await upkeep.purge(services, lambda id: ours(id) and not client.get_guild(id))
        jobs = [Job(id, self._serve_in_turn, id) for id in await posting.due(services) if ours(id)]
        self._stale = {post for post in self._stale if client.get_guild(post.guild_id)}
        if len(jobs) + len(self._stale) < posting.EDITS_A_PASS:  # new posts come before new counts
            self._stale.update(await posting.take_stale_posts(services, count, live))
        busy = {job.guild_id for job in jobs}
        edits = (post for post in self._stale if post.guild_id not in busy)
        return jobs + [Job(post.guild_id, self._redraw, post) for post in edits]

    async def finish(self) -> None:
        await self._daily.claims.finish()
        await self._daily.score_writer.finish()

    async def serve(self, guild_id: int) -> None:
        await posting.advance(self.services, self._daily, guild_id, self._deliver)

    async def _serve_in_turn(self, guild_id: int) -> None:
        await self._daily.score_writer.give_way(BETWEEN_POSTS)
        await self.serve(guild_id)

    async def _deliver(self, delivery: Delivery | Reminder) -> Post:
        post, send = delivery.post, self.courier.send_once
        if isinstance(delivery, Reminder):
            return await send(post, reminders.reminder(delivery), reminders.marker(post))
        reply = await views.post(delivery)
        if not reply.pings:
            return await send(post, reply, views.marker(post))
        # It is stale from the start, so that it is drawn even if this process dies in between.
        notice = views.notice(delivery, reply.pings)
        sent = await send(replace(post, stale=True), notice, views.marker(post))
        assert sent.message_id
        await self.courier.edit(sent.guild_id, sent.channel_id, sent.message_id, reply)
        return sent

    async def _redraw(self, post: Post) -> None:
        await self._daily.score_writer.give_way(BETWEEN_EDITS)
        self._stale.discard(post)
        _, trouble = await retrying.tried(post.guild_id, self._edit(post))
        if trouble:
            self._stale.add(post)

    async def _edit(self, post: Post) -> None:
        if post.message_id and (shown := await posting.redrawn(self.services, self._daily, post)):
            reply = await views.post(shown)
            await self.courier.edit(
                post.guild_id, post.channel_id, post.message_id, reply, same_picture=True
            )
