"""What players have done: their attempts, answers and lifetime figures."""

from datetime import datetime

from sqlalchemy import select

from bot.store.database import Connection, add, put
from bot.store.records import Attempt, Player, Round
from bot.store.schema import answers, attempts, players


async def player(db: Connection, guild_id: int, user_id: int) -> Player:
    row = (await db.execute(select(players).filter_by(guild_id=guild_id, user_id=user_id))).first()
    return Player(*row) if row else Player(guild_id, user_id)


async def lock_player(db: Connection, guild_id: int, user_id: int) -> Player:
    """The player's row, held until the transaction ends: their moves happen one at a time."""
    query = select(players).filter_by(guild_id=guild_id, user_id=user_id).with_for_update()
    if row := (await db.execute(query)).first():
        return Player(*row)
    await add(db, players, vars(Player(guild_id, user_id)))
    return Player(*(await db.execute(query)).one())


async def save_player(db: Connection, player: Player) -> None:
    await put(db, players, vars(player))


async def attempts_of(db: Connection, round: Round, user_id: int) -> list[Attempt]:
    """One attempt for each level, blank where the player has done nothing."""
    query = select(attempts).filter_by(guild_id=round.guild_id, day=round.day, user_id=user_id)
    stored = {row.level: Attempt(*row) for row in await db.execute(query)}
    return [stored.get(n) or Attempt(round.guild_id, round.day, user_id, n) for n in range(3)]


async def save_attempt(db: Connection, attempt: Attempt) -> None:
    await put(db, attempts, vars(attempt))


async def add_answer(
    db: Connection, attempt: Attempt, fingerprint: str, expression: str, now: datetime
) -> str | None:
    """Store a solution. If the player has found it before, give their earlier writing instead."""
    key: dict[str, object] = {
        "guild_id": attempt.guild_id,
        "day": attempt.day,
        "user_id": attempt.user_id,
        "level": attempt.level,
        "fingerprint": fingerprint,
    }
    if await add(db, answers, key | {"expression": expression, "answered_at": now}):
        return None
    return str(await db.scalar(select(answers.c.expression).filter_by(**key)))
