"""Leaderboards and a player's statistics."""

from bot.games.daily.standings import Board, Stats
from bot.store.records import Place
from bot.views.hands import level_name
from bot.views.reply import Reply, lines
from bot.views.words import _, mentions, ngettext, points
from solver.phrases import N_

PERIODS = {
    "today": N_("Today"),
    "week": N_("This week"),
    "month": N_("This month"),
    "all": N_("All time"),
}
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def place_line(place: Place) -> str:
    group = ngettext("{n} player", "{n} players", place.size)
    who = mentions(place.user_ids) if place.user_ids else group
    return f"{MEDALS.get(place.rank, f'**{place.rank}.**')} {who} · {points(place.points)}"


def streak_line(days: int) -> str:
    return ngettext("🔥 Streak: {n} day", "🔥 Streak: {n} days", days) if days else ""


def leaderboard(board: Board) -> Reply:
    heading = _("Leaderboard: {period}", period=_(PERIODS[board.period]))
    places = [place_line(place) for place in board.places]
    named = {user_id for place in board.places for user_id in place.user_ids}
    if board.own and board.own.user_ids[0] not in named:
        places += ["⋯", place_line(board.own)]
    note = _("Each player's best five rounds count.") if board.period == "week" else ""
    empty = _("Nobody has scored yet. Be the first, with `/daily`.")
    return Reply(lines(f"### {heading}", *(places or [empty]), note and f"-# {note}"))


def stats(figures: Stats) -> Reply:
    player = figures.player
    solved = (player.easy, player.medium, player.hard)
    return Reply(
        lines(
            f"{mentions([player.user_id])} · **{points(figures.points)}**",
            _("🔥 Streak: {now} (best {best})", now=figures.streak, best=player.best_streak),
            _(
                "Hands solved: {counts}",
                counts=" · ".join(f"{level_name(level)} {n}" for level, n in enumerate(solved)),
            ),
            _("🏁 Races won: {count}", count=player.race_wins),
        )
    )
