"""Running totals, and what a server's players did together. Excluded players are left out."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from sqlalchemy import ColumnElement, Executable, Table, and_, bindparam, func, select

from bot.store.database import Connection, among, given
from bot.store.exclusions import counted
from bot.store.records import Finders, Place, Round
from bot.store.schema import answers, attempts, players, scores

LARGE_TIE = 5  # more players than this are counted, not named


def _counted(table: Table, *columns: str) -> ColumnElement[bool]:
    return and_(given(table, "guild_id", *columns), counted(table))


_IN_PERIOD = _counted(scores, "period")
_TIES = (
    select(scores.c.points, func.count())
    .where(_IN_PERIOD)
    .group_by(scores.c.points)
    .order_by(scores.c.points.desc())
    .limit(bindparam("ranks"))
)
_NAMES = select(scores).where(_IN_PERIOD, scores.c.points.in_(bindparam("points")))
_HAND = attempts.c.guild_id, attempts.c.day, attempts.c.level
_SOLVERS = (
    select(*_HAND, func.count())
    .where(among(attempts, "guild_id", "day"), attempts.c.found > 0)
    .where(counted(attempts))
    .group_by(*_HAND)
)
_FINDERS = (
    select(answers.c.level, answers.c.fingerprint, func.count(), func.min(answers.c.user_id))
    .where(_counted(answers, "day"))
    .group_by(answers.c.level, answers.c.fingerprint)
)


@cache
def _totals(count: int) -> Executable:
    """One look-up by whole key for each period. Given a list, SQLite would scan the which."""
    own = select(scores.c.points).filter_by(guild_id=players.c.guild_id, user_id=players.c.user_id)
    each = (own.filter_by(period=bindparam(f"period{n}")).scalar_subquery() for n in range(count))
    who = select(players.c.guild_id, players.c.user_id, *each)
    return who.where(among(players, "guild_id", "user_id"))


async def totals(
    db: Connection, guild_ids: Sequence[int], user_ids: Sequence[int], periods: Sequence[str]
) -> defaultdict[tuple[int, int], dict[str, int]]:
    """By server and user, the points of each of these periods in which they scored."""
    wanted = {f"period{n}": period for n, period in enumerate(periods)}
    who = {"guild_id": guild_ids, "user_id": user_ids}
    found = defaultdict[tuple[int, int], dict[str, int]](dict)
    for guild_id, user_id, *points in await db.execute(_totals(len(periods)), who | wanted):
        found[guild_id, user_id] = {key: n for key, n in zip(periods, points, strict=True) if n}
    return found


async def top(db: Connection, guild_id: int, period: str, last_rank: int) -> list[Place]:
    which = {"guild_id": guild_id, "period": period}
    sizes = (await db.execute(_TIES, which | {"ranks": last_rank})).all()
    if not sizes:
        return []
    small = [points for points, size in sizes if size <= LARGE_TIE]
    named = (await db.execute(_NAMES, which | {"points": small})).all()
    places, rank = [], 1
    for points, size in sizes:
        if rank <= last_rank:
            user_ids = sorted(row.user_id for row in named if row.points == points)
            places.append(Place(rank, points, size, tuple(user_ids)))
        rank += size
    return places


async def place_of(db: Connection, guild_id: int, period: str, user_id: int) -> Place | None:
    which = {"guild_id": guild_id, "period": period}
    own = select(scores.c.points).where(_IN_PERIOD, scores.c.user_id == user_id)
    if (points := await db.scalar(own, which)) is None:
        return None
    ahead = await db.scalar(select(func.count()).where(_IN_PERIOD, scores.c.points > points), which)
    return Place((ahead or 0) + 1, points, 1, (user_id,))


async def solvers(db: Connection, rounds: Sequence[Round]) -> list[list[int]]:
    """For each round, how many players have solved each hand."""
    wanted = {"guild_id": [each.guild_id for each in rounds], "day": [each.day for each in rounds]}
    counts = {tuple(row[:3]): row[3] for row in await db.execute(_SOLVERS, wanted)}
    return [
        [counts.get((each.guild_id, each.day, n), 0) for n in range(each.levels)] for each in rounds
    ]


async def finders(db: Connection, round: Round) -> dict[tuple[int, str], Finders]:
    """Who found each solution, by level and fingerprint."""
    rows = await db.execute(_FINDERS, vars(round))
    return {(level, key): Finders(count, user_id) for level, key, count, user_id in rows}
