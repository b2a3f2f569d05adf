"""Each player's latest rated hands. The last of them holds their rating, and may be open."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BigInteger, Boolean, Column, Integer, Table, Text, delete, select, update

from bot.store.database import Connection, add, record
from bot.store.schema import Moment, key, metadata, required

rated_hands = Table(
    "rated_hands",
    metadata,
    key("user_id", BigInteger),
    key("played", Integer),
    required("cards", Text),
    required("par", Integer),
    required("idea", Text),
    required("dealt_at", Moment),
    required("rating_before", Integer),
    required("best_before", Integer),
    required("timed", Boolean),
    required("hints", Integer),
    Column("seconds", Integer),
    required("solved", Boolean),
    Column("rating_after", Integer),
)


@dataclass(frozen=True)
class RatedHand:
    user_id: int
    played: int  # how many came before it
    cards: str  # rising, with spaces
    par: int
    idea: str
    dealt_at: datetime
    rating_before: int
    best_before: int
    timed: bool = True
    hints: int = 0
    seconds: int | None = None  # that a timed hand took
    solved: bool = False
    rating_after: int | None = None  # None while it is open

    @property
    def is_open(self) -> bool:
        return self.rating_after is None

    @property
    def rating(self) -> int:
        return self.rating_after or self.rating_before

    @property
    def best(self) -> int:
        return max(self.best_before, self.rating)


async def history(db: Connection, user_id: int) -> list[RatedHand]:
    """The earliest comes first."""
    query = select(rated_hands).filter_by(user_id=user_id).order_by(rated_hands.c.played)
    return [record(RatedHand, row) for row in await db.execute(query)]


async def begin(db: Connection, hand: RatedHand, kept: int) -> RatedHand:
    """Of two deals that race, both get the first one's hand. Only `kept` earlier hands stay."""
    await add(db, rated_hands, vars(hand))
    theirs = delete(rated_hands).filter_by(user_id=hand.user_id)
    await db.execute(theirs.where(rated_hands.c.played < hand.played - kept))
    query = select(rated_hands).filter_by(user_id=hand.user_id, played=hand.played)
    return record(RatedHand, (await db.execute(query)).one())


async def lock(db: Connection, user_id: int, cards: str) -> RatedHand | None:
    """No cards come twice in a player's history."""
    query = select(rated_hands).filter_by(user_id=user_id, cards=cards).with_for_update()
    row = (await db.execute(query)).first()
    return record(RatedHand, row) if row else None


async def change(db: Connection, hand: RatedHand) -> None:
    """A hand that has been finished meanwhile stays as it is."""
    its = {"user_id": hand.user_id, "played": hand.played, "rating_after": None}
    await db.execute(update(rated_hands).filter_by(**its).values(vars(hand)))
