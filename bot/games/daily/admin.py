"""What an admin can do: set up or pause the challenge, exclude a player, choose the language."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from bot.games.daily import claims, schedule
from bot.services import Services
from bot.store import exclusions, rounds, schedules, servers
from bot.store.records import Round, Server


@dataclass(frozen=True)
class Status:
    server: Server
    open_round: Round | None
    next_post: datetime | None
    excluded: Sequence[int]


async def configure(services: Services, guild_id: int, changes: dict[str, Any]) -> None:
    """Change the given fields of `Server`. A first set-up or a resume opens today's round."""
    async with services.database.write() as db:
        before, now = await servers.lock(db, guild_id), services.clock()
        server = replace(before, **changes, paused=False, due_at=now, left_at=None)
        await servers.save(db, server)
        [state] = await schedules.lock(db, [guild_id])
        last, today = state.last, schedule.today(server, now)
        if last is None or (
            before.paused
            and not last.is_open(services.clock())
            and last.day < today
            and schedule.plays_on(server, today)
        ):
            await claims.settle(db, [state], now)
            claims.open_round(state, today, now)
            await schedules.save(db, state.rounds)


async def pause(services: Services, guild_id: int) -> None:
    async with services.database.write() as db:
        server = await servers.lock(db, guild_id)
        if server.channel_id:
            await servers.save(db, replace(server, paused=True, due_at=services.clock()))


async def exclude(services: Services, guild_id: int, user_id: int, excluded: bool) -> None:
    async with services.database.write() as db:
        await (exclusions.exclude if excluded else exclusions.readmit)(db, guild_id, user_id)
        if last := await rounds.latest(db, guild_id):
            await rounds.mark_stale(db, (guild_id, last.day))


async def set_language(services: Services, guild_id: int, language: str | None) -> None:
    async with services.database.write() as db:
        await servers.save(db, replace(await servers.lock(db, guild_id), language=language))
        if last := await rounds.latest(db, guild_id):
            await rounds.mark_stale(db, (guild_id, last.day))


async def status(services: Services, guild_id: int) -> Status:
    async with services.database.read() as db:
        server = await servers.get(db, guild_id)
        last = await rounds.latest(db, guild_id)
        excluded = await servers.excluded(db, guild_id)
    if last is None:
        return Status(server, None, None, excluded)
    next_post = schedule.next_post(server, last, services.clock())
    return Status(server, last if last.is_open(services.clock()) else None, next_post, excluded)
