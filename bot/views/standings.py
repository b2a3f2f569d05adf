"""Leaderboards and a player's statistics."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.games.daily.standings import Board, Stats
from bot.store.records import PERSONAL, Place
from bot.views import calendar
from bot.views.hands import level_name
from bot.views.pictures import drawn
from bot.views.reply import Block, Button, Reply, Upload, action, lines
from bot.views.words import _, listed, mentions, ngettext, points
from solver.phrases import N_

PERIODS = {
    "today": N_("Today"),
    "week": N_("This week"),
    "last_week": N_("Last week"),
    "month": N_("This month"),
    "all": N_("All time"),
}
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def place_line(place: Place, named: Sequence[int] | None = None) -> str:
    """`named` are those of a tie whom there is room for."""
    named = place.user_ids if named is None else named
    group = ngettext("{n} player", "{n} players", place.size)
    who = some_of(named, place.size) if named else group
    return f"{_rank(place)} {who} · {points(place.points)}"


def some_of(named: Sequence[int], size: int) -> str:
    """Such as "Ada, Ben and 3 others"."""
    others = size - len(named)
    rest = [ngettext("{n} other", "{n} others", others)] if others else []
    return listed([*(f"<@{user_id}>" for user_id in named), *rest])


def streak_line(days: int) -> str:
    return ngettext("🔥 Streak: {n} day", "🔥 Streak: {n} days", days) if days else ""


def leaderboard(board: Board) -> Reply:
    heading = _("Leaderboard: {period}", period=_(PERIODS[board.period]))
    places = [place_line(place) for place in board.places]
    named = {user_id for place in board.places for user_id in place.user_ids}
    if board.own and board.own.user_ids[0] not in named:
        places += ["⋯", place_line(board.own)]
    note = _("Each player's best five rounds count.") if "week" in board.period else ""
    if board.period == "last_week":
        empty = _("Nobody was on the board.")
    else:
        empty = _("Nobody is on the board yet. Play with `/daily`.")
    styles: dict[str, ButtonStyle] = {board.period: ButtonStyle.primary}
    periods = [
        Button(_(name), action("board.period", key), styles.get(key, ButtonStyle.secondary))
        for key, name in PERIODS.items()
    ]
    text = lines(f"### {heading}", *(places or [empty]), note and f"-# {note}")
    return _reply(text, periods, excluded=board.excluded)


async def stats(figures: Stats, own: bool) -> Reply:
    excluded = own and figures.excluded
    player, week = figures.player, figures.this_week
    personal = player.guild_id == PERSONAL
    solved = (player.easy, player.medium, player.hard, player.bonus)
    counts = [f"{level_name(level)} **{n}**" for level, n in enumerate(solved)]
    summary = lines(
        f"### {mentions([player.user_id])} · {points(figures.points)}",
        "-# " + _("Personal daily") if personal else "",
        _("🔥 Streak: {now} (best {best})", now=figures.streak, best=player.best_streak),
        _("📅 This week: {place}", place=f"{_rank(week)} {points(week.points)}") if week else "",
        "" if personal else _("🏆 Weeks won: {count}", count=figures.weeks_won),
        _races_won(player.race_wins) if player.race_wins or not personal else "",
    )
    if not any(solved):
        return _reply(summary, "-# " + _("No hand solved yet."), excluded=excluded)
    tally = lines("-# " + _("Hands solved"), " · ".join(counts[:2]), " · ".join(counts[2:]))
    legend = _("Gold days scored {points} or more.", points=points(max(calendar.SHADES)))
    return _reply(summary, tally, await _calendar(figures), f"-# {legend}", excluded=excluded)


def races_only(user_id: int, wins: int) -> Reply:
    """Somebody else's figures, where no daily is shared with them."""
    note = _("There is no shared daily here, and a personal daily is shown only by its player.")
    return Reply(lines(f"### {mentions([user_id])}", _races_won(wins), f"-# {note}"))


def _reply(*blocks: Block, excluded: bool) -> Reply:
    """An excluded player is told so, and nobody else is."""
    notice = _("An admin has taken you off this server's leaderboards. Your points are kept.")
    return Reply(notice, *blocks, private=True) if excluded else Reply(*blocks)


async def _calendar(figures: Stats) -> Upload:
    days = figures.calendar
    alt = _(
        "A calendar of the last five weeks. Days played: {played} of {rounds}.",
        played=sum(day.points > 0 for day in days),
        rounds=sum(day.had_round for day in days),
    )
    return Upload("calendar.png", await drawn(calendar.picture, days), alt)


def _races_won(wins: int) -> str:
    return _("🏁 Races won: {count}", count=wins)


def _rank(place: Place) -> str:
    return MEDALS.get(place.rank, f"**{place.rank}.**")
