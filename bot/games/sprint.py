"""The sprint: one player, three minutes, and hands that grow harder.

Nothing happens when time runs out. Each solved hand is stored at once, so there is nothing to do.
"""

import random
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.games import hands
from bot.games.daily import schedule, scoring
from bot.games.daily.dealing import NEVER_DEALT
from bot.games.daily.standings import TOP_RANKS
from bot.games.dealing import Task
from bot.games.errors import RefusedError
from bot.games.exclusion import refuse_excluded
from bot.games.hands import Cards
from bot.services import Services
from bot.store import players, scores, servers, sprints
from bot.store.records import Place, Server
from bot.store.sprints import Sprint
from solver.phrases import Phrase

LENGTH = timedelta(minutes=3)
SKIP_COST = timedelta(seconds=10)
BAND = 68  # hands to choose from: a twentieth of the ranking
GONE = Phrase("That sprint is over, and I keep only your latest. `/sprint` starts another.")


class Turn(NamedTuple):
    """One hand of a sprint, with all that its board shows."""

    sprint_id: int
    place: int
    score: int
    ends_at: datetime


class Move(NamedTuple):
    """Who tapped, where and when."""

    user_id: int
    guild_id: int | None  # whose board it counts for
    at: datetime  # by Discord's clock


def deal(ranking: Sequence[Cards], dealt: Sequence[Cards], barred: Collection[Task]) -> Cards:
    """Each hand comes from the band above the last one's, and in the end from the hardest left."""
    used = NEVER_DEALT.union(dealt)
    fresh = [cards for cards in ranking if cards not in used and (cards, 24) not in barred]
    return random.choice(fresh[: (len(dealt) + 1) * BAND][-BAND:])


class Sprints:
    def __init__(self, services: Services) -> None:
        self._services, self._database = services, services.database
        self._ranking: Sequence[Cards] = ()

    async def start(
        self, move: Move, sprint_id: int, barred: Collection[Task], *, resume: bool = False
    ) -> Sprint:
        """It replaces the player's last. With `resume`, one that is still running goes on."""
        first = deal(await self._ranked(), (), barred)
        async with self._database.write() as db:
            last = await sprints.latest(db, move.user_id, lock=True)
            if resume and last and move.at < last.ends_at:
                return last
            best = last.best if last else 0
            sprint = Sprint(move.user_id, sprint_id, move.at + LENGTH, (first,), earlier_best=best)
            await sprints.save(db, sprint)
        return sprint

    async def advance(
        self, move: Move, turn: Turn, barred: Collection[Task], *, solved: bool
    ) -> Sprint:
        """Score or skip a hand, and deal the next. A late or repeated move changes nothing."""
        ranking, server = await self._ranked(), None
        async with self._database.write() as db:
            if solved and move.guild_id:  # these rows let a score expire, and give it a name
                server = await servers.lock(db, move.guild_id)
                await players.lock_player(db, move.guild_id, move.user_id)
            sprint = _named(await sprints.latest(db, move.user_id, lock=True), turn.sprint_id)
            if turn.place != sprint.place or move.at >= sprint.ends_at:
                return sprint
            if solved:
                sprint = replace(sprint, score=sprint.score + 1)
            else:
                skipped = *sprint.skipped, sprint.place
                sprint = replace(sprint, skipped=skipped, ends_at=sprint.ends_at - SKIP_COST)
            if move.at < sprint.ends_at:
                sprint = replace(sprint, hands=(*sprint.hands, deal(ranking, sprint.hands, barred)))
            await sprints.save(db, sprint)
            if server:
                await sprints.raise_best(db, server.guild_id, _week(server, move.at), sprint)
        return sprint

    async def get(self, user_id: int, sprint_id: int) -> Sprint:
        async with self._database.read() as db:
            return _named(await sprints.latest(db, user_id), sprint_id)

    async def claim_share(self, guild_id: int | None, user_id: int, sprint_id: int) -> Sprint:
        async with self._database.write() as db:
            await refuse_excluded(db, guild_id, user_id)
            sprint = _named(await sprints.latest(db, user_id, lock=True), sprint_id)
            if sprint.shared:
                raise RefusedError(Phrase("You have shared that sprint."))
            await sprints.save(db, replace(sprint, shared=True))
        return sprint

    async def best(self, user_id: int) -> int:
        async with self._database.read() as db:
            sprint = await sprints.latest(db, user_id)
        return sprint.best if sprint else 0

    async def this_week(self, guild_id: int, user_id: int) -> tuple[list[Place], Place | None]:
        """The top of a server's board, and this player's place on it."""
        async with self._database.read() as db:
            week = _week(await servers.get(db, guild_id), self._services.clock())
            top = await scores.top(db, guild_id, week, TOP_RANKS)
            return top, await scores.place_of(db, guild_id, week, user_id)

    async def _ranked(self) -> Sequence[Cards]:
        """Fetched once, so that no later hand waits for a worker."""
        self._ranking = self._ranking or await self._services.workers.chore(hands.ranking)
        return self._ranking


def _named(latest: Sprint | None, sprint_id: int) -> Sprint:
    """The sprint that a button names."""
    if latest is None or latest.sprint_id != sprint_id:
        raise RefusedError(GONE)
    return latest


def _week(server: Server, now: datetime) -> str:
    return sprints.PREFIX + scoring.period_key("week", schedule.today(server, now))
