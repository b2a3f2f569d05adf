"""Undo what keyboards and input methods do to characters."""

import re
import unicodedata
from functools import lru_cache

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
FRACTIONS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
LIST_NUMBERS = "①②③④⑤⑥⑦⑧⑨⑩⑴⑵⑶⑷⑸⑹⑺⑻⑼⒈⒉⒊⒋⒌⒍⒎⒏⒐"

_LOOKALIKES = {
    "-": "−‐‑‒–—―➖",
    "+": "➕",
    "×": "✕✖⨯·⋅∙•・∗･",
    "÷": "➗",
    "/": "∕⁄",
    ":": "∶",
    "=": "🟰",
    "≈": "≒",
    "[": "【〔「",
    "]": "】〕」",
    ",": "、،",
    ".": "٫",
    "~": "〜",
    "10": "🔟",
    "!": "❗",
    "!!": "‼",
    "...": "…⋯",
    "\n": "\r\u2028",
    "": "\ufe0e\ufe0f\u20e3",  # emoji styles and keycaps
}
_PLAIN = {char: plain for plain, chars in _LOOKALIKES.items() for char in chars}
# Letters of Russian and Japanese, which are signs where they stand in no word.
_LETTER_SIGNS = {"х": "×", "Х": "×", "ー": "-"}
_LONE_LETTER = re.compile(r"(?<![^\W\da-zA-Z])[хХー](?![^\W\da-zA-Z])")
_STACKED_FRACTION = re.compile(f"([{SUPERSCRIPTS}]+)[/⁄]([₀-₉]+)")
_MIXED_NUMBER = re.compile(rf"(-?)(\d*)([{FRACTIONS}])")
# But in "3,4,7,8から10", the last of a list starts no range.
_RANGE = re.compile(
    r"[从從]?(?<!\d)(?<!\d[, ])(?<!\d, )(-?\d+) ?(?:から|到|至) ?(-?\d+)(?:まで)?の?"
)
_MARKS = re.compile(r"`+|\|\||~~|\\(?=[-*_~|.+>#])|^[>#]+ ")


def plain(text: str) -> str:
    """Plain digits and signs. Superscripts and fractions stay, since 3² is not 32."""
    text = text.replace("\r\n", "\n")
    if text.isascii():
        return text.replace("\r", "\n")
    text = _STACKED_FRACTION.sub(lambda found: f" {_folded(found[1])}/{_folded(found[2])}", text)
    text = "".join(map(_plain_character, unicodedata.normalize("NFC", text)))
    return _LONE_LETTER.sub(lambda letter: _LETTER_SIGNS[letter[0]], text)


@lru_cache(maxsize=1024)
def _plain_character(char: str) -> str:
    if char in _PLAIN:
        return _PLAIN[char]
    if char.isdecimal():
        return str(int(char))
    category = unicodedata.category(char)
    if category == "Cf":  # invisible
        return ""
    folded = _folded(char)
    is_small = category == "No" or char == "⁻"
    return char if is_small or len(folded) > 1 else _PLAIN.get(folded, folded)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def spelt_out(text: str) -> str:
    """A fraction or superscript in plain digits: "3/4" for ¾, and "12" for ¹²."""
    return _folded(text).replace("⁄", "/")


def clean(text: str) -> str:
    """A short text, such as an option, in ASCII signs and without quotes or chat formatting."""
    text = _RANGE.sub(r"\1 to \2", _MIXED_NUMBER.sub(_improper, plain(text)))
    text = _MARKS.sub(lambda mark: "" if mark[0] == "\\" else " ", text)
    return text.translate(str.maketrans("×÷。", "*/.")).strip(" \t\n\"'“”‘’$")


def _improper(mixed: re.Match[str]) -> str:
    sign, whole, fraction = mixed.groups()
    top, bottom = map(int, spelt_out(fraction).split("/"))
    return f" {sign}{int(whole or 0) * bottom + top}/{bottom} "


def excerpt(text: str) -> str:
    """A short, printable piece of what someone typed, to quote in a message."""
    shown = "".join(char if char.isprintable() else "�" for char in " ".join(text[:200].split()))
    return shown if len(shown) <= 20 else shown[:19] + "…"
