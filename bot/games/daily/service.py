"""The daily's state in one process: its deals, each server's open round, and its batch writers."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.games import coaching
from bot.games.daily import personal, schedule
from bot.games.daily.claims import Claims
from bot.games.daily.deals import Deals
from bot.games.daily.score_writer import ScoreWriter
from bot.games.hands import Studied
from bot.services import Services
from bot.store import players, rounds, servers
from bot.store.records import PERSONAL, Round
from solver import Puzzle
from solver.coach import Hints

LONGEST_ROUND = timedelta(days=9)  # weekly posts, and a zone change across the date line
OVERLAP = timedelta(minutes=1)
RECAPS_AT_ONCE = 4


class NoRoundError(Exception):
    """The server has no such round, or is between two."""

    def __init__(self, next_post: datetime | None = None) -> None:
        self.next_post = next_post


class Daily:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.deals = services.one(Deals)
        self.score_writer = ScoreWriter(services.database)
        self.claims = Claims(services.database, services.clock)
        # Bounds the scheduler's use of the connections, so that answers do not queue behind it.
        self.recapping = asyncio.Semaphore(RECAPS_AT_ONCE)
        self._latest: dict[int, tuple[Round, Sequence[Studied]]] = {}
        self._refreshed = services.clock() - LONGEST_ROUND

    async def hands(self, round: Round) -> Sequence[Studied]:
        return (await self.deals.hands(round.day))[: round.levels]

    async def hints(self, round: Round, level: int, moves: str) -> Hints:
        """For one of the round's hands, from these moves on its board."""
        hand = (await self.hands(round))[level]
        if not moves:
            return hand.hints
        return await self._services.workers.chore(coaching.advise, hand.puzzle, moves)

    async def remember(self, round: Round) -> None:
        self._latest[round.guild_id] = round, await self.hands(round)

    async def refresh(self) -> None:
        """Learn of rounds that were opened before a restart, or by another process."""
        now = self._services.clock()
        async with self._services.database.read() as db:
            opened = await rounds.opened_since(db, self._refreshed - OVERLAP, now)
        for round in opened:
            await self.remember(round)
        self._refreshed = now
        await self.deals.look_ahead()

    def in_play(self, guild_id: int | None) -> tuple[Round, Sequence[Studied]] | None:
        """The server's open round and its hands. This never waits on the database."""
        known = self._latest.get(guild_id or PERSONAL)
        return known if known and known[0].is_open(self._services.clock()) else None

    def personal_puzzles(self, guild_id: int | None) -> list[Puzzle]:
        """Those of every date that it is somewhere, unless this server has played them."""
        known = self._latest.get(guild_id or PERSONAL)
        current = self.deals.current.items()
        return [p for day, puzzles in current if not known or day > known[0].day for p in puzzles]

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
                raise NoRoundError(schedule.next_post(server, found, now))
        if found is None:
            raise NoRoundError
        return found

    async def personal_round(self, user_id: int, day: int | None = None) -> Round:
        async with self._services.database.read() as db:
            player = await players.player(db, PERSONAL, user_id)
        return personal.round_of(player, self._services.clock(), day)

    async def last_closed(self, home: int, user_id: int) -> Round | None:
        if home == PERSONAL:
            today = await self.personal_round(user_id)
            return await self.personal_round(user_id, today.day - 1)
        playing = self.in_play(home)
        async with self._services.database.read() as db:
            return await rounds.latest(db, home, before=playing[0].day if playing else None)
