from datetime import UTC, datetime
from zoneinfo import ZoneInfo, available_timezones

import pytest
from babel import localedata
from hypothesis import given
from hypothesis import strategies as st

from bot.times import when, zone_names, zones
from bot.times.cities import CITIES

NOW = datetime(2027, 1, 15, 12, tzinfo=UTC)
TYPED = {
    "Asia/Tokyo": "Asia/Tokyo | Osaka | 東京 | 大阪 | 日本時間 | Japan | JST | ｔｏｋｙｏ time",
    "Asia/Kolkata": "Mumbai | Delhi | india | UTC+05:30 | +530 | gmt+5.5",
    "Asia/Shanghai": "北京 | 北京时间 | China | 中国",
    "Asia/Taipei": "台北 | 臺北 | Taiwan | 台灣",
    "Asia/Seoul": "KST | South Korea | ソウル",
    "America/New_York": "new york | NEW_YORK | Eastern Time | eastern | EST | edt | 紐約",
    "America/Los_Angeles": "San Francisco | Seattle | PST | Pacific",
    "America/Denver": "MST | mountain time",
    "America/Sao_Paulo": "São Paulo | sao paulo | Rio de Janeiro",
    "America/St_Johns": "UTC-3:30 | UTC−03:30 | St. John's",
    "Australia/Sydney": "AEST | ACT",
    "Australia/Darwin": "+9:30",
    "Europe/London": "UK | BST | United Kingdom",
    "Europe/Paris": "CEST | パリ",
    "Asia/Makassar": "バリ",
    "Europe/Lisbon": "WET | Portugal",
    "Europe/Madrid": "Spain",
    "Europe/Moscow": "MSK",
    "Etc/GMT-8": "UTC+8 | +0800",
    "Etc/GMT+3": "gmt-03:00",
    "UTC": "utc | GMT | Greenwich Mean Time",
}


@pytest.mark.parametrize("zone", TYPED)
def test_a_zone_by_its_many_names_is_read_and_offered_first(zone):
    for text in TYPED[zone].split(" | "):
        assert (text, zones.zone(text)) == (text, zone)
        assert next(iter(zones.suggestions(text, NOW))) == zone


def test_every_id_means_itself():
    for zone in available_timezones():
        if "/" in zone:
            assert zones.zone(zone) == zone


def test_no_listed_city_is_taken_by_another_zone():
    for zone, cities in CITIES.items():
        assert {zones.zone(city) for city in cities.split(", ") if city} <= {zone}


@pytest.mark.parametrize(
    ("text", "likeliest"),
    [("IST", "Asia/Kolkata"), ("CST", "America/Chicago"), ("Australia", "Australia/Sydney")],
)
def test_a_name_for_several_clocks_is_not_guessed(text, likeliest):
    with pytest.raises(zones.AmbiguousZoneError) as refusal:
        zones.zone(text)
    assert refusal.value.zones[0] == next(iter(zones.suggestions(text, NOW))) == likeliest


@pytest.mark.parametrize(
    "text",
    [
        "",
        "UTC+15",
        "+3:07",
        "Mars/Olympus",
        "../../zone",
        "ﷺ" * when.LONGEST,
        "Tokyo" + " " * when.LONGEST,
    ],
)
def test_what_is_no_zone_is_refused(text):
    with pytest.raises(when.UnreadableError) as refusal:
        zones.zone(text)
    assert (refusal.value.option, refusal.value.text) == ("timezone", text)


def test_a_suggestion_shows_what_matched_and_the_time_there():
    assert zones.suggestions("mumb", NOW) == {"Asia/Kolkata": "Mumbai · Asia/Kolkata · 17:30"}
    assert zones.suggestions("toky", NOW) == {"Asia/Tokyo": "Asia/Tokyo · 21:00"}
    assert "Europe/Berlin" in zones.suggestions("europe/", NOW)


@pytest.mark.parametrize("text", ["UTC+9", "UTC−3", "Asia/Tokyo"])
def test_a_zone_is_shown_as_it_was_typed(text):
    assert zones.zone_name(zones.zone(text)) == text


def test_babel_is_left_holding_nothing_more(monkeypatch):
    monkeypatch.setattr(localedata, "_cache", {})
    assert "ソウル" in zone_names.build()
    assert localedata._cache == {}


@given(st.text("aeinost/+-:0135 ·", max_size=6) | st.text(max_size=3))
def test_any_text_gets_choices_that_fit_discord_and_read_back(text):
    offered = zones.suggestions(text, NOW)
    assert len(offered) <= 25
    for zone, label in offered.items():
        assert len(label) <= 100
        read = ZoneInfo(zones.zone(label))
        assert NOW.astimezone(read).utcoffset() == NOW.astimezone(ZoneInfo(zone)).utcoffset()
