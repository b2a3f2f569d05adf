"""Reads times and days of the week as people type them."""

import re
import unicodedata

LONGEST = 100  # characters of a time, a zone or days
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAY_SETS = {
    **dict.fromkeys(("every day", "everyday", "daily", "all"), "mon-sun"),
    **dict.fromkeys(("weekdays", "weekday"), "mon-fri"),
    **dict.fromkeys(("weekends", "weekend"), "sat-sun"),
}
# Chinese and Japanese are rewritten into English, in this order.
TIME_WORDS = {
    "[時时点點]半": ":30",
    r"[時时点點] ?(\d)分": r":0\1",
    r"[時时点點] ?(\d\d)分?": r":\1",
    "[時时点點]$": "",
    r"^(?:午前|上午|早上|朝) ?(?=(?:\d|1[01])\b)": "",
    # 晚上12点 and 夜1時 are not in the afternoon, so they are left to be refused.
    r"^(?:午後|下午|(?:晚上|夜)(?= ?(?:[5-9]|1[01])\b)) ?(.+)": r"\1pm",
}
DAY_WORDS = {
    "[毎每][日天]": " all ",
    "平日|工作日": " weekdays ",
    "[週周]末": " weekends ",
    "曜日?|[毎每]?[週周]|星期|[禮礼]拜|まで": "",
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
    english = _in_english("time", text, TIME_WORDS)
    english = {"noon": "12", "midday": "12", "midnight": "0", "24:00": "0"}.get(english, english)
    if match := re.fullmatch(r"(\d\d?)(?:[:.h ]?([0-5]\d)|h)? ?(?:([ap])\.?(?:m\.?)?)?", english):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if half and 1 <= hour <= 12:
            return (hour % 12 + (12 if half == "p" else 0)) * 60 + minute
        if not half and hour < 24:
            return hour * 60 + minute
    raise UnreadableError("time", text)


def weekdays(text: str) -> int:
    """`weekdays`, `mon wed fri`, `Fri-Sun`, `月水金`, `周一至周五`, as bits from Monday up."""
    english = re.sub(r" ?(?:[-–]|\bto\b) ?", "-", _in_english("days", text, DAY_WORDS))
    bits = 0
    for part in re.split(r"(?:[ ,;/&+、]|\band\b)+", DAY_SETS.get(english, english).strip(" ,.")):
        ends = [_weekday(word, text) for word in DAY_SETS.get(part, part).split("-", 1)]
        for step in range((ends[-1] - ends[0]) % 7 + 1):
            bits |= 1 << (ends[0] + step) % 7
    return bits


def _weekday(word: str, text: str) -> int:
    matches = [n for n, name in enumerate(WEEKDAYS) if f"{name}s".startswith(word)]
    if len(matches) != 1:
        raise UnreadableError("days", text)
    return matches[0]


def _in_english(option: str, text: str, words: dict[str, str]) -> str:
    if len(text) > LONGEST:
        raise UnreadableError(option, text)
    text = plain(text)
    for pattern, english in words.items():
        text = re.sub(pattern, english, text)
    return plain(text)


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())
