"""When a server's rounds open and close. A day is a calendar date, by its number.

These are pure rules: they read no clock and no database.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from bot.store.records import Round, Server

DAY_ONE = date(2026, 1, 1)
WORTH_POSTING = timedelta(hours=1)
REMINDER_LEAD = timedelta(hours=2)
CLOCK_SLACK = timedelta(minutes=5)  # two processes may disagree by this much, and both be right


def date_of(day: int) -> date:
    return DAY_ONE + timedelta(days=day - 1)


def today(server: Server, now: datetime) -> int:
    return (now.astimezone(ZoneInfo(server.zone)).date() - DAY_ONE).days + 1


def plays_on(server: Server, day: int) -> bool:
    return bool(server.weekdays >> date_of(day).weekday() & 1)


def next_day(server: Server, after: int) -> int:
    return next(day for day in count(after + 1) if plays_on(server, day))


def slot(server: Server, day: int) -> datetime:
    """When `day` is posted: an hour later if the clocks skip that time, once if they repeat it."""
    local = datetime.combine(date_of(day), time(*divmod(server.minute, 60)), ZoneInfo(server.zone))
    return local.astimezone(UTC)


def upcoming(server: Server, last: Round | None, now: datetime) -> tuple[int, datetime]:
    """The next day to post, and when. It never repeats a date, nor cuts `last` short."""
    start = max(now, last.closes_at) if last else now
    yesterday = today(server, start) - 1
    if last and last.day >= yesterday:
        day = next_day(server, last.day)
    elif _can_catch_up(server, yesterday, start):
        day = yesterday
    else:
        day = next_day(server, yesterday)
    return day, max(start, slot(server, day))


def next_post(server: Server, last: Round | None, now: datetime) -> datetime | None:
    running = server.channel_id is not None and not server.paused
    return upcoming(server, last, now)[1] if running else None


def due_round(server: Server, last: Round | None, now: datetime) -> Round | None:
    """The round to open now, if its time has come."""
    if next_post(server, last, now) != now:
        return None
    return _new_round(server, upcoming(server, last, now)[0], now)


def starting_round(
    before: Server, after: Server, last: Round | None, now: datetime
) -> Round | None:
    """A first set-up or a resume opens today's round without waiting for its time."""
    day = today(after, now)
    starts = last is None or (before.paused and not last.is_open(now) and last.day < day)
    return _new_round(after, day, now) if starts and plays_on(after, day) else None


def rescheduled(round: Round, before: Server, after: Server, now: datetime) -> Round:
    """An open round closes early for a day that is added before the date on which it closes."""
    days = range(round.day + 1, today(before, round.closes_at))
    added = (slot(after, day) for day in days if plays_on(after, day))
    return replace(round, closes_at=min([round.closes_at, *(at for at in added if at > now)]))


def misdated(server: Server, rounds: Sequence[Round], now: datetime) -> list[Round]:
    """The rounds that a wrong clock opened in the future, if they keep a nearer date from coming.

    A round that merely came early, for the very next date, is left to run.
    """
    ahead = [round for round in rounds if round.opens_at > now + CLOCK_SLACK]
    played = [round.day for round in rounds if round.opens_at <= now + CLOCK_SLACK]
    coming = next_day(server, max([today(server, now) - 1, *played]))
    if any(round.day == coming for round in ahead):
        return []
    return [round for round in ahead if round.day > coming]


def reminder_time(round: Round) -> datetime:
    return round.closes_at - REMINDER_LEAD


def _can_catch_up(server: Server, yesterday: int, now: datetime) -> bool:
    """A round that an outage delayed past midnight still opens, to run until today's."""
    return (
        plays_on(server, yesterday)
        and plays_on(server, yesterday + 1)
        and slot(server, yesterday + 1) - now >= WORTH_POSTING
        and (server.changed_at is None or today(server, server.changed_at) <= yesterday)
    )


def _new_round(server: Server, day: int, now: datetime) -> Round:
    return Round(server.guild_id, day, now, slot(server, next_day(server, day)), bonus=server.bonus)
