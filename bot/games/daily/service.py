"""The daily's state in one process: its deals, each server's open round, and its batch writers."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.games.daily import personal, schedule
from bot.games.daily.claims import Claims
from bot.games.daily.deals import Deals
from bot.games.daily.score_writer import ScoreWriter
from bot.games.hands import Hand
from bot.services import Services
from bot.store import players, rounds, servers
from bot.store.records import PERSONAL, Round

LONGEST_ROUND = timedelta(days=9)  # weekly posts, and a zone change across the date line
OVERLAP = timedelta(minutes=1)
RECAPS_AT_ONCE = 4


class NoRoundError(Exception):
    """The server has no such round, or is between two."""

    def __init__(self, next_post: datetime | None = None, last: Round | None = None) -> None:
        self.next_post = next_post
        self.last = last


class Daily:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.deals = Deals(services)
        self.score_writer = ScoreWriter(services.database)
        self.claims = Claims(services.database, services.clock)
        # Bounds the scheduler's use of the connections, so that answers do not queue behind it.
        self.recapping = asyncio.Semaphore(RECAPS_AT_ONCE)
        self._open: dict[int, tuple[Round, Sequence[Hand]]] = {}
        self._refreshed = services.clock() - LONGEST_ROUND

    async def hands(self, round: Round) -> Sequence[Hand]:
        return (await self.deals.hands(round.day))[: round.levels]

    async def remember(self, round: Round) -> None:
        self._open[round.guild_id] = round, await self.hands(round)

    def forget(self, guild_id: int) -> None:
        self._open.pop(guild_id, None)

    async def refresh(self) -> None:
        """Learn of rounds that were opened before a restart, or by another process."""
        now = self._services.clock()
        async with self._services.database.read() as db:
            opened = await rounds.opened_since(db, self._refreshed - OVERLAP, now)
        for round in opened:
            await self.remember(round)
        self._refreshed = now
        await self.deals.look_ahead()

    def in_play(self, guild_id: int | None) -> tuple[Round, Sequence[Hand]] | None:
        """The server's open round and its hands. This never waits on the database."""
        known = self._open.get(guild_id or PERSONAL)
        return known if known and known[0].is_open(self._services.clock()) else None

    async def home(self, guild_id: int | None) -> int:
        """Whose daily is played here: the server's if it has set one up, and else `PERSONAL`."""
        if guild_id is None or self.in_play(guild_id):
            return guild_id or PERSONAL
        async with self._services.database.read() as db:
            server = await servers.get(db, guild_id)
        return guild_id if server.channel_id and not server.left_at else PERSONAL

    async def round(self, guild_id: int, day: int | None = None) -> Round:
        """The server's round for `day`, open or closed; with no day, its open round."""
        if (playing := self.in_play(guild_id)) and day in (None, playing[0].day):
            return playing[0]
        now = self._services.clock()
        async with self._services.database.read() as db:
            if day is None:
                found = await rounds.latest(db, guild_id)
            else:
                found = await rounds.get(db, guild_id, day)
            if day is None and not (found and found.is_open(now)):
                server = await servers.get(db, guild_id)
                raise NoRoundError(schedule.next_post(server, found, now), found)
        if found is None:
            raise NoRoundError
        return found

    async def personal_round(self, user_id: int, day: int | None = None) -> Round:
        async with self._services.database.read() as db:
            player = await players.player(db, PERSONAL, user_id)
        return personal.round_of(player, self._services.clock(), day)

    async def round_before(self, round: Round, user_id: int) -> Round | None:
        if round.guild_id == PERSONAL:
            return await self.personal_round(user_id, round.day - 1)
        async with self._services.database.read() as db:
            return await rounds.latest(db, round.guild_id, before=round.day)
