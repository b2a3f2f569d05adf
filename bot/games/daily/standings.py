"""Leaderboards, and a player's statistics."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.daily import personal, schedule, scoring
from bot.games.errors import RefusedError
from bot.services import Services
from bot.store import champions, players, rounds, scores, servers
from bot.store.database import Connection
from bot.store.records import PERSONAL, Place, Player
from solver.phrases import Phrase

TOP_RANKS = 10
CALENDAR_WEEKS = 5
NO_LEADERBOARD = Phrase(
    "This server has no daily challenge, so no leaderboard. An admin can start one with "
    "`/setup daily`."
)


@dataclass(frozen=True)
class Leaderboard:
    period: scoring.Period
    places: Sequence[Place]
    own: Place | None


@dataclass(frozen=True)
class Day:
    number: int
    points: int
    had_round: bool


@dataclass(frozen=True)
class Stats:
    player: Player
    points: int
    streak: int
    calendar: Sequence[Day]  # from a Monday to today
    this_week: Place | None = None
    weeks_won: int = 0


async def leaderboard(
    services: Services, guild_id: int, user_id: int, period: scoring.Period
) -> Leaderboard:
    async with services.database.read() as db:
        if (await servers.get(db, guild_id)).channel_id is None:
            raise RefusedError(NO_LEADERBOARD)
        _, day = await _today_and_current_day(services, db, guild_id)
        key = scoring.period_key(period, day)
        places = await scores.top(db, guild_id, key, TOP_RANKS)
        own = await scores.place_of(db, guild_id, key, user_id)
    return Leaderboard(period, places, own)


async def stats(services: Services, guild_id: int, user_id: int) -> Stats:
    """In a server's daily."""
    async with services.database.read() as db:
        player = await players.player(db, guild_id, user_id)
        today, day = await _today_and_current_day(services, db, guild_id)
        days = _calendar_days(max(today, day))
        played = [round.day for round in await rounds.from_day(db, guild_id, days.start)]
        points, calendar = await _points(db, player, days, played)
        return Stats(
            player,
            points,
            scoring.current_streak(player, await rounds.streak_cutoff(db, guild_id)),
            calendar,
            await scores.place_of(db, guild_id, scoring.period_key("week", day), user_id),
            await champions.weeks_won(db, guild_id, user_id),
        )


async def personal_stats(services: Services, user_id: int) -> Stats:
    async with services.database.read() as db:
        player = await players.player(db, PERSONAL, user_id)
        today = personal.round_of(player, services.clock()).day
        days = _calendar_days(today)
        points, calendar = await _points(db, player, days, days)
    streak = scoring.current_streak(player, personal.streak_cutoff(today))
    return Stats(player, points, streak, calendar)


async def _today_and_current_day(
    services: Services, db: Connection, guild_id: int
) -> tuple[int, int]:
    """A round that runs past midnight is still the current one, and its week is this week."""
    last, now = await rounds.latest(db, guild_id), services.clock()
    today = schedule.today(await servers.get(db, guild_id), now)
    return today, last.day if last and last.is_open(now) else today


def _calendar_days(today: int) -> range:
    monday = today - schedule.date_of(today).weekday()
    return range(monday - 7 * (CALENDAR_WEEKS - 1), today + 1)


async def _points(
    db: Connection, player: Player, days: range, with_round: Sequence[int]
) -> tuple[int, list[Day]]:
    """Of all time, and of each day."""
    keys = {day: scoring.period_key("today", day) for day in days}
    found = await scores.totals(db, [player.guild_id], [player.user_id], ["all", *keys.values()])
    totals = found[player.guild_id, player.user_id]
    calendar = [Day(day, totals.get(key, 0), day in with_round) for day, key in keys.items()]
    return totals.get("all", 0), calendar
