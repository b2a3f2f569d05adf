"""The personal daily: the same puzzles by a player's own date, wherever no server posts them.

Its rounds follow from the player's zone, so they have no rows. Everything else is stored as for a
server, under `PERSONAL`.
"""

from dataclasses import replace
from datetime import datetime

from bot.games.daily import schedule, scoring
from bot.services import Services
from bot.store import players
from bot.store.records import PERSONAL, Player, Round, Server


def round_of(player: Player, now: datetime, day: int | None = None) -> Round:
    """Today's round, or that of an earlier `day`."""
    own = Server(PERSONAL, zone=player.zone or "UTC")
    today = schedule.today(own, now)
    day = today if day is None else min(day, today)
    return Round(PERSONAL, day, schedule.slot(own, day), schedule.slot(own, day + 1), bonus=True)


def streak_cutoff(day: int) -> int:
    """On `day`, the last day that a streak must include. There are no days off."""
    return day - 1


async def set_zone(services: Services, user_id: int, zone: str) -> list[int]:
    """Gives the unplayed days that this skips. They were not missed, so a streak carries over."""
    async with services.database.write() as db:
        before, now = await players.lock_player(db, PERSONAL, user_id), services.clock()
        after = replace(before, zone=zone)
        was, today = round_of(before, now).day, round_of(after, now).day
        skipped = [day for day in range(was, today) if day > (before.last_day or 0)]
        if skipped and scoring.current_streak(before, streak_cutoff(was)):
            after = replace(after, last_day=skipped[-1])
        await players.save_player(db, after)
    return skipped
