"""Cut an answer into tokens, in one pass. Markup is skipped, and never rewritten."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, lru_cache

from solver.notation import vocabulary as words
from solver.notation.cleaning import FRACTIONS, LIST_NUMBERS, SUPERSCRIPTS, excerpt, plain
from solver.operators import ALWAYS_READ, Fixity, Operator
from solver.phrases import Phrase


class Kind(Enum):
    NUMBER = auto()
    FRACTION = auto()  # ¾
    FRAC = auto()  # LaTeX's \frac
    RAISED = auto()  # a superscript
    OPERATOR = auto()
    OPEN = auto()
    CLOSE = auto()
    EQUALS = auto()
    COLON = auto()
    COMMA = auto()
    STOP = auto()  # any other punctuation
    NEWLINE = auto()
    WORD = auto()
    VERB = auto()  # a word that names an operation, but is not written as its operator
    UNREAD = auto()  # it may change the value, so the answer is refused
    EDGE = auto()  # stands before the first token and after the last


WORDS = (Kind.WORD, Kind.VERB)
LINE_STARTS = (Kind.NEWLINE, Kind.EDGE)
BREAKS = (Kind.NEWLINE, Kind.STOP, Kind.COMMA)


@dataclass(slots=True)
class Token:
    kind: Kind
    text: str  # in lower case
    start: int
    spaced: bool  # whether something was skipped just before it
    operator: Operator | None = None

    @property
    def starts_operand(self) -> bool:
        if self.kind is Kind.OPERATOR and self.operator:
            return self.operator.fixity in (Fixity.PREFIX, Fixity.CALL)
        return self.kind in (Kind.NUMBER, Kind.FRACTION, Kind.FRAC, Kind.OPEN)

    @property
    def ends_operand(self) -> bool:
        return self.kind in (Kind.NUMBER, Kind.FRACTION, Kind.RAISED, Kind.CLOSE)


class Unreadable(Exception):
    """Says why, and may point at a place in the text."""

    def __init__(self, phrase: Phrase, text: str = "", at: int = 0) -> None:
        self.phrase, self.text, self.at = phrase, text, at

    @classmethod
    def token(cls, text: str, token: Token) -> "Unreadable":
        typed = excerpt(text[token.start : token.start + len(token.text)])
        phrase = Phrase("I can't read “{text}”. Use numbers, + - * / and brackets.", text=typed)
        return cls(phrase, text, token.start)

    @property
    def caret(self) -> str:
        """Two lines, in a window that fits a phone."""
        line, at = "".join(char if char.isprintable() else " " for char in self.text), self.at
        before = line[:at] if at <= 24 else "…" + line[at - 23 : at]
        after = line[at:] if len(line) - at <= 12 else line[at : at + 11] + "…"
        return f"{before}{after}\n{' ' * len(before)}^" if line else ""


def any_of(texts: Iterable[str]) -> str:
    """A pattern for the longest of the texts that fits."""
    return "|".join(map(re.escape, sorted(texts, key=lambda text: (-len(text), text))))


_LETTER = "a-zà-öø-ɏα-ωа-џḁ-ỹ"  # of the scripts that put spaces between words
_KNOWN = [
    *words.OPERATOR_WORDS,
    *words.VERBS,
    *words.UNREAD_WORDS,
    *words.IDIOMS,
    *(each for each in words.EQUALS_WORDS if " " in each),
]
_UNSPACED = any_of(each for each in _KNOWN if not re.match(f"[{_LETTER}]", each))
_PHRASES = any_of(each for each in _KNOWN if re.match(f"[{_LETTER}]+[ \\d]", each))

_SKIPPED = rf"""
    ^[ `]*(?:(?:>+|-?\#+)[ ])+ | \n-\#[ ].*                   # quotes, headings, small print
  | ^[ ]*[-*_]{{3,}}$ | ^```[a-z]{{2,}}$ | [^\S\n] | [`_$"'“”‘’«»] | \|\| | ~~
  | <a?:\w+:\d+> | <[@\#][!&]?\d+> | :[a-z_]{{3,}}: | https?://\S+
  | </?(?:{any_of(words.INLINE_TAGS)})> | </sup>
  | (?<![^ ])(?:[:;]-?[()]|<3|\^_*\^|\\o/)(?![^\s])           # smileys
  | \\(?:begin|end|(?:text)?color)\{{[a-z*]+\}}
  | \\(?:{any_of(words.LATEX_STYLES)})(?![a-z])
  | \\[,;:\ ] | \\!(?=[\\(\d]) | \\(?=[-+*/^=!_~|.>\#`()\[\]{{}}]) | (?<==)[ ]?&
  | (?:math|np)\.(?=[a-z]) | (?<=factorial\()round | (?<=factorial2\()round
"""
_RECURRING = r"""
    \d*\.(?: \(\d+\) | \d*\\(?:overline|bar|dot)(?:\{\d+\}|\d)
           | (?=\d+[\u0304\u0305\u0307])(?:\d[\u0304\u0305\u0307]?)+ | \d+(?:\.\.\.+|~(?!~)) )
"""
_PATTERNS = {
    Kind.NUMBER: rf"{_RECURRING} | \d*\.\d+ | \d+",
    Kind.FRACTION: f"[{FRACTIONS}]",
    Kind.FRAC: r"\\[dtc]?frac",
    Kind.RAISED: f"⁻[{SUPERSCRIPTS}]+ | (?!²(?![{SUPERSCRIPTS}]))[{SUPERSCRIPTS}]+",
    Kind.NEWLINE: r"\n | \\\\ | (?!<sup>)</?[a-z][a-z_]*[ ]?/?>",
    Kind.STOP: rf"""[-=]+> | \.+ | (?<![^\s])\|(?![^\s]) | [;?~。→⇒⟶⟹∴∎{LIST_NUMBERS}]
        | \\(?:(?:long)?rightarrow|to|implies|therefore)(?![a-z])""",
    Kind.UNREAD: r"(?<=[ ])!=(?=[ ]) | \\sqrt(?=\[) | //",
    Kind.OPERATOR: rf"\*+ | (?:{any_of(words.SIGNS)})(?:(?<![a-z])|(?![a-z]))",
    Kind.OPEN: r"[(\[{]",
    Kind.CLOSE: r"[)\]}]",
    Kind.EQUALS: r"=+ | ≈ | \\approx",
    Kind.COLON: ":",
    Kind.COMMA: "[,&]",
    Kind.WORD: rf"""(?:{any_of(words.STEP_WORDS)})[ ]?\d\d?(?![\d+*/×÷^=]|-\S|[ ][+*/×÷^=])
        | (?:{_PHRASES})(?![{_LETTER}]) | {_UNSPACED} | \\[a-z]+ | [@\#]\w+
        | [{_LETTER}]{{3,}}(?:-[{_LETTER}]{{2,}})+ | [{_LETTER}]+(?:['’][a-z]+)?
        | (?:(?!{_UNSPACED}|[{_LETTER}{FRACTIONS}{SUPERSCRIPTS}{LIST_NUMBERS}])
             (?:[^\W\d_]|[\u0900-\u0eff]))+""",
}
_RUN_TOGETHER = re.compile("sqrt|[ajqkx]")  # as in KxQ and 4xsqrt(4)


def extra_spellings(operators: Iterable[Operator]) -> dict[str, Operator]:
    """How to type those of a puzzle's operators that not every answer is read with."""
    return {
        plain(text).lower(): operator
        for operator in operators
        if operator not in ALWAYS_READ
        for text in (operator.name, operator.symbol)
    }


def scan(text: str, extra: Mapping[str, Operator]) -> Iterator[Token]:
    """The tokens of plain text, each by its own characters alone."""
    lower = text.replace("İ", "i").lower()  # the one letter whose lower case is longer
    pattern, special = _pattern(), _pattern_for(tuple(extra))
    at, spaced = 0, False
    while at < len(lower):
        if extra and (found := special.match(lower, at)):
            tokens = [Token(Kind.OPERATOR, found[0], at, spaced, extra[found[0]])]
        elif found := pattern.match(lower, at):
            tokens = _tokens(found, spaced)
        else:
            tokens = _symbol(lower[at], at, spaced)
        yield from tokens
        spaced = not tokens and (spaced or not found or found[0] != "\\")
        at = found.end() if found else at + 1


@cache
def _pattern() -> re.Pattern[str]:
    """Compiled when first needed, since that takes longer than solving a small puzzle."""
    kinds = (f"(?P<{kind.name}>{pattern})" for kind, pattern in _PATTERNS.items())
    return re.compile("|".join([_SKIPPED, *kinds]), re.VERBOSE | re.MULTILINE)


@lru_cache(maxsize=32)
def _pattern_for(spellings: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(f"(?:{any_of(spellings)})(?:(?<![a-z])|(?![a-z]))")


def _tokens(found: re.Match[str], spaced: bool) -> list[Token]:
    if not found.lastgroup:
        return []
    kind, text, at = Kind[found.lastgroup], found[0], found.start()
    if kind is Kind.WORD and len(text) > 1 and not _RUN_TOGETHER.sub("", text):
        return [
            Token(kind, each[0], at + each.start(), spaced and not each.start())
            for each in _RUN_TOGETHER.finditer(text)
        ]
    return [Token(kind, text, at, spaced, words.SIGNS.get(text))]


def _symbol(char: str, at: int, spaced: bool) -> list[Token]:
    """Emoji are skipped, punctuation is a stop, and signs such as % and ≠ are not read."""
    category = unicodedata.category(char)
    if category in ("So", "Sk", "Cn") or category[0] == "M":
        return []
    is_stop = category[0] == "P" and char not in "%‰\\⌊⌋⌈⌉"
    return [Token(Kind.STOP if is_stop else Kind.UNREAD, char, at, spaced)]
