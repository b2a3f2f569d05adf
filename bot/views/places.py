"""Ranks, and the frames of /leaderboard and /stats, for every game."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.games.exclusion import NOTICE
from bot.store.records import Place
from bot.views.reply import Button, Reply, action, divided
from bot.views.words import _, mentions, ngettext, points, translated

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def rank(place: Place) -> str:
    return MEDALS.get(place.rank, f"**{place.rank}.**")


def place_line(place: Place) -> str:
    group = ngettext("{n} player", "{n} players", place.size)
    who = mentions(place.user_ids) if place.user_ids else group
    return f"{rank(place)} {who} · {points(place.points)}"


def place_lines(top: Sequence[Place], own: Place | None) -> list[str]:
    """With the reader's own place below, if the others do not name them."""
    unnamed = own and not any(own.user_ids[0] in place.user_ids for place in top)
    return [*map(place_line, top), *(["⋯", place_line(own)] if own and unnamed else [])]


def leaderboard(ranking: Reply, period: str, periods: Mapping[str, str]) -> Reply:
    styles = {period: ButtonStyle.primary}
    buttons = [
        Button(_(name), action("board.period", key), styles.get(key, ButtonStyle.secondary))
        for key, name in periods.items()
    ]
    return Reply("### " + _("Leaderboard: {period}", period=_(periods[period])), ranking, buttons)


def stats(user_id: int, parts: Sequence[Reply]) -> Reply:
    if not parts:
        text = _("{player} has no results to show here.", player=mentions([user_id]))
        return Reply(text, private=True)
    return Reply(f"### {mentions([user_id])}", *divided(*parts))


def told_if(excluded: bool, reply: Reply) -> Reply:
    """An excluded player is told so, and nobody else is."""
    return Reply(translated(NOTICE), reply, private=True) if excluded else reply
