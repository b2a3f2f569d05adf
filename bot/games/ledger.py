"""Scores correct answers. Those that arrive during one transaction share the next.

A transaction costs much the same for one answer as for thirty, so a rush makes the batches larger
and not the queue longer.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.games import scoring
from bot.store import sheets
from bot.store.database import Database
from bot.store.records import Round
from bot.store.sheets import Credit, Sheet

LARGEST_BATCH = 32


@dataclass(frozen=True)
class Answer:
    round: Round
    user_id: int
    level: int
    fingerprint: str
    expression: str
    at: datetime


Receipt = tuple[Sheet, Credit | None]


class Ledger:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._waiting: dict[asyncio.Future[Receipt], Answer] = {}
        self._writer: asyncio.Task[None] | None = None

    async def record(self, answer: Answer) -> Receipt:
        """How the player stood before, and what the answer earned, which is stored by now."""
        receipt: asyncio.Future[Receipt] = asyncio.Future()
        self._waiting[receipt] = answer
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        return await asyncio.shield(receipt)

    async def _write_all(self) -> None:
        try:
            while batch := self._next_batch():
                receipts = await self._write([self._waiting[future] for future in batch])
                for future, receipt in zip(batch, receipts, strict=True):
                    future.set_result(receipt)
                    del self._waiting[future]
        except Exception as error:
            # Those behind the batch are told too, or an outage would keep each waiting longer.
            for future in self._waiting:
                future.set_exception(error)
            self._waiting.clear()

    def _next_batch(self) -> list[asyncio.Future[Receipt]]:
        """One answer at most for each player, since their next depends on it."""
        batch: dict[tuple[int, int], asyncio.Future[Receipt]] = {}
        for future, answer in self._waiting.items():
            batch.setdefault((answer.round.guild_id, answer.user_id), future)
            if len(batch) == LARGEST_BATCH:
                break
        return list(batch.values())

    async def _write(self, answers: Sequence[Answer]) -> list[Receipt]:
        days = {answer.round.day for answer in answers}
        periods = {key for day in days for key in scoring.keys_needed(day)}
        async with self.database.write() as db:
            before = await sheets.lock(db, [(a.round, a.user_id) for a in answers], periods)
            credits = list(map(_credit, before, answers))
            await sheets.save(db, list(filter(None, credits)))
        return list(zip(before, credits, strict=True))


def _credit(sheet: Sheet, answer: Answer) -> Credit | None:
    player, attempt, day = sheet.player, sheet.attempts[answer.level], answer.round.day
    if attempt.gave_up or (answer.level, answer.fingerprint) in sheet.found:
        return None
    if not attempt.found:
        player = scoring.after_solving(player, answer.level, day, sheet.last_binding_day)
    points = scoring.worth(attempt)
    attempt = replace(attempt, found=attempt.found + 1, points=attempt.points + points)
    totals = scoring.totals_after(sheet.totals, day, points)
    return Credit(answer.fingerprint, answer.expression, answer.at, player, attempt, totals)
