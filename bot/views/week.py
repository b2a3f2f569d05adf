"""The week's top three, as the next week's first post names them."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time

from bot.store.records import Place
from bot.views import layout
from bot.views.reply import Panel, Reply, lines
from bot.views.standings import place_line
from bot.views.words import _, moment, ngettext

NAME_ROOM = 27  # characters for a mention or a name, and a comma
SPARE_ROOM = 500  # for the headings here, and for what the rest of the post may grow by
EVERYWHERE = time(11, tzinfo=UTC)  # at this hour, nearly every zone has the same date


def with_podium(post: Reply, week: str | None, places: Sequence[Place]) -> Reply:
    """The daily post with the podium above its recap, pinging the champions."""
    if week is None or not places:
        return post
    room = layout.MOST_TEXT - SPARE_ROOM - sum(map(len, post.texts()))
    named = _who_fits(places, min(layout.MOST_PINGS, room // NAME_ROOM))
    champions = places[0].size if places[0].rank == 1 else 1
    monday = datetime.combine(date.fromisoformat(week), EVERYWHERE)
    podium = lines(
        "### 🏆 " + ngettext("Champion of the week", "Champions of the week", champions),
        *map(place_line, places, named),
        "-# " + _("The week of {date}", date=moment(monday, "D")),
    )
    pings = [f"<@{user_id}>" for user_id in named[0] if places[0].rank == 1]
    at = len(post.blocks) - isinstance(post.blocks[-1], Panel)
    return Reply(*post.blocks[:at], Panel(podium), *post.blocks[at:], pings=[*post.pings, *pings])


def _who_fits(places: Sequence[Place], names: int) -> list[Sequence[int]]:
    """Higher places take the room first, but each names at least one player."""
    spare, named = max(names - len(places), 0), list[Sequence[int]]()
    for place in places:
        named.append(place.user_ids[: spare + 1])
        spare -= len(named[-1]) - 1
    return named
