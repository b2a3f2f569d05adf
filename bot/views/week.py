"""The week's top three, as the next week's first post names them."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time

from bot.store.records import Place
from bot.views.places import place_line
from bot.views.reply import Panel, Reply, lines
from bot.views.words import _, mentions, moment, ngettext

EVERYWHERE = time(11, tzinfo=UTC)  # at this hour, nearly every zone has the same date


def champions(places: Sequence[Place]) -> Sequence[int]:
    """If they have been excluded or have deleted their data, nobody takes their place."""
    return places[0].user_ids if places and places[0].rank == 1 else ()


def crown_of(crowned: Sequence[int]) -> str:
    return "🏆 " + ngettext("Champion of the week", "Champions of the week", len(crowned))


def podium(week: str | None, places: Sequence[Place]) -> Reply | None:
    if week is None or not places:
        return None
    crowned = champions(places)
    monday = datetime.combine(date.fromisoformat(week), EVERYWHERE)
    text = lines(
        "### " + (crown_of(crowned) if crowned else _("Last week")),
        *map(place_line, places),
        "-# " + _("The week of {date}", date=moment(monday, "D")),
    )
    return Reply(Panel(text), pings=[mentions([user_id]) for user_id in crowned])
