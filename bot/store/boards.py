"""Running totals, and what a server's players did together. Excluded players are left out."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Table, and_, func, select

from bot.store.database import Connection, put
from bot.store.records import Finders, Place, Round
from bot.store.schema import answers, attempts, exclusions, scores

LARGE_TIE = 5  # more players than this are counted, not named


async def totals(
    db: Connection, guild_id: int, user_id: int, periods: Iterable[str]
) -> dict[str, int]:
    query = select(scores.c.period, scores.c.points).filter_by(guild_id=guild_id, user_id=user_id)
    rows = await db.execute(query.where(scores.c.period.in_(periods)))
    return {row.period: row.points for row in rows}


async def save_totals(db: Connection, guild_id: int, user_id: int, totals: dict[str, int]) -> None:
    rows: list[dict[str, object]] = [
        {"guild_id": guild_id, "period": period, "user_id": user_id, "points": points}
        for period, points in totals.items()
    ]
    await put(db, scores, *rows)


async def top(db: Connection, guild_id: int, period: str, last_rank: int) -> list[Place]:
    board = and_(_counted(scores, guild_id), scores.c.period == period)
    ties = select(scores.c.points, func.count()).where(board).group_by(scores.c.points)
    sizes = (await db.execute(ties.order_by(scores.c.points.desc()).limit(last_rank))).all()
    if not sizes:
        return []
    small = [points for points, size in sizes if size <= LARGE_TIE]
    names = select(scores.c.points, scores.c.user_id).where(board, scores.c.points.in_(small))
    named = (await db.execute(names)).all()
    places, rank = [], 1
    for points, size in sizes:
        if rank <= last_rank:
            user_ids = sorted(row.user_id for row in named if row.points == points)
            places.append(Place(rank, points, size, tuple(user_ids)))
        rank += size
    return places


async def place_of(db: Connection, guild_id: int, period: str, user_id: int) -> Place | None:
    board = and_(_counted(scores, guild_id), scores.c.period == period)
    points = await db.scalar(select(scores.c.points).where(board, scores.c.user_id == user_id))
    if points is None:
        return None
    ahead = await db.scalar(select(func.count()).where(board, scores.c.points > points))
    return Place((ahead or 0) + 1, points, 1, (user_id,))


async def solvers(db: Connection, round: Round) -> list[int]:
    """How many players have solved each hand."""
    query = select(attempts.c.level, func.count()).group_by(attempts.c.level)
    solved = and_(attempts.c.day == round.day, attempts.c.found > 0)
    rows = await db.execute(query.where(_counted(attempts, round.guild_id), solved))
    counts = {row[0]: row[1] for row in rows}
    return [counts.get(level, 0) for level in range(3)]


async def finders(db: Connection, round: Round) -> dict[tuple[int, str], Finders]:
    """Who found each solution, by level and fingerprint."""
    solution = answers.c.level, answers.c.fingerprint
    rows = await db.execute(
        select(*solution, func.count(), func.min(answers.c.user_id))
        .where(_counted(answers, round.guild_id), answers.c.day == round.day)
        .group_by(*solution)
    )
    return {(level, key): Finders(count, user_id) for level, key, count, user_id in rows}


def _counted(table: Table, guild_id: int) -> ColumnElement[bool]:
    excluded = select(exclusions.c.user_id).filter_by(guild_id=guild_id)
    return and_(table.c.guild_id == guild_id, table.c.user_id.not_in(excluded))
