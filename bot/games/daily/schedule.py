"""When a server's challenges come. A day is a calendar date, by its number."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from bot.store.records import Round, Server

DAY_ONE = date(2026, 1, 1)
WORTH_POSTING = timedelta(hours=1)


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


def closing(server: Server, day: int) -> datetime:
    return slot(server, next_day(server, day))


def upcoming(server: Server, last: Round, now: datetime) -> tuple[int, datetime]:
    """The next day to post, and when. It never repeats a date, nor cuts `last` short."""
    start = max(now, last.closes_at)
    local = today(server, start)
    day = next(d for d in count(local, -1) if plays_on(server, d) and slot(server, d) <= start)
    nearly_over = day != local and closing(server, day) - start < WORTH_POSTING
    if day <= last.day or nearly_over:
        day = next_day(server, max(day, last.day))
    return day, max(start, slot(server, day))


def next_post(server: Server, last: Round, now: datetime) -> datetime | None:
    return None if server.paused else upcoming(server, last, now)[1]
