"""Each date's puzzles: dealt once for every server, stored, and kept at hand."""

import asyncio
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.games import hands
from bot.games.daily import bonus, dealing, schedule
from bot.games.dealing import Task, task
from bot.games.hands import Studied
from bot.services import Services
from bot.store import deals
from bot.store.records import PERSONAL, Deal, Server
from solver import Puzzle

DAYS_REMEMBERED = 32
DAYS_BEHIND = 10  # a weekly round's hands stay open this long
DAYS_AHEAD = 3


class Deals:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._hands: dict[int, Sequence[Studied]] = {}
        self._dealing = asyncio.Lock()
        self._today: int | None = None  # by UTC, when the next two were worked out
        self._reserved: set[Task] = set()
        self.current: dict[int, list[Puzzle]] = {}  # by day, for every date that it is somewhere

    async def hands(self, day: int) -> Sequence[Studied]:
        """Easy, medium, hard and the bonus."""
        if day not in self._hands:
            async with self._dealing:
                if day not in self._hands:
                    self._hands[day] = await self._study(await self._deal(day))
                    if len(self._hands) > DAYS_REMEMBERED:
                        del self._hands[next(iter(self._hands))]
        return self._hands[day]

    def barred(self, playing: Iterable[Puzzle] = ()) -> set[Task]:
        """What no other game may deal: these, and the puzzles of the last and the next few days."""
        return self._reserved | set(map(task, playing))

    async def look_ahead(self) -> None:
        """Once a day, deal the days to come."""
        today = schedule.today(Server(PERSONAL), self._services.clock())
        if today == self._today:
            return
        async with self._dealing:
            dealt = [await self._deal(day) for day in range(today - 1, today + DAYS_AHEAD + 1)]
            async with self._services.database.read() as db:
                nearby = await deals.between(db, today - DAYS_BEHIND, today + DAYS_AHEAD)
        self._reserved = {task(puzzle) for each in nearby for puzzle in _puzzles(each)}
        self._today, self.current = today, {each.day: _puzzles(each) for each in dealt[:3]}

    async def _study(self, deal: Deal) -> list[Studied]:
        *three, extra = [await self._services.workers.chore(hands.study, p) for p in _puzzles(deal)]
        return [*three, replace(extra, kind=json.loads(deal.bonus or "")["kind"])]

    async def _deal(self, day: int) -> Deal:
        """What is stored stays, so a new model does not rewrite history."""
        database, workers = self._services.database, self._services.workers
        async with database.read() as db:
            nearby = await deals.between(db, day - dealing.REST, day + dealing.REST)
        deal = next((each for each in nearby if each.day == day), None)
        if deal and deal.bonus:
            return deal
        if deal is None:
            resting = [cards for each in nearby for cards in each.cards]
            deal = Deal(day, json.dumps(await workers.chore(dealing.deal, day, resting)))
        close = [each for each in nearby if abs(each.day - day) <= DAYS_BEHIND]
        avoid = {cards for each in (deal, *close) for cards in each.cards} | dealing.NEVER_DEALT
        kind, puzzle = await workers.chore(bonus.deal_bonus, day, tuple(sorted(avoid)))
        async with database.write() as db:
            return await deals.keep_first(db, replace(deal, bonus=hands.to_json(puzzle, kind=kind)))


def _puzzles(deal: Deal) -> list[Puzzle]:
    bonus = [hands.from_json(deal.bonus)] if deal.bonus else []
    return [*map(hands.puzzle_of, deal.cards), *bonus]
