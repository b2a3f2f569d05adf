"""Notes which servers have removed the bot, and erases their data a month later."""

from collections.abc import Callable, Collection
from datetime import timedelta

from bot.games.daily import claims
from bot.services import Services
from bot.store import privacy, schedules, servers

KEPT_AFTER_REMOVAL = timedelta(days=30)


async def roll_call(
    services: Services, ours: Callable[[int], bool], present: Collection[int]
) -> None:
    """Note removals and returns. A server in an outage is still among those `present`."""
    now = services.clock()
    async with services.database.read() as db:
        known = await servers.presence(db)
    changed = [id for id, here in known.items() if ours(id) and here != (id in present)]
    back = [id for id in changed if not known[id]]
    async with services.database.write() as db:
        await servers.mark(db, (id for id in changed if known[id]), left_at=now, due_at=None)
        held = await schedules.lock(db, back)
        await claims.settle(db, held, now)  # while it is still known when the bot left
        await schedules.save(db, [round for state in held for round in state.rounds])
        await servers.mark(db, back, left_at=None, due_at=now)


async def purge(services: Services, still_gone: Callable[[int], bool]) -> None:
    async with services.database.read() as db:
        expired = await servers.left_before(db, services.clock() - KEPT_AFTER_REMOVAL)
    for guild_id in expired:
        erased = False
        while not erased and still_gone(guild_id):
            async with services.database.write() as db:
                erased = await privacy.erase_server(db, guild_id)
