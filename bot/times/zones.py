"""Reads time zones as people type them, and suggests some for what has been typed so far.

The first call builds the table of names, so call `zone` and `suggestions` in a thread.
"""

import re
import threading
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from bot.times import zone_names
from bot.times.when import LONGEST, UnreadableError, plain
from bot.times.zone_names import Name, folded

MOST_SUGGESTIONS = 25
SEPARATOR = " · "

_building = threading.Lock()
_built = cache(zone_names.build)


class AmbiguousZoneError(UnreadableError):
    def __init__(self, text: str, zones: tuple[str, ...]) -> None:
        super().__init__("timezone", text)
        self.zones = zones


def zone(text: str) -> str:
    """`Asia/Tokyo`, `new york`, `台北`, `India`, `Eastern Time`, `PST`, `UTC+8`."""
    name = _named(text)
    if name is None:
        raise UnreadableError("timezone", text)
    if not name.clear:
        raise AmbiguousZoneError(text, name.zones)
    return name.zones[0]


def zone_name(zone: str) -> str:
    """As people know it: Etc/GMT-9 is UTC+9."""
    return zone.replace("Etc/GMT-", "UTC+").replace("Etc/GMT+", "UTC−")


def suggestions(text: str, now: datetime) -> dict[str, str]:
    """Zones, best first, each with a label such as "Mumbai · Asia/Kolkata · 18:05"."""
    typed = folded(text[:LONGEST])
    offered = [(key, name) for key, name in _names().items() if name.offered and typed in key]
    offered.sort(key=lambda match: not match[0].startswith(typed))
    labels: dict[str, str] = {}
    for name in filter(None, (_named(text), *(name for _, name in offered))):
        for each in name.zones:
            if each not in labels:
                labels[each] = _label(name, each, now)
            if len(labels) == MOST_SUGGESTIONS:
                return labels
    return labels


def _label(name: Name, zone: str, now: datetime) -> str:
    parts = [name.text, zone_name(zone), f"{now.astimezone(ZoneInfo(zone)):%H:%M}"]
    return SEPARATOR.join(parts[1:] if folded(zone).endswith(folded(name.text)) else parts)


def _named(text: str) -> Name | None:
    if len(text) > LONGEST:
        return None
    if SEPARATOR in text:  # Discord sends a suggestion's label if it was touched after the choice
        text = text.split(SEPARATOR)[-2]
    offset = r"(?:utc|gmt)? ?([-−–+]) ?(\d\d?)(?:[:. ]?([0-5]\d)|(\.5))?"
    if match := re.fullmatch(offset, plain(text)):
        hours, minutes = int(match[2]), 30 if match[4] else int(match[3] or 0)
        ahead = match[1] == "+"
        if minutes:
            span = timedelta(hours=hours, minutes=minutes)
            text = zone_names.offset_name(span if ahead else -span)
        else:  # The zone database writes these with the opposite sign.
            text = f"Etc/GMT{'-' if ahead else '+'}{hours}"
    return _names().get(folded(text))


def _names() -> dict[str, Name]:
    with _building:
        return _built()
