"""What the daily challenge keeps at hand: recent days' hands, and each server's open round."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.games.daily import dealing, schedule
from bot.games.daily.claims import Claims
from bot.games.daily.score_writer import ScoreWriter
from bot.jobs import Cards, Hand
from bot.services import Services
from bot.store import rounds, servers
from bot.store.records import Round
from solver import Puzzle

LONGEST_ROUND = timedelta(days=9)  # weekly posts, and a zone change across the date line
OVERLAP = timedelta(minutes=1)
DAYS_REMEMBERED = 32
RECAPS_AT_ONCE = 4


class NoRoundError(Exception):
    """The server has no such round: it is not set up, is paused, or is between two rounds."""

    def __init__(self, next_post: datetime | None = None) -> None:
        self.next_post = next_post


def same_task(one: Puzzle, other: Puzzle) -> bool:
    """The same numbers and target, in any order and under any rules."""
    return (one.target, sorted(one.numbers)) == (other.target, sorted(other.numbers))


class Daily:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.score_writer = ScoreWriter(services.database)
        self.claims = Claims(services.database, services.clock)
        # Bounds the scheduler's use of the connections, so that answers do not queue behind it.
        self.recapping = asyncio.Semaphore(RECAPS_AT_ONCE)
        self._hands: dict[int, Sequence[Hand]] = {}
        self._open: dict[int, tuple[Round, Sequence[Hand]]] = {}
        self._dealing = asyncio.Lock()
        self._refreshed = services.clock() - LONGEST_ROUND

    async def hands(self, day: int) -> Sequence[Hand]:
        """The day's easy, medium and hard hands, dealt now if no server has had them yet."""
        if day not in self._hands:
            async with self._dealing:
                if day not in self._hands:
                    self._hands[day] = [
                        await self._services.workers.study(c) for c in await self._deal(day)
                    ]
                    if len(self._hands) > DAYS_REMEMBERED:
                        del self._hands[next(iter(self._hands))]
        return self._hands[day]

    async def remember(self, round: Round) -> None:
        self._open[round.guild_id] = round, await self.hands(round.day)

    async def refresh(self) -> None:
        """Learn of rounds that were opened before a restart, or by another process."""
        now = self._services.clock()
        async with self._services.database.read() as db:
            opened = await rounds.opened_since(db, self._refreshed - OVERLAP, now)
        for round in opened:
            await self.remember(round)
        self._refreshed = now

    def in_play(self, guild_id: int | None) -> tuple[Round, Sequence[Hand]] | None:
        """The server's open round and its hands. This never waits on the database."""
        known = self._open.get(guild_id or 0)
        return known if known and known[0].is_open(self._services.clock()) else None

    def spoiled_by(self, guild_id: int | None, puzzle: Puzzle) -> tuple[Round, int] | None:
        """The open round and level whose hand has this puzzle's numbers and target."""
        if playing := self.in_play(guild_id):
            round, hands = playing
            for level, hand in enumerate(hands):
                if same_task(puzzle, hand.puzzle):
                    return round, level
        return None

    def recent_cards(self) -> set[Cards]:
        """The hands of the last days, among them all that are open in any server."""
        return {hand.cards for hands in self._hands.values() for hand in hands}

    async def round(self, guild_id: int, day: int | None = None) -> Round:
        """The server's round for `day`, open or closed; with no day, its open round."""
        if (playing := self.in_play(guild_id)) and day in (None, playing[0].day):
            return playing[0]
        async with self._services.database.read() as db:
            if day is None:
                found = await rounds.latest(db, guild_id)
            else:
                found = await rounds.get(db, guild_id, day)
            if found is None:
                raise NoRoundError
            if day is None and not found.is_open(self._services.clock()):
                server = await servers.get(db, guild_id)
                raise NoRoundError(schedule.next_post(server, found, self._services.clock()))
        return found

    async def _deal(self, day: int) -> list[Cards]:
        async with self._services.database.read() as db:
            nearby = await rounds.dealt(db, day - dealing.REST, day + dealing.REST)
        if day in nearby:
            return nearby[day]
        resting = [cards for hands in nearby.values() for cards in hands]
        hands = dealing.deal(day, await self._services.workers.ranking(), resting)
        async with self._services.database.write() as db:
            await rounds.add_deal(db, day, hands)
            return (await rounds.dealt(db, day, day))[day]  # another process may have been first
