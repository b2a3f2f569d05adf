"""Every name that a time zone goes by, from Unicode's CLDR and the zone database."""

import pickle
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel import localedata
from babel.core import get_global

from bot.times.cities import CITIES

# The bot's languages, and the kinds of English that have abbreviations of their own.
LOCALES = "en", "en_GB", "en_AU", "en_IN", "en_CA", "en_SG", "ja", "zh", "zh_Hant"
SHARED_ABBREVIATIONS = {
    "AST": ("America/Halifax", "Asia/Riyadh"),
    "CST": ("America/Chicago", "Asia/Shanghai", "America/Mexico_City"),
    "IST": ("Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"),
}
SHORT_COUNTRIES = {"US": ("US", "USA", "America")}


class Name(NamedTuple):
    text: str
    zones: tuple[str, ...]  # the likeliest first, and no two with the same clock
    clear: bool = True  # whether the first may be taken without asking
    offered: bool = True  # False for one that is understood, but would only crowd a list


def folded(text: str) -> str:
    """Without what people leave out or vary: case, accents, spacing, and a last word "time"."""
    # Of the combining marks only accents go, since バリ is not パリ.
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()
    words = re.findall(r"[^\W_]+|[-+](?=\d)", unicodedata.normalize("NFC", bare))
    return re.sub("(?<=.)(?:time|timezone|时间|時間)$", "", "".join(words))


def offset_name(offset: timedelta) -> str:
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    return f"UTC{'-' if offset < timedelta() else '+'}{hours}" + f":{minutes:02}" * bool(minutes)


def build() -> dict[str, Name]:
    """By folded name. It reads the disk for a moment, so keep it off the event loop."""
    names: dict[str, Name] = {}
    for name in _Atlas().names():
        names.setdefault(folded(name.text), name)
    return names


class _Atlas:
    def __init__(self) -> None:
        self.ids = sorted(available_timezones() - {"localtime", "Factory"})
        countries = get_global("zone_territories")
        placed = [zone for zone in self.ids if countries.get(zone, "ZZ") not in ("ZZ", "001")]
        # Windows has picked a city for each of its zones, which ranks those that CITIES leaves.
        ranked = dict.fromkeys([*CITIES, *get_global("windows_zone_mapping").values(), *placed])
        known = {*placed, "UTC"}
        self.seasons = {zone: _seasons(zone) for zone in ranked if zone in known}
        self.locales = [_locale(name) for name in LOCALES]

    def names(self) -> Iterator[Name]:
        """Of two that are written alike, the earlier counts."""
        yield Name("GMT", ("UTC",), offered=False)
        yield from self._cities()
        for text, zones in SHARED_ABBREVIATIONS.items():
            yield Name(text, zones, clear=False)
        yield from self._countries()
        yield from self._regions()
        yield from self._abbreviations()
        yield from self._odd_offsets()
        for zone in self.ids:
            yield Name(zone, (zone,), offered=zone in self.seasons)
        for zone in self.ids:  # old names, such as Calcutta
            yield Name(zone.rpartition("/")[2], (zone,), offered=False)

    def _cities(self) -> Iterator[Name]:
        for zone in self.seasons:
            translated = (each["time_zones"].get(zone, {}).get("city") for each in self.locales)
            others = CITIES.get(zone, "").split(", ")
            for city in filter(None, (zone.rpartition("/")[2], *others, *translated)):
                yield Name(city, (zone,))

    def _countries(self) -> Iterator[Name]:
        for code, zones in self._grouped(get_global("zone_territories")).items():
            texts = (locale["territories"].get(code) for locale in self.locales)
            for text in filter(None, (*texts, *SHORT_COUNTRIES.get(code, ()))):
                # A second clock is nearly always a few islands', as in Spain or New Zealand.
                yield Name(text, zones, clear=len(zones) <= 2)

    def _regions(self) -> Iterator[Name]:
        """Eastern Time, or EST: whoever types that means New York's clock, in summer too."""
        regions = {**get_global("meta_zones"), "UTC": "GMT"}
        for region, zones in self._grouped(regions).items():
            for locale in self.locales:
                for forms in locale["meta_zones"].get(region, {}).values():
                    for form, text in forms.items():
                        if folded(text):
                            yield Name(text, zones, offered=form != "daylight")

    def _abbreviations(self) -> Iterator[Name]:
        """The zone database has some that CLDR lacks, such as KST and MSK."""
        for season in 0, 1:
            letters = {zone: year[season].tzname() or "" for zone, year in self.seasons.items()}
            for text, zones in self._grouped(letters).items():
                if text.isalpha():
                    yield Name(text, zones)

    def _odd_offsets(self) -> Iterator[Name]:
        """Only whole hours have fixed zones. A place stands in for another, all year if it can."""
        for pick, all_year in (min, True), (min, False), (max, False):
            for zone in self.seasons:
                offsets = set(self._clock(zone))
                if pick(offsets) % timedelta(hours=1) and all_year == (len(offsets) == 1):
                    yield Name(offset_name(pick(offsets)), (zone,), offered=False)

    def _grouped(self, group_of: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
        """The first zone of each clock in each group."""
        groups: dict[str, dict[object, str]] = defaultdict(dict)
        for zone in self.seasons:
            if zone in group_of:
                groups[group_of[zone]].setdefault(tuple(self._clock(zone)), zone)
        return {group: tuple(zones.values()) for group, zones in groups.items()}

    def _clock(self, zone: str) -> Iterable[timedelta]:
        return (each.utcoffset() or timedelta() for each in self.seasons[zone])


def _seasons(zone: str) -> tuple[datetime, datetime]:
    """The coming January and July there."""
    year, place = datetime.now(UTC).year + 1, ZoneInfo(zone)
    return datetime(year, 1, 15, tzinfo=place), datetime(year, 7, 15, tzinfo=place)


def _locale(name: str) -> dict[str, Any]:
    """Read past Babel's cache, which would hold megabytes of dates and units for good."""
    with Path(localedata.resolve_locale_filename(name)).open("rb") as file:
        data = pickle.load(file)
    return {part: data[part] for part in ("time_zones", "meta_zones", "territories")}
