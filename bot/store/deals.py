"""The puzzles of each date, which are the same for every server."""

from sqlalchemy import select, update

from bot.store.database import Connection, add, record
from bot.store.records import Deal
from bot.store.schema import deals


async def between(db: Connection, first: int, last: int) -> list[Deal]:
    rows = await db.execute(select(deals).where(deals.c.day.between(first, last)))
    return [record(Deal, row) for row in rows]


async def keep_first(db: Connection, deal: Deal) -> Deal:
    """Store what its day still lacks. Gives what stands, as another process may have been first."""
    await add(db, deals, vars(deal))
    await db.execute(update(deals).filter_by(day=deal.day, bonus=None).values(bonus=deal.bonus))
    return (await between(db, deal.day, deal.day))[0]
