"""Deals and finishes rated hands, which is all that needs the database."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple, TypeVar

from bot.games.dealing import Task, task
from bot.games.hands import puzzle_of
from bot.games.rating import rules
from bot.services import Services
from bot.store import ratings
from bot.store.database import as_store_error
from bot.store.ratings import RatedHand
from solver import Puzzle

T = TypeVar("T")

PATIENCE = 2.0  # seconds to wait for the database, before play goes on unrated
DOUBLED = timedelta(seconds=3)  # a hand that is asked for again so soon was not left open
MOST_HINTED = 10_000  # hands whose hints are held in memory


class Counted(NamedTuple):
    hand: RatedHand
    earlier: bool  # on another copy of the board, or by the first of two taps


class Weakness(NamedTuple):
    idea: str
    missed: int
    dealt: int


class Ratings:
    """Its coroutines raise StoreError soon if the database is away."""

    def __init__(self, services: Services) -> None:
        self._services = services
        # A board holds its own hints. This tells the hand's other copies, without the database.
        self._hints: dict[tuple[int, str], int] = {}

    def note_hints(self, user_id: int, puzzle: Puzzle, count: int) -> None:
        key = user_id, _cards(puzzle)
        self._hints[key] = max(self._hints.get(key, 0), count)
        if len(self._hints) > MOST_HINTED:
            del self._hints[next(iter(self._hints))]

    async def history(self, user_id: int) -> list[RatedHand]:
        async with self._services.database.read() as db:
            return await ratings.history(db, user_id)

    async def deal(
        self, user_id: int, barred: Collection[Task], seed: int, now: datetime
    ) -> RatedHand:
        """The open hand, or else a new one. One that is now `barred` is swapped, at no cost."""
        past = await _promptly(self.history(user_id))
        last, tasks = past[-1] if past else None, [task(puzzle_in(each)) for each in past]
        if last and last.is_open and tasks[-1] not in barred:
            timed = last.timed and now - last.dealt_at < DOUBLED
            return await _promptly(self._change(replace(self._hinted(last), timed=timed)))
        rating, best = (last.rating, last.best) if last else (rules.START, rules.START)
        picked = await self._services.workers.chore(rules.deal, rating, {*barred, *tasks}, seed)
        cards, played = _cards(puzzle_of(picked.cards)), last.played + 1 if last else 0
        self._hints.pop((user_id, cards), None)
        hand = RatedHand(user_id, played, cards, picked.par, picked.idea, now, rating, best)
        if last and last.is_open:
            return await _promptly(self._change(replace(hand, played=last.played)))
        return await _promptly(self._begin(hand))

    async def finish(
        self, user_id: int, puzzle: Puzzle, now: datetime, solved: bool
    ) -> Counted | None:
        """None if the hand is no longer theirs: it was swapped, erased, or dealt long ago."""
        return await _promptly(self._finish(user_id, _cards(puzzle), now, solved))

    async def _finish(
        self, user_id: int, cards: str, now: datetime, solved: bool
    ) -> Counted | None:
        async with self._services.database.write() as db:
            hand = await ratings.lock(db, user_id, cards)
            if hand is None or not hand.is_open:
                return Counted(hand, earlier=True) if hand else None
            hand = self._hinted(hand)
            seconds = (now - hand.dealt_at) // timedelta(seconds=1) if hand.timed else None
            worth = rules.worth(hand.hints, seconds) if solved else 0
            after = rules.moved(hand.rating, hand.played, hand.par, worth)
            hand = replace(hand, seconds=seconds, solved=solved, rating_after=after)
            await ratings.change(db, hand)
        self._hints.pop((user_id, cards), None)
        return Counted(hand, earlier=False)

    async def _begin(self, hand: RatedHand) -> RatedHand:
        async with self._services.database.write() as db:
            return await ratings.begin(db, hand, rules.REMEMBERED)

    async def _change(self, hand: RatedHand) -> RatedHand:
        async with self._services.database.write() as db:
            await ratings.change(db, hand)
        return hand

    def _hinted(self, hand: RatedHand) -> RatedHand:
        return replace(hand, hints=max(hand.hints, self._hints.get((hand.user_id, hand.cards), 0)))


async def _promptly(work: Awaitable[T]) -> T:
    """Work that takes too long goes on unwatched, so that a late result is still stored."""
    with as_store_error():  # which a TimeoutError becomes
        return await asyncio.wait_for(asyncio.shield(work), PATIENCE)


def weakness(finished: Sequence[RatedHand]) -> Weakness | None:
    """The idea that most often needed a hint or was given up.

    Misses are weighed by their share of its hands, or the commonest idea would be everybody's.
    """
    dealt = Counter(hand.idea for hand in finished)
    missed = Counter(hand.idea for hand in finished if hand.hints or not hand.solved)
    found = (Weakness(idea, count, dealt[idea]) for idea, count in missed.items())
    return max(found, key=lambda each: each.missed * each.missed / each.dealt, default=None)


def puzzle_in(hand: RatedHand) -> Puzzle:
    return puzzle_of(tuple(map(int, hand.cards.split())))


def _cards(puzzle: Puzzle) -> str:
    return " ".join(map(str, sorted(puzzle.numbers)))
