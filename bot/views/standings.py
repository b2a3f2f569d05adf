"""The daily's leaderboards, and a player's figures in it."""

from bot.games.daily.scoring import Period
from bot.games.daily.standings import Leaderboard, Stats
from bot.store.records import PERSONAL
from bot.views import calendar
from bot.views.hands import level_name
from bot.views.pictures import drawn
from bot.views.places import place_lines, rank
from bot.views.reply import Reply, Upload, lines
from bot.views.words import _, ngettext, points
from solver.phrases import N_

PERIODS: dict[Period, str] = {
    "today": N_("Today"),
    "week": N_("This week"),
    "last_week": N_("Last week"),
    "month": N_("This month"),
    "all": N_("All time"),
}


def streak_line(days: int) -> str:
    return ngettext("🔥 Streak: {n} day", "🔥 Streak: {n} days", days) if days else ""


def leaderboard(board: Leaderboard) -> Reply:
    note = _("Each player's best five rounds count.") if "week" in board.period else ""
    if board.period == "last_week":
        empty = _("Nobody was on the leaderboard.")
    else:
        empty = _("Nobody is on the leaderboard yet. Play with `/daily`.")
    return Reply(lines(*(place_lines(board.places, board.own) or [empty]), note and f"-# {note}"))


async def stats(figures: Stats) -> Reply:
    player, week = figures.player, figures.this_week
    personal = player.guild_id == PERSONAL
    solved = (player.easy, player.medium, player.hard, player.bonus)
    counts = [f"{level_name(level)} **{n}**" for level, n in enumerate(solved)]
    name = _("Personal daily") if personal else _("Daily")
    summary = lines(
        f"**{name}** · {points(figures.points)}",
        _("🔥 Streak: {now} (best {best})", now=figures.streak, best=player.best_streak),
        _("📅 This week: {place}", place=f"{rank(week)} {points(week.points)}") if week else "",
        "" if personal else _("🏆 Weeks won: {count}", count=figures.weeks_won),
    )
    if not any(solved):
        return Reply(summary)
    tally = lines("-# " + _("Hands solved"), " · ".join(counts[:2]), " · ".join(counts[2:]))
    legend = _("Gold days scored {points} or more.", points=points(max(calendar.SHADES)))
    return Reply(summary, tally, await _calendar(figures), f"-# {legend}")


async def _calendar(figures: Stats) -> Upload:
    days = figures.calendar
    alt = _(
        "A calendar of the last five weeks. Days played: {played} of {rounds}.",
        played=sum(day.points > 0 for day in days),
        rounds=sum(day.had_round for day in days),
    )
    return Upload("calendar.png", await drawn(calendar.picture, days), alt)
