"""Scores correct answers, in batches."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.games.batching import Batcher
from bot.games.daily import personal, scoring
from bot.store import answers
from bot.store.answers import Credit, PlayerRound
from bot.store.database import Database
from bot.store.records import PERSONAL, Round

USUAL_WAIT = 0.08  # seconds for an answer to be stored; more means that the process is behind
SLOWING = 2  # seconds between two scheduled jobs, for each second beyond that
LONGEST_PAUSE = 1  # so that those jobs do not starve


@dataclass(frozen=True)
class Answer:
    round: Round
    user_id: int
    level: int
    fingerprints: Sequence[str]  # of its right readings; it is stored under the first
    expression: str
    at: datetime


Receipt = tuple[PlayerRound, Credit | None]


class ScoreWriter:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._batcher = Batcher(self._write)
        self._scheduled = asyncio.Lock()

    async def record(self, answer: Answer) -> Receipt:
        """How the player stood before, and what the answer earned, which is stored by now."""
        # A player's next answer depends on this one.
        return await self._batcher.submit((answer.round.guild_id, answer.user_id), answer)

    async def catch_up(self, guild_id: int) -> None:
        """Wait for the answers that this server has given so far."""
        await self._batcher.wait_for(lambda answer: answer.round.guild_id == guild_id)

    async def give_way(self, shortest: float) -> None:
        """Slow scheduled work down while answers queue. A post can be late, and a reply cannot."""
        async with self._scheduled:
            pause = SLOWING * (self._batcher.longest_wait - USUAL_WAIT)
            await asyncio.sleep(min(max(pause, shortest), LONGEST_PAUSE))

    async def finish(self) -> None:
        await self._batcher.finish()

    async def _write(self, batch: Sequence[Answer]) -> list[Receipt]:
        days = {answer.round.day for answer in batch}
        periods = {key for day in days for key in scoring.keys_needed(day)}
        async with self.database.write() as db:
            held = await answers.lock(db, [(a.round, a.user_id) for a in batch], periods)
            before = list(map(_with_cutoff, held, batch))
            credits = list(map(_credit, before, batch))
            await answers.save(db, list(filter(None, credits)))
        return list(zip(before, credits, strict=True))


def _with_cutoff(held: PlayerRound, answer: Answer) -> PlayerRound:
    if answer.round.guild_id != PERSONAL:
        return held
    return replace(held, streak_cutoff=personal.streak_cutoff(answer.round.day))


def _credit(before: PlayerRound, answer: Answer) -> Credit | None:
    player, attempt, day = before.player, before.attempts[answer.level], answer.round.day
    if attempt.gave_up or before.wrote(answer.level, answer.fingerprints):
        return None
    if not attempt.found:
        player = scoring.after_solving(player, answer.level, day, before.streak_cutoff)
    points = scoring.worth(attempt)
    attempt = replace(attempt, found=attempt.found + 1, points=attempt.points + points)
    totals = scoring.totals_after(before.totals, day, points)
    return Credit(answer.fingerprints[0], answer.expression, answer.at, player, attempt, totals)
