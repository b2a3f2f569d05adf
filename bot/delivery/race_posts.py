"""Sends each race's messages as they come due."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING

import discord
from discord.ext import tasks

from bot.delivery import pacing
from bot.games.daily.uptime import shard_of
from bot.games.race import timeline
from bot.games.race.service import Announcement, Races
from bot.store.database import StoreError
from bot.store.races import Race
from bot.views import layout
from bot.views import race as views
from bot.views.words import speaking

if TYPE_CHECKING:
    from bot.client import Make24

log = logging.getLogger(__name__)

REFRESH = timedelta(seconds=10)  # between looks for races that another process left behind


class RacePosts:
    def __init__(self, client: "Make24", races: Races) -> None:
        self.client = client
        self.races = races
        self._busy: dict[int, asyncio.Task[None]] = {}
        self._refreshed = races.clock()

    def start(self) -> None:
        if not self.loop.is_running():
            self.loop.start()

    async def stop(self) -> None:
        self.loop.cancel()
        for task in self._busy.values():
            task.cancel()
        await asyncio.gather(*self._busy.values(), return_exceptions=True)

    @tasks.loop(seconds=1)
    async def loop(self) -> None:
        now = self.races.clock()
        self._busy = {key: task for key, task in self._busy.items() if not task.done()}
        for race in self.races.running.values():
            ours = shard_of(race.guild_id, self.client.shard_count or 1) in self.client.shards
            if ours and race.due_at <= now and race.channel_id not in self._busy:
                self._busy[race.channel_id] = asyncio.create_task(self._serve(race))
        if now - self._refreshed >= REFRESH:
            self._refreshed = now
            with suppress(StoreError):  # the daily scheduler reports a database that is away
                await self.races.refresh()

    async def _serve(self, race: Race) -> None:
        try:
            if news := await self.races.advance(race):
                async with asyncio.timeout(timeline.RETRY.total_seconds()):
                    message_id = await self._deliver(news)
                await self.races.delivered(news, message_id)
        except Exception:
            log.exception("The race in channel %d is held up, and will go on", race.channel_id)

    async def _deliver(self, news: Announcement) -> int | None:
        """The message's id, or None if the channel will not take it."""
        race = news.race
        channel = self.client.get_partial_messageable(race.channel_id)
        with speaking(self.client.language_of(race.guild_id)):
            reply = await self.client.resolve_mentions(await views.message(news), race.guild_id)
        try:
            if race.phase == "telling" and race.message_id:
                with suppress(discord.NotFound):
                    await channel.get_partial_message(race.message_id).edit(**layout.to_edit(reply))
                    return race.message_id
            nonce = f"{race.race_id:x}{race.phase[0]}{race.number}"
            return (await channel.send(**layout.to_send(reply), nonce=nonce)).id
        except discord.HTTPException as error:
            if pacing.worth_retrying(error):
                raise
            log.warning("The race in channel %d ends, as Discord said: %s", race.channel_id, error)
            return None
