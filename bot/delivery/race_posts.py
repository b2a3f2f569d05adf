"""Sends each race's messages as they come due, and keeps the open round's clock true."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from datetime import datetime, timedelta

from bot.delivery.courier import Courier
from bot.delivery.scheduler import Job, Posts
from bot.games import retrying
from bot.games.race import timeline
from bot.games.race.service import Races, Scoreboard, post_prefix
from bot.store.races import Race
from bot.store.records import Post
from bot.views import race as views
from bot.views import race_results
from bot.views.reply import Reply

log = logging.getLogger(__name__)

REFRESH = timedelta(seconds=10)  # between looks for races that another process left behind
TOLERANCE = timedelta(seconds=1)  # between a round's deadline and the one that its message shows


class RacePosts(Posts):
    urgent = True

    def __init__(self, courier: Courier) -> None:
        super().__init__(courier)
        self._races, self._clock = self.services.one(Races), self.services.clock
        self._deadlines_shown: dict[int, datetime | None] = {}  # by race
        self._waiting: dict[int, dict[int, Callable[[], Awaitable[None]]]] = {}  # by race and user
        self._refreshed = self._clock()

    def on_next_round(self, race: Race, user_id: int, show: Callable[[], Awaitable[None]]) -> None:
        """Call `show` once the next round is up, or the race is over. A restart forgets it."""
        self._waiting.setdefault(race.race_id, {})[user_id] = show

    async def start(self) -> None:
        await self._races.refresh()
        self._refreshed = self._clock()

    async def due(self) -> Iterable[Job]:
        if self._clock() - self._refreshed >= REFRESH:
            await self.start()
        return [
            Job(race.guild_id, self._serve, race.channel_id)
            for race in self._races.running.values()
            if race.due_at <= self._clock() or self._shows_wrong_deadline(race)
        ]

    def _shows_wrong_deadline(self, race: Race) -> bool:
        if race.phase != "open" or race.closes_at is None:
            return False
        shown = self._deadlines_shown.setdefault(race.race_id, race.closes_at)
        return shown is not None and abs(shown - race.closes_at) > TOLERANCE

    async def _serve(self, channel_id: int) -> None:
        if (race := self._races.running.get(channel_id)) is None:
            return
        playing = self.courier.gate.puzzles(race.guild_id)
        if self._shows_wrong_deadline(race) and race.due_at > self._clock():
            await retrying.tried(race.guild_id, self._redraw_round(race), live=True)
        elif owed := await self._races.advance(race, playing):
            await self._announce(owed)

    async def _redraw_round(self, race: Race) -> None:
        self._deadlines_shown[race.race_id] = race.closes_at
        async with asyncio.timeout(timeline.GRACE.total_seconds()):  # the result must not wait
            reply = await views.asked(await self._races.scoreboard(race))
            await self._edit(race, race.message_id, reply)

    async def _announce(self, owed: Scoreboard) -> None:
        race = owed.race
        message_id, trouble = await retrying.tried(race.guild_id, self._send(owed), live=True)
        if trouble == retrying.PASSING:
            return
        if trouble:
            log.warning("The race in channel %d ends: cannot post (%s)", race.channel_id, trouble)
        self._deadlines_shown[race.race_id] = race.closes_at
        await self._races.delivered(race, message_id)
        if message_id is None or race.phase == "finishing":
            del self._deadlines_shown[race.race_id]
        if message_id is None or race.phase != "telling":
            waiting = self._waiting.pop(race.race_id, {}).values()
            boards = asyncio.gather(*(show() for show in waiting))
            await retrying.tried(race.guild_id, boards, live=True)

    async def _send(self, owed: Scoreboard) -> int | None:
        """Send the message of the race's phase, and take away the buttons that it outdates."""
        race = owed.race
        if race.phase == "asking":
            reply, marker = await views.asked(owed), views.form_action(race, race.number)
        else:
            view = race_results.result if race.phase == "telling" else race_results.final
            reply = await asyncio.to_thread(view, owed)
            [marker] = reply.actions()
        kind = f"{post_prefix(race)}{race.phase} {race.number}"
        post = Post(race.guild_id, Post.NO_DAY, kind, race.channel_id, self._clock())
        post = await self.courier.send_once(post, reply, marker)
        if race.message_id:
            await self._edit(race, race.message_id, views.closed(race))
        if race.phase == "finishing":
            await self._edit(race, race.opening_id, views.opening(race))
        return post.message_id

    async def _edit(self, race: Race, message_id: int | None, reply: Reply) -> None:
        if message_id:
            await self.courier.edit(
                race.guild_id, race.channel_id, message_id, reply, same_picture=True
            )
