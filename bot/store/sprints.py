"""Each player's latest sprint, and their best of the week in a server.

A new sprint or week takes the place of the last, so a player's rows do not grow with their play.
"""

import json
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, Boolean, Integer, Row, Table, Text, delete, select

from bot.store.database import Connection, given, put, record
from bot.store.schema import Moment, key, metadata, required, scores

PREFIX = "sprint "  # before a week's name, it makes a period of `scores`

sprints = Table(
    "sprints",
    metadata,
    key("user_id", BigInteger),
    required("sprint_id", BigInteger),
    required("ends_at", Moment),
    required("hands", Text),
    required("skipped", Text),
    required("score", Integer),
    required("earlier_best", Integer),
    required("shared", Boolean),
)

_LATEST = select(sprints).where(given(sprints, "user_id"))
_LOCKED = _LATEST.with_for_update()
_POINTS = select(scores.c.points).where(given(scores, "guild_id", "period", "user_id"))


@dataclass(frozen=True)
class Sprint:
    user_id: int
    sprint_id: int  # of the interaction that started it
    ends_at: datetime
    hands: tuple[tuple[int, ...], ...]  # all that it has dealt, in order
    skipped: tuple[int, ...] = ()  # places in `hands`
    score: int = 0
    earlier_best: int = 0
    shared: bool = False

    @property
    def place(self) -> int:
        """Of the hand on the board."""
        return self.score + len(self.skipped)

    @property
    def on_board(self) -> tuple[int, ...] | None:
        """None after a skip that used up the time."""
        return self.hands[-1] if self.place < len(self.hands) else None

    @property
    def unsolved(self) -> list[tuple[int, ...]]:
        """The hands that were skipped, and the one on the board."""
        return [*(self.hands[place] for place in self.skipped), *self.hands[self.place :]]

    @property
    def best(self) -> int:
        return max(self.score, self.earlier_best)


async def latest(db: Connection, user_id: int, *, lock: bool = False) -> Sprint | None:
    row = (await db.execute(_LOCKED if lock else _LATEST, {"user_id": user_id})).first()
    return _sprint(row) if row else None


async def save(db: Connection, sprint: Sprint) -> None:
    lists = {"hands": json.dumps(sprint.hands), "skipped": json.dumps(sprint.skipped)}
    await put(db, sprints, vars(sprint) | lists)


async def raise_best(db: Connection, guild_id: int, period: str, sprint: Sprint) -> None:
    """Put the score on a server's board, unless its player has done better there this week."""
    who = {"guild_id": guild_id, "user_id": sprint.user_id}
    best = await db.scalar(_POINTS, who | {"period": period})
    if best is None:
        await db.execute(delete(scores).filter_by(**who).where(scores.c.period.startswith(PREFIX)))
    if sprint.score > (best or 0):
        await put(db, scores, {**who, "period": period, "points": sprint.score})


def _sprint(row: Row[Any]) -> Sprint:
    hands, skipped = map(tuple, json.loads(row.hands)), json.loads(row.skipped)
    return replace(record(Sprint, row), hands=tuple(hands), skipped=tuple(skipped))
