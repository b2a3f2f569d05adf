"""Leaderboards, and a player's statistics."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.daily import schedule, scoring
from bot.services import Services
from bot.store import players, rounds, scores, servers
from bot.store.records import Place, Player

BOARD_RANKS = 10


@dataclass(frozen=True)
class Board:
    period: scoring.Period
    places: Sequence[Place]
    own: Place | None


@dataclass(frozen=True)
class Stats:
    player: Player
    points: int
    streak: int


async def board(services: Services, guild_id: int, user_id: int, period: scoring.Period) -> Board:
    async with services.database.read() as db:
        # A round that runs past midnight is still today's, and its week is still this week.
        last = await rounds.latest(db, guild_id)
        if last and last.is_open(services.clock()):
            day = last.day
        else:
            day = schedule.today(await servers.get(db, guild_id), services.clock())
        key = scoring.period_key(period, day)
        places = await scores.top(db, guild_id, key, BOARD_RANKS)
        return Board(period, places, await scores.place_of(db, guild_id, key, user_id))


async def stats(services: Services, guild_id: int, user_id: int) -> Stats:
    async with services.database.read() as db:
        player = await players.player(db, guild_id, user_id)
        totals = await scores.totals(db, guild_id, user_id, ["all"])
        streak = scoring.current_streak(player, await rounds.streak_cutoff(db, guild_id))
    return Stats(player, totals.get("all", 0), streak)
