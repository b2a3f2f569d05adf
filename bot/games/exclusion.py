"""A player whom an admin has excluded has no public part in any of a server's games."""

from bot.games.errors import RefusedError
from bot.services import Services
from bot.store import exclusions
from bot.store.database import Connection
from solver.phrases import Phrase

NOTICE = Phrase("An admin has taken you off this server's public games. Your points are kept.")


async def refuse_excluded(db: Connection, guild_id: int | None, user_id: int) -> None:
    if guild_id and await exclusions.is_excluded(db, guild_id, user_id):
        raise RefusedError(NOTICE)


async def is_excluded(services: Services, guild_id: int | None, user_id: int) -> bool:
    async with services.database.read() as db:
        return bool(guild_id and await exclusions.is_excluded(db, guild_id, user_id))
