"""Each player's display name in each server, as last seen in an interaction."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

from bot.services import Services
from bot.store import players
from bot.store.database import StoreError
from bot.store.records import PERSONAL

# A name is stored only beside a player's other data, which their interaction may yet create.
SETTLING = timedelta(seconds=20)


class Names:
    """Names wait in memory and are written together, so that noting one costs nothing."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._unsaved: dict[tuple[int, int], tuple[str, datetime]] = {}  # by server and user

    def note(self, guild_id: int | None, user_id: int, name: str) -> None:
        self._unsaved[guild_id or PERSONAL, user_id] = name, self._services.clock()

    async def of(self, guild_id: int | None, user_ids: Collection[int]) -> dict[int, str]:
        """Those that are known. Without the database, that is just the ones seen lately."""
        guild_id = guild_id or PERSONAL
        seen = {user: self._unsaved.get((guild_id, user)) for user in user_ids}
        names = {user: noted[0] for user, noted in seen.items() if noted}
        if others := seen.keys() - names.keys():
            with suppress(StoreError):
                async with self._services.database.read() as db:
                    names |= await players.names(db, guild_id, others)
        return names

    async def save(self, settling: timedelta = SETTLING) -> None:
        latest = self._services.clock() - settling
        due = {key: noted for key, noted in self._unsaved.items() if noted[1] <= latest}
        names = {key: name for key, (name, _) in due.items() if key[0] != PERSONAL}
        if names:
            async with self._services.database.write() as db:
                await players.rename(db, names)
        for key, noted in due.items():
            if self._unsaved.get(key) is noted:
                del self._unsaved[key]
