"""Repairs the schedules that a clock set too far ahead has left in the database.

The bot keeps Discord's time, so whatever claims to have happened in the future is wrong.
"""

import logging
from dataclasses import replace
from datetime import datetime, timedelta

from bot.games import retrying
from bot.games.daily import claims, schedule
from bot.services import Services
from bot.store import champions, rounds, schedules
from bot.store.database import Connection
from bot.store.schedules import ServerSchedule

log = logging.getLogger(__name__)

USUAL_WAIT = timedelta(hours=25)  # a server that is due later has days off, or needs repair
BATCH = 100


async def repair(services: Services) -> None:
    """Once, as the bot starts."""
    now = services.clock()
    async with services.database.read() as db:
        suspects = await schedules.ahead(db, now + schedule.CLOCK_SLACK, now + USUAL_WAIT)
    for start in range(0, len(suspects), BATCH):
        async with services.database.write() as db:
            for state in await schedules.lock(db, suspects[start : start + BATCH]):
                if await _repair(db, state, now):
                    log.warning(
                        "Repaired server %d's schedule: it was ahead", state.server.guild_id
                    )


async def _repair(db: Connection, state: ServerSchedule, now: datetime) -> bool:
    """Whether anything was wrong. If so the server is made due, and the scheduler does the rest."""
    server, future = state.server, now + schedule.CLOCK_SLACK
    if withdrew := await _withdraw_misdated(db, state, now):
        [state] = await schedules.read(db, [server.guild_id])
    # Their solutions have been published, so they cannot run on. Nobody is to blame for that.
    cut_short = [
        replace(round, closes_at=now, breaks_streaks=False)
        for round in state.rounds
        if round.settled and round.opens_at <= now and round.closes_at > future
    ]
    stuck = server.claimed_until is not None and server.claimed_until > future + retrying.CLAIM
    expected = claims.next_due(state, now) or now
    overslept = (
        server.due_at is not None and server.due_at > max(expected, now) + schedule.CLOCK_SLACK
    )
    if not (withdrew or cut_short or stuck or overslept):
        return False
    server = replace(
        server,
        due_at=None if server.left_at else now,
        claimed_until=None if stuck else server.claimed_until,
        changed_at=server.changed_at and min(server.changed_at, now),
    )
    await schedules.save(db, [server, *cut_short])
    return True


async def _withdraw_misdated(db: Connection, state: ServerSchedule, now: datetime) -> bool:
    """Their dates will be posted in their turn. Points scored on them stay."""
    server, guild_id = state.server, state.server.guild_id
    if not schedule.misdated(server, state.rounds, now):  # which spares most servers a query
        return False
    recent = await rounds.from_day(db, guild_id, schedule.today(server, now))
    if wrong := schedule.misdated(server, recent, now):
        await champions.forget(db, guild_id, [r.names_week for r in wrong if r.names_week])
        await schedules.withdraw_from(db, guild_id, min(round.day for round in wrong))
    return bool(wrong)
