"""What an admin can do: set up or pause the challenge, exclude a player, choose the language."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from bot.games.daily import claims, schedule
from bot.services import Services
from bot.store import exclusions, rounds, schedules, servers
from bot.store.database import Connection
from bot.store.records import Round, Server


@dataclass(frozen=True)
class Status:
    server: Server
    open_round: Round | None
    next_post: datetime | None
    excluded: Sequence[int]


async def configure(services: Services, guild_id: int, changes: dict[str, Any]) -> None:
    """Change the given fields of `Server`, and end any pause."""
    async with services.database.write() as db:
        before, now = await servers.lock(db, guild_id), services.clock()
        server = replace(before, **changes, paused=False, due_at=now, left_at=None, changed_at=now)
        await servers.save(db, server)
        [state] = await schedules.lock(db, [guild_id])
        if first := schedule.starting_round(before, server, last := state.last, now):
            await claims.settle(db, [state], now)
            await claims.open_rounds(db, [(state, first)])
            await schedules.save(db, state.rounds)
        elif last and (shortened := schedule.rescheduled(last, before, server, now)) != last:
            await schedules.save(db, [shortened])
            await rounds.mark_stale(db, (guild_id, last.day))


async def pause(services: Services, guild_id: int) -> None:
    async with services.database.write() as db:
        server = await servers.lock(db, guild_id)
        if server.channel_id:
            await servers.save(db, replace(server, paused=True, due_at=services.clock()))


async def exclude(services: Services, guild_id: int, user_id: int, excluded: bool) -> bool:
    """False if that changes nothing."""
    change = exclusions.exclude if excluded else exclusions.readmit
    async with services.database.write() as db:
        if changed := await change(db, guild_id, user_id):
            await _redraw_post(db, guild_id)
    return changed


async def set_language(services: Services, guild_id: int, language: str | None) -> None:
    async with services.database.write() as db:
        await servers.save(db, replace(await servers.lock(db, guild_id), language=language))
        await _redraw_post(db, guild_id)


async def status(services: Services, guild_id: int) -> Status:
    async with services.database.read() as db:
        server = await servers.get(db, guild_id)
        last = await rounds.latest(db, guild_id)
        excluded = await exclusions.in_server(db, guild_id)
    now = services.clock()
    open_round = last if last and last.is_open(now) else None
    return Status(server, open_round, schedule.next_post(server, last, now), excluded)


async def _redraw_post(db: Connection, guild_id: int) -> None:
    if last := await rounds.latest(db, guild_id):
        await rounds.mark_stale(db, (guild_id, last.day))
