"""Reads times, zones and days of the week as people type them."""

import re
import unicodedata
from functools import cache
from zoneinfo import available_timezones

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAY_SETS = {
    **dict.fromkeys(("every day", "everyday", "daily", "all"), "mon-sun"),
    **dict.fromkeys(("weekdays", "weekday"), "mon-fri"),
    **dict.fromkeys(("weekends", "weekend"), "sat-sun"),
}
# Someone who types EST means New York's clock, in summer too. CST and IST each mean several.
ZONE_NAMES = {
    **dict.fromkeys(("et", "est", "edt", "eastern"), "America/New_York"),
    **dict.fromkeys(("ct", "cdt", "central"), "America/Chicago"),
    **dict.fromkeys(("mt", "mst", "mdt", "mountain"), "America/Denver"),
    **dict.fromkeys(("pt", "pst", "pdt", "pacific"), "America/Los_Angeles"),
    **dict.fromkeys(("uk", "bst"), "Europe/London"),
    **dict.fromkeys(("china", "beijing", "中国", "北京", "北京时间", "上海"), "Asia/Shanghai"),
    **dict.fromkeys(("jst", "日本", "日本時間", "東京"), "Asia/Tokyo"),
    "cest": "Europe/Paris",
    "india": "Asia/Kolkata",
    "utc": "UTC",
}
# The zone database has fixed offsets for whole hours only. These places keep the others all year.
ODD_OFFSETS = {
    "+330": "Asia/Tehran",
    "+430": "Asia/Kabul",
    "+530": "Asia/Kolkata",
    "+545": "Asia/Kathmandu",
    "+630": "Asia/Yangon",
    "+930": "Australia/Darwin",
}
# Chinese and Japanese are rewritten into English, in this order.
TIME_WORDS = {
    "[時时点]半": ":30",
    r"[時时点] ?(\d)分": r":0\1",
    r"[時时点] ?(\d\d)分?": r":\1",
    "[時时点]$": "",
    r"^(?:午前|上午|早上|朝) ?(?=(?:\d|1[01])\b)": "",
    # 晚上12点 and 夜1時 are not in the afternoon, so they are left to be refused.
    r"^(?:午後|下午|(?:晚上|夜)(?= ?(?:[5-9]|1[01])\b)) ?(.+)": r"\1pm",
}
DAY_WORDS = {
    "[毎每][日天]": " all ",
    "平日|工作日": " weekdays ",
    "[週周]末": " weekends ",
    "曜日?|[毎每]?[週周]|星期|まで": "",
    "から|[~〜至到]": "-",
    "[・と和]": " ",
    **{
        f"[{ja}{zh}]": f" {day} "
        for ja, zh, day in zip("月火水木金土日", "一二三四五六天", WEEKDAYS, strict=True)
    },
}


class UnreadableError(ValueError):
    def __init__(self, option: str, text: str) -> None:
        self.option = option
        self.text = text


def minute_of_day(text: str) -> int:
    """`9`, `9:30`, `9.30 pm`, `21:00`, `2100`, `21h`, `noon`, `午後9時`, `9点半`."""
    plain = _in_english(text, TIME_WORDS)
    plain = {"noon": "12", "midday": "12", "midnight": "0", "24:00": "0"}.get(plain, plain)
    if match := re.fullmatch(r"(\d\d?)(?:[:.h ]?([0-5]\d)|h)? ?(?:([ap])\.?(?:m\.?)?)?", plain):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if half and 1 <= hour <= 12:
            return (hour % 12 + (12 if half == "p" else 0)) * 60 + minute
        if not half and hour < 24:
            return hour * 60 + minute
    raise UnreadableError("time", text)


def weekdays(text: str) -> int:
    """`weekdays`, `mon wed fri`, `Fri-Sun`, `月水金`, `周一至周五`, as bits from Monday up."""
    plain = re.sub(r" ?(?:[-–]|\bto\b) ?", "-", _in_english(text, DAY_WORDS))
    bits = 0
    for part in re.split(r"(?:[ ,;/&+、]|\band\b)+", DAY_SETS.get(plain, plain).strip(" ,.")):
        ends = [_weekday(word, text) for word in DAY_SETS.get(part, part).split("-", 1)]
        for step in range((ends[-1] - ends[0]) % 7 + 1):
            bits |= 1 << (ends[0] + step) % 7
    return bits


def zone(text: str) -> str:
    """`Asia/Tokyo`, `new york`, `PST`, `UTC+8`."""
    plain = _plain(text).replace("_", " ")
    if match := re.fullmatch(r"(?:utc|gmt)? ?([-−+]) ?(\d\d?)(?::?00)?", plain):
        # The zone database writes these with the opposite sign.
        plain = f"etc/gmt{'-' if match[1] == '+' else '+'}{int(match[2])}"
    offset = re.sub(r"utc|gmt|[ :.]|(?<=\+)0", "", plain)
    if found := ZONE_NAMES.get(plain) or ODD_OFFSETS.get(offset) or _zones().get(plain):
        return found
    raise UnreadableError("timezone", text)


def zone_name(zone: str) -> str:
    """As people know it: Etc/GMT-9 is UTC+9."""
    return zone.replace("Etc/GMT-", "UTC+").replace("Etc/GMT+", "UTC−")


def zones_like(text: str) -> list[str]:
    """Zones to offer for what has been typed so far, best first."""
    plain = _plain(text).replace("_", " ")
    try:
        exact = [zone(text)]
    except UnreadableError:
        exact = []
    names = {name: zone for name, zone in _zones().items() if "etc/" not in zone.lower()}
    names = ZONE_NAMES | names
    starting = [zone for name, zone in names.items() if name.startswith(plain)]
    holding = [zone for name, zone in names.items() if plain in name]
    return list(dict.fromkeys(exact + starting + holding))


@cache
def _zones() -> dict[str, str]:
    """Zones by city and by full name. The first call reads the disk."""
    zones = sorted(available_timezones() - {"localtime", "Factory"})
    cities = {zone.rpartition("/")[2]: zone for zone in reversed(zones)}
    names = dict(sorted(cities.items())) | {zone: zone for zone in zones}
    return {name.lower().replace("_", " "): zone for name, zone in names.items()}


def _weekday(word: str, text: str) -> int:
    matches = [n for n, name in enumerate(WEEKDAYS) if f"{name}s".startswith(word)]
    if len(matches) != 1:
        raise UnreadableError("days", text)
    return matches[0]


def _in_english(text: str, words: dict[str, str]) -> str:
    text = _plain(text)
    for pattern, english in words.items():
        text = re.sub(pattern, english, text)
    return _plain(text)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())
