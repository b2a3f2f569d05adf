"""What players have done: their attempts and lifetime figures."""

from collections.abc import Collection, Mapping

from sqlalchemy import bindparam, select, update

from bot.store.database import Connection, add, among, given, put, record
from bot.store.records import Attempt, Player, Round, Share
from bot.store.schema import attempts, players, shares

_PLAYER = select(players).where(given(players, "guild_id", "user_id"))
_LOCKED_PLAYER = _PLAYER.with_for_update()
_NAMES = select(players.c.user_id, players.c.name).where(
    given(players, "guild_id"), among(players, "user_id")
)
_RENAME = (
    update(players)
    .filter_by(guild_id=bindparam("server"), user_id=bindparam("user"))
    .where(players.c.name.is_distinct_from(bindparam("new")))
    .values(name=bindparam("new"))
)
_ATTEMPTS = select(attempts).where(given(attempts, "guild_id", "day", "user_id"))


async def player(db: Connection, guild_id: int, user_id: int) -> Player:
    row = (await db.execute(_PLAYER, {"guild_id": guild_id, "user_id": user_id})).first()
    return record(Player, row) if row else Player(guild_id, user_id)


async def lock_player(db: Connection, guild_id: int, user_id: int) -> Player:
    """The player's row, held until the transaction ends: their moves happen one at a time."""
    new = Player(guild_id, user_id)
    while not (row := (await db.execute(_LOCKED_PLAYER, vars(new))).first()):
        if await add(db, players, vars(new)):
            return new
    return record(Player, row)


async def save_player(db: Connection, player: Player) -> None:
    await put(db, players, vars(player))


async def attempts_of(db: Connection, round: Round, user_id: int) -> list[Attempt]:
    """One attempt for each level, blank where the player has done nothing."""
    rows = await db.execute(_ATTEMPTS, vars(round) | {"user_id": user_id})
    stored = {row.level: record(Attempt, row) for row in rows}
    return [
        stored.get(n) or Attempt(round.guild_id, round.day, user_id, n) for n in range(round.levels)
    ]


async def save_attempt(db: Connection, attempt: Attempt) -> None:
    await put(db, attempts, vars(attempt))


async def names(db: Connection, guild_id: int, user_ids: Collection[int]) -> dict[int, str]:
    rows = await db.execute(_NAMES, {"guild_id": guild_id, "user_id": list(user_ids)})
    return {row.user_id: row.name for row in rows if row.name}


async def rename(db: Connection, names: Mapping[tuple[int, int], str]) -> None:
    """By server and user. Somebody who has no row gets none."""
    rows = [{"server": key[0], "user": key[1], "new": names[key]} for key in sorted(names)]
    await db.execute(_RENAME, rows)


async def add_share(db: Connection, share: Share) -> Share | None:
    """Unless the player has one for that round, which is then given."""
    if await add(db, shares, vars(share)):
        return None
    theirs = select(shares).where(given(shares, "guild_id", "day", "user_id"))
    return record(Share, (await db.execute(theirs, vars(share))).one())


async def place_share(
    db: Connection, round: Round, user_id: int, channel_id: int, message_id: int
) -> None:
    theirs = update(shares).filter_by(guild_id=round.guild_id, day=round.day, user_id=user_id)
    await db.execute(theirs.values(channel_id=channel_id, message_id=message_id))
