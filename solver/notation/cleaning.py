"""Undo what keyboards, input methods and chat formatting do to arithmetic."""

import re
import unicodedata

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOOKALIKES = {
    "-": "−‐‑‒–—―ー➖",
    "+": "➕",
    "*": "хХ×✕✖⨯·⋅∙•・∗",
    "/": "÷➗∕⁄",
    "=": "🟰",
    "[": "【〔「",
    "]": "】〕」",
    ",": "、",
    ".": "。",
    "~": "〜",
    "10": "🔟",
    "!": "❗",
    "\n": "\r\u2028",
    "": "\ufe0e\ufe0f\u20e3",  # emoji styles and keycaps
}
_PLAIN = {ord(char): plain for plain, chars in _LOOKALIKES.items() for char in chars}
_WRAPPED = re.compile(r"""(\*{1,3}|_|["'$])(.+)\1|[“‘](.+)[”’]|[>#]+ (.+)""", re.DOTALL)
_MARKS = re.compile(r"^\s*```[a-zA-Z]{2,}\n|`+|\|\||~~|__")
_ESCAPE = re.compile(r"\\(?=[-*_~|.+>#`a-z])")  # but 8\3 is not 83
_BOLD = re.compile(r"(?<![\w)\]!*])(?<![\d)\]!] )\*\*(?=[^\s*])(.+?)\*\*(?![\d(])")  # not 5**2


def clean(text: str) -> str:
    """Plain digits and ASCII signs, without the quotes or formatting around them."""
    if not text.isascii():
        text = re.sub(r"([/÷^] *)([¼-¾⅐-⅞])", r"\1(\2)", text)  # 8 ÷ ⅓ is not 8 ÷ 1 ÷ 3
        text = "".join(map(_plain_character, text))
    text = _MARKS.sub(" ", _ESCAPE.sub("", text.replace("\r\n", "\n")))
    text = _BOLD.sub(r" \1 ", text).translate(_PLAIN).strip()
    while wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[wrapped.lastindex or 0].strip()
    return text


def _plain_character(char: str) -> str:
    if unicodedata.category(char) == "Cf":  # invisible
        return ""
    if char in _SUPERSCRIPTS:  # NFKC would turn 3² into 32
        return char
    if char.isdecimal():
        return str(int(char))
    plain = unicodedata.normalize("NFKC", char)
    return f" {plain} " if unicodedata.category(char) == "No" else plain  # 3½ is not 31/2


def excerpt(text: str) -> str:
    """A short, printable piece of what someone typed, to quote in a message."""
    shown = "".join(char if char.isprintable() else "�" for char in " ".join(text.split()))
    return shown if len(shown) <= 20 else shown[:19] + "…"
