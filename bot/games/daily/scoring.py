"""Points, streaks, and the periods that leaderboards cover."""

from dataclasses import replace
from typing import Literal, TypeAlias

from bot.games.daily.schedule import date_of
from bot.store.records import Attempt, Player

Period: TypeAlias = Literal["today", "week", "last_week", "month", "all"]

FIRST_SOLUTION = (10, 20, 30, 20)  # by level; the last is the bonus
PERCENT_AFTER_HINTS = (100, 80, 50, 20)
FURTHER_SOLUTION = 2
ROUNDS_A_WEEK = 5


def first_solution(level: int, hints: int) -> int:
    return FIRST_SOLUTION[level] * PERCENT_AFTER_HINTS[hints] // 100


def worth(attempt: Attempt) -> int:
    """What the player's next new solution of this hand scores."""
    return FURTHER_SOLUTION if attempt.found else first_solution(attempt.level, attempt.hints)


def next_hint(attempt: Attempt) -> int | None:
    """Its number. Hints are for a first solution, so none follows one."""
    stuck = not (attempt.found or attempt.gave_up)
    return attempt.hints + 1 if stuck and attempt.hints + 1 < len(PERCENT_AFTER_HINTS) else None


def current_streak(player: Player, streak_cutoff: int | None) -> int:
    """A streak stands unless the player has missed a round that breaks streaks."""
    if player.last_day is None or streak_cutoff is None:
        return player.streak
    return player.streak if player.last_day >= streak_cutoff else 0


def after_solving(player: Player, level: int, day: int, streak_cutoff: int | None) -> Player:
    """The player once they have solved a hand for the first time."""
    if player.last_day is None or player.last_day < day:
        streak = current_streak(player, streak_cutoff) + 1
        best = max(streak, player.best_streak)
        player = replace(player, streak=streak, best_streak=best, last_day=day)
    return replace(
        player,
        easy=player.easy + (level == 0),
        medium=player.medium + (level == 1),
        hard=player.hard + (level == 2),
        bonus=player.bonus + (level == 3),
    )


def period_key(period: Period, day: int) -> str:
    """The stored name of the period that holds `day`. Weeks begin on Monday."""
    if period == "last_week":
        return period_key("week", day - 7)
    formats = {"today": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m", "all": "all"}
    return date_of(day).strftime(formats[period])


def days_of_week(day: int) -> list[str]:
    monday = day - date_of(day).weekday()
    return [period_key("today", monday + offset) for offset in range(7)]


def keys_needed(day: int) -> list[str]:
    return [*days_of_week(day), period_key("month", day), period_key("all", day)]


def totals_after(totals: dict[str, int], day: int, points: int) -> dict[str, int]:
    """The totals that `points` changes, from the present ones for `keys_needed`."""
    keys = period_key("today", day), period_key("month", day), period_key("all", day)
    changed = {key: totals.get(key, 0) + points for key in keys}
    week = sorted((totals | changed).get(key, 0) for key in days_of_week(day))
    return changed | {period_key("week", day): sum(week[-ROUNDS_A_WEEK:])}
