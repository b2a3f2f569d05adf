"""Cut an answer into tokens, and skip its markup."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache

from solver.notation import vocabulary as words
from solver.notation.cleaning import FRACTIONS, LIST_NUMBERS, SUPERSCRIPTS, plain
from solver.notation.tokens import Kind, Token
from solver.operators import Operator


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

# What a message holds beside its text. The strict reader takes none of it.
_CHAT = rf"""
    ~~(?s:.+?)~~ | <(?:s|del)>.*?</(?:s|del)> | ~~ | \n-\#[ ].*   # struck through, small print
  | <a?:\w+:\d+> | <[@\#][!&]?\d+> | :[a-z_]{{3,}}: | https?://\S+
  | </?(?:{any_of(words.INLINE_TAGS)})> | </sup>
  | (?<![^ ])(?:[:;]-?[()]|<3|\^_*\^|\\o/)(?![^\s])           # smileys
"""
_FORMATTING = rf"""
    ^[ `]*(?:(?:>+|-?\#+)[ ])+ | ^[ ]*[-*_]{{3,}}$ | ^```[a-z]{{2,}}$   # quotes, headings, rules
  | [^\S\n] | [`$"'“”‘’«»] | (?<![\d)])_ | _(?![\d({{]) | \|\|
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
    Kind.UNREAD: r"""(?<=[ ])!=(?=[ ]) | \\sqrt(?=\[) | // | _ | \*{3,}
        | [的のを]\d+(?:倍|乗|次方|で割)""",
    Kind.OPERATOR: rf"(?:{any_of(words.SIGNS)})(?:(?<![a-z])|(?![a-z]))",
    Kind.OPEN: r"[(\[{]",
    Kind.CLOSE: r"[)\]}]",
    Kind.EQUALS: r"=+ | ≈ | \\approx",
    Kind.COLON: ":",
    Kind.COMMA: rf"[,&] | and(?![{_LETTER}])",
    Kind.WORD: rf"""(?:{any_of(words.STEP_WORDS)})[ ]?\d\d?(?![\d+*/×÷^=]|-\S|[ ][+*/×÷^=])
        | (?:{_PHRASES})(?![{_LETTER}]) | {_UNSPACED} | \\[a-z]+ | [@\#]\w+
        | [{_LETTER}]{{3,}}(?:-[{_LETTER}]{{2,}})+ | [{_LETTER}]+(?:['’][a-z]+)?
        | (?:(?!{_UNSPACED}|[{_LETTER}{FRACTIONS}{SUPERSCRIPTS}{LIST_NUMBERS}])
             (?:[^\W\d_]|[\u0900-\u0eff]))+""",
}
_RUN_TOGETHER = re.compile("sqrt|[ajqkx]")  # as in KxQ and 4xsqrt(4)
# Stars that pair up as in Markdown. Those in 2*3 and 5**2 do not.
_EMPHASIS = r"""(?msx) (?<![\d)\]}²*\\]) (?<!\b[ajqk]) (\*\*\*? | (?<![\d)][ ])\*)
    (?:(?![\s*]) | (?<=^\*\*)) (.+?) (?:(?<![\s*\\]) | (?<=:[ ]) | (?=\*\*$)) \1 (?![\d(√*])"""
_OPENERS = dict(zip("'\"`_’”", "'\"`_‘“", strict=True))


@lru_cache(maxsize=32)
def extra_spellings(operators: tuple[Operator, ...]) -> Mapping[str, Operator]:
    """The names and signs of a puzzle's operators that are otherwise read as something else.

    So 4!! is (4!)! unless the puzzle has the double factorial.
    """
    return {
        text: operator
        for operator in operators
        for text in (plain(operator.name).lower(), plain(operator.symbol).lower())
        if [each.operator for each in scan(text, {})] != [operator]
        and words.OPERATOR_WORDS.get(text) is not operator
        and text != "-"  # which the grammar tells from a minus in front
    }


def scan(text: str, extra: Mapping[str, Operator], strict: bool = False) -> Iterator[Token]:
    """The tokens of plain text, each by its own characters alone."""
    lower = text.replace("İ", "i").lower()  # the one letter whose lower case is longer
    while (bare := re.sub(_EMPHASIS, _unstarred, lower)) != lower:
        lower = bare  # and again, since italic may stand within bold
    pattern, special = _pattern(), _pattern_for(tuple(extra))
    at, spaced = 0, False
    while at < len(lower):
        if extra and (found := special.match(lower, at)):
            tokens = [Token(Kind.OPERATOR, found[0], at, spaced, extra[found[0]])]
        elif found := pattern.match(lower, at):
            tokens = _tokens(found, spaced, strict)
        else:
            tokens = _symbol(lower[at], at, spaced, strict)
        yield from tokens
        spaced = not tokens and (spaced or not found or found[0] != "\\")
        at = found.end() if found else at + 1
        if found and found.lastgroup == "NUMBER" and "." in found[0] and _is_mark(lower, at):
            yield Token(Kind.UNREAD, lower[at], at, False)


def _unstarred(pair: re.Match[str]) -> str:
    """With a mark that is skipped in place of each star, so that no token moves."""
    return pair[2].center(len(pair[0]), "$")


def _is_mark(text: str, at: int) -> bool:
    """Whether what follows a decimal may mean that it recurs, as in .4', and closes no quote."""
    char = text[at : at + 1] or " "
    if char in _OPENERS:
        return not re.search(rf"(?<![a-z\d]){_OPENERS[char]}", text[:at])
    return char in "′″°‾" or (unicodedata.category(char) in ("Sk", "Mn") and char != "^")


@cache
def _pattern() -> re.Pattern[str]:
    """Compiled when first needed, since that takes longer than solving a small puzzle."""
    kinds = (f"(?P<{kind.name}>{pattern})" for kind, pattern in _PATTERNS.items())
    return re.compile("|".join([f"(?P<chat>{_CHAT})", _FORMATTING, *kinds]), re.X | re.MULTILINE)


@lru_cache(maxsize=32)
def _pattern_for(spellings: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(f"(?:{any_of(spellings)})(?:(?<![a-z])|(?![a-z]))")


def _tokens(found: re.Match[str], spaced: bool, strict: bool) -> list[Token]:
    if not found.lastgroup:
        return []
    if found.lastgroup == "chat":
        return [Token(Kind.UNREAD, found[0], found.start(), spaced)] * strict
    kind, text, at = Kind[found.lastgroup], found[0], found.start()
    if kind is Kind.WORD and len(text) > 1 and not _RUN_TOGETHER.sub("", text):
        return [
            Token(kind, each[0], at + each.start(), spaced and not each.start())
            for each in _RUN_TOGETHER.finditer(text)
        ]
    return [Token(kind, text, at, spaced, words.SIGNS[text] if kind is Kind.OPERATOR else None)]


def _symbol(char: str, at: int, spaced: bool, strict: bool) -> list[Token]:
    """Emoji are skipped, punctuation is a stop, and signs such as % and ≠ are not read."""
    category = unicodedata.category(char)
    if not strict and (category in ("So", "Sk", "Cn") or category[0] == "M"):
        return []
    is_stop = category[0] == "P" and char not in "%‰\\⌊⌋⌈⌉"
    return [Token(Kind.STOP if is_stop else Kind.UNREAD, char, at, spaced)]
