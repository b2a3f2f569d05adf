"""Sends each race's messages as they come due, and keeps the open round's clock true."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from discord.ext import tasks

from bot.games.daily.uptime import shard_of
from bot.games.errors import UndeliverableError
from bot.games.race import timeline
from bot.games.race.service import Races, Scoreboard, post_prefix
from bot.store.database import StoreError
from bot.store.races import Race
from bot.store.records import Post
from bot.views import race as views
from bot.views.reply import Reply
from bot.views.words import speaking

if TYPE_CHECKING:
    from bot.client import Make24

log = logging.getLogger(__name__)

REFRESH = timedelta(seconds=10)  # between looks for races that another process left behind
TOLERANCE = timedelta(seconds=1)  # between a round's deadline and the one that its message shows


class RacePosts:
    def __init__(self, client: "Make24", races: Races) -> None:
        self._client, self._races, self._clock = client, races, client.services.clock
        self._serving: dict[int, asyncio.Task[None]] = {}  # by channel
        self._deadlines_shown: dict[int, datetime | None] = {}  # by race
        self._waiting: dict[int, dict[int, Callable[[], Awaitable[None]]]] = {}  # by race and user
        self._refreshed = self._clock()

    def start(self) -> None:
        if not self.loop.is_running():
            self.loop.start()

    async def stop(self) -> None:
        self.loop.cancel()
        for task in self._serving.values():
            task.cancel()
        await asyncio.gather(*self._serving.values(), return_exceptions=True)

    def on_next_round(self, race: Race, user_id: int, show: Callable[[], Awaitable[None]]) -> None:
        """Call `show` once the next round is up, or the race is over. A restart forgets it."""
        self._waiting.setdefault(race.race_id, {})[user_id] = show

    @tasks.loop(seconds=1)
    async def loop(self) -> None:
        now = self._clock()
        self._serving = {key: task for key, task in self._serving.items() if not task.done()}
        for race in self._races.running.values():
            ours = shard_of(race.guild_id, self._client.shard_count or 1) in self._client.shards
            idle = ours and race.channel_id not in self._serving
            if idle and (race.due_at <= now or self._shows_wrong_deadline(race)):
                self._serving[race.channel_id] = asyncio.create_task(self._serve(race))
        if now - self._refreshed >= REFRESH:
            self._refreshed = now
            with suppress(StoreError):  # the daily scheduler reports a database that is away
                await self._races.refresh()

    def _shows_wrong_deadline(self, race: Race) -> bool:
        if race.phase != "open" or race.closes_at is None:
            return False
        shown = self._deadlines_shown.setdefault(race.race_id, race.closes_at)
        return shown is not None and abs(shown - race.closes_at) > TOLERANCE

    async def _serve(self, race: Race) -> None:
        try:
            with speaking(self._client.language_of(race.guild_id)):
                if race.due_at > self._clock():
                    await self._redraw_round(race)
                elif owed := await self._races.advance(race):
                    await self._announce(owed)
        except Exception:
            log.exception("The race in channel %d is held up, and will go on", race.channel_id)

    async def _redraw_round(self, race: Race) -> None:
        self._deadlines_shown[race.race_id] = race.closes_at
        async with asyncio.timeout(timeline.GRACE.total_seconds()):
            reply = await views.asked(await self._races.scoreboard(race))
            await self._edit(race, race.message_id, reply)

    async def _announce(self, owed: Scoreboard) -> None:
        race, message_id = owed.race, None
        try:
            async with asyncio.timeout(timeline.RETRY.total_seconds()):
                message_id = await self._send(owed)
        except UndeliverableError as error:
            log.warning("The race in channel %d ends: cannot post (%s)", race.channel_id, error)
        self._deadlines_shown[race.race_id] = race.closes_at
        await self._races.delivered(race, message_id)
        if message_id is None or race.phase == "finishing":
            del self._deadlines_shown[race.race_id]
        if message_id is None or race.phase != "telling":
            waiting = self._waiting.pop(race.race_id, {}).values()
            async with asyncio.timeout(timeline.RETRY.total_seconds()):
                await asyncio.gather(*(show() for show in waiting))

    async def _send(self, owed: Scoreboard) -> int | None:
        """Send the message of the race's phase, and take away the buttons that it outdates."""
        race = owed.race
        reply, marker = await views.announcement(owed)
        kind = f"{post_prefix(race)}{race.phase} {race.number}"
        post = Post(race.guild_id, Post.NO_DAY, kind, race.channel_id, self._clock())
        post = await self._client.courier.send_once(post, reply, marker)
        if race.message_id:
            await self._edit(race, race.message_id, views.closed(race))
        if race.phase == "finishing":
            await self._edit(race, race.opening_id, views.opening(race))
        return post.message_id

    async def _edit(self, race: Race, message_id: int | None, reply: Reply) -> None:
        if message_id:
            await self._client.courier.edit(race.guild_id, race.channel_id, message_id, reply)
