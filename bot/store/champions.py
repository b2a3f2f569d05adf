"""Each finished week's top three, kept as they stood when they were named."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from sqlalchemy import delete, func, select

from bot.store.database import Connection, add, among
from bot.store.exclusions import counted
from bot.store.records import Place, Round
from bot.store.schema import champions, scores

LAST_RANK = 3

_rank = func.rank().over(
    partition_by=(scores.c.guild_id, scores.c.period), order_by=scores.c.points.desc()
)
_ranked = (
    select(scores.c.guild_id, scores.c.period.label("week"), scores.c.user_id, scores.c.points)
    .add_columns(_rank.label("rank"))
    .where(among(scores, "guild_id", "period"), counted(scores))
    .subquery()
)
_LEADERS = select(_ranked).where(_ranked.c.rank <= LAST_RANK)
_PODIUMS = (
    select(champions)
    .where(among(champions, "guild_id", "week"), counted(champions))
    .order_by(champions.c.rank, champions.c.user_id)
)


async def record_leaders(db: Connection, weeks: Mapping[int, str]) -> set[int]:
    """Store the top three of each server's week. Gives the servers where anyone had scored."""
    if not weeks:
        return set()
    found = await db.execute(_LEADERS, {"guild_id": [*weeks], "period": [*set(weeks.values())]})
    leaders = [row for row in found if row.week == weeks[row.guild_id]]
    if leaders:
        await add(db, champions, *(row._asdict() for row in leaders))
    return {row.guild_id for row in leaders}


async def podiums(db: Connection, rounds: Sequence[Round]) -> dict[int, list[Place]]:
    """By server, the places that these rounds' posts name, with every player of a tie."""
    weeks = {round.guild_id: round.names_week for round in rounds if round.names_week}
    if not weeks:
        return {}
    rows = defaultdict(list)
    for row in await db.execute(_PODIUMS, {"guild_id": [*weeks], "week": [*set(weeks.values())]}):
        if row.week == weeks[row.guild_id]:
            rows[row.guild_id].append(row)
    places = defaultdict(list)
    for guild_id, leaders in rows.items():
        for (rank, points), tie in groupby(leaders, lambda row: (row.rank, row.points)):
            user_ids = tuple(row.user_id for row in tie)
            places[guild_id].append(Place(rank, points, len(user_ids), user_ids))
    return dict(places)


async def weeks_won(db: Connection, guild_id: int, user_id: int) -> int:
    wins = select(func.count()).select_from(champions)
    return await db.scalar(wins.filter_by(guild_id=guild_id, user_id=user_id, rank=1)) or 0


async def forget(db: Connection, guild_id: int, weeks: Collection[str]) -> None:
    await db.execute(
        delete(champions).filter_by(guild_id=guild_id).where(champions.c.week.in_(weeks))
    )
