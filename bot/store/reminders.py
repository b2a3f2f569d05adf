"""Who has asked to be reminded of a round that is about to close."""

from collections.abc import Sequence

from sqlalchemy import bindparam, select, true

from bot.store.database import Connection, among, given, record
from bot.store.exclusions import counted
from bot.store.records import Player
from bot.store.schema import players, servers

_ASKERS = select(players).filter_by(guild_id=servers.c.guild_id, remind=True)
_SERVERS = select(servers.c.guild_id).where(among(servers, "guild_id"), _ASKERS.exists())
_NOT_PLAYED = select(players).where(
    given(players, "guild_id"),
    players.c.remind == true(),
    players.c.last_day < bindparam("day"),
    counted(players),
)


async def wanted_in(db: Connection, guild_ids: Sequence[int]) -> set[int]:
    """Those of the servers where anyone has asked."""
    return set(await db.scalars(_SERVERS, {"guild_id": list(guild_ids)}))


async def yet_to_play(db: Connection, guild_id: int, day: int) -> list[Player]:
    """Those who have asked, and have solved something before `day` but nothing on it."""
    rows = await db.execute(_NOT_PLAYED, {"guild_id": guild_id, "day": day})
    return [record(Player, row) for row in rows]
