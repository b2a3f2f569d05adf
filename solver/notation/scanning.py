"""Cut an answer into tokens, and skip its markup."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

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
_CHAT = r"""
    ~~(?s:.+?)~~ | <(?:s|del)>.*?</(?:s|del)> | ~~ | \n-\#[ ].*   # struck through, small print
  | <a?:\w+:\d+> | <[@\#][!&]?\d+> | :[a-z_]{3,}: | https?://\S+ | </sup>
  | (?<![^ ])(?:[:;]-?[()]|<3|\^_*\^|\\o/)(?![^\s])           # smileys
"""
_FORMATTING = rf"""
    ^[ `]*(?:(?:>+|-?\#+)[ ])+ | ^[ ]*[-*_]{{3,}}$ | ^```[a-z]{{2,}}$   # quotes, headings, rules
  | [^\S\n] | [`$"'“”‘’«»] | (?<![\d)])_ | _(?![\d({{]) | \|\|
  | </?(?:{any_of(words.INLINE_TAGS)})>
  | \\(?:begin|end|(?:text)?color)\{{[a-z*]+\}}
  | \\(?:{any_of(words.LATEX_STYLES)})(?![a-z])
  | \\[,;:\ ] | \\!(?=[\\(\d]) | \\(?=[-+*/^=!_~|.>\#`()\[\]{{}}]) | (?<==)[ ]?&
  | &(?==) | ~(?=\\[a-z]) | (?<=[a-z])~
  | (?:math|np)\.(?=[a-z]) | (?<=factorial\()round | (?<=factorial2\()round
"""
_RECURRING = r"""
    \d*\.(?: \(\d+\) | \d*\\(?:overline|bar|dot)(?:\{\d+\}|\d)
           | (?=\d+[\u0304\u0305\u0307])(?:\d[\u0304\u0305\u0307]?)+
           | \d+(?:\.\.\.+ | ~(?!~) | [ ](?:recurring|repeating)) )
"""
_PATTERNS = {
    Kind.NUMBER: rf"{_RECURRING} | \d*\.\d+ | \d+",
    Kind.FRACTION: f"[{FRACTIONS}]",
    Kind.FRAC: r"\\[dtc]?frac",
    Kind.RAISED: f"⁻[{SUPERSCRIPTS}]+ | (?!²(?![{SUPERSCRIPTS}]))[{SUPERSCRIPTS}]+",
    Kind.NEWLINE: r"\n | \\\\ | (?!<sup>)</?[a-z][a-z_]*[ ]?/?>",
    Kind.STOP: rf"""[-=]+> | <-+(?=[ ]) | \.+ | (?<![^\s])\|(?![^\s]) | [;?~。→⇒⟶⟹∴∎{LIST_NUMBERS}]
        | \\(?:(?:long)?rightarrow|to|implies|therefore)(?![a-z])""",
    Kind.UNREAD: r"""(?<=[ ])!=(?=[ ]) | \\sqrt(?=\[) | // | _ | \*{3,}
        | [的のを][\d两兩二三四]+(?:倍|乗|次方|で割)""",
    Kind.OPERATOR: rf"(?:{any_of(words.SIGNS)})(?:(?<![a-z])|(?![a-z]))",
    Kind.OPEN: r"[(\[{]",
    Kind.CLOSE: r"[)\]}]",
    Kind.EQUALS: r"=+ | ≈ | \\approx",
    Kind.COLON: ":",
    Kind.COMMA: rf"[,&] | and(?![{_LETTER}])",
    Kind.WORD: rf"""(?:{any_of(words.STEP_WORDS)})[ ]?\d\d?(?![\d+*/×÷^=]|-\S|[ ][+*/×÷^=])
        | (?:{_PHRASES})(?![{_LETTER}]) | {_UNSPACED} | \\[a-z]+ | [@\#]\w+
        | (?:sqrt|[ajqkx])(?=(?:sqrt|[ajqkx])*(?![{_LETTER}]|['’][a-z]))   # KxQ, 4xsqrt(4)
        | [{_LETTER}]{{3,}}(?:-[{_LETTER}]{{2,}})+ | [{_LETTER}]+(?:['’][a-z]+)?
        | (?:(?!{_UNSPACED}|[{_LETTER}{FRACTIONS}{SUPERSCRIPTS}{LIST_NUMBERS}])
             (?:[^\W\d_]|[\u0900-\u0eff]))+""",
}
# Stars that pair up as in Markdown. Those in 2*3 and 5**2 do not.
_EMPHASIS = r"""(?msxi) (?<![\d)\]}²*\\]) (?<!\b[ajqk])
    (?:(?<![\d)][ ]) | (?=\*[a-z]*\*)) (?P<stars>\*{1,3}) (?:(?![\s*]) | (?<=^\*\*))
    (?P<text>.+?) (?:(?<![\s*\\]) | (?<=:[ ]) | (?=\*\*$))
    (?P=stars) (?:(?![\d(√*]) | (?<=:\*\*))"""
# LaTeX's braces that group nothing: \mathbf{2+3}*4 is 14, and {-} a minus. A remark keeps its own.
_STYLED = rf"""(?x) \\(?:{any_of(words.LATEX_FONTS)}) [ ]? \{{
    (?![^{{}}:]*(?<![\\a-z])[a-z]{{2}}[^{{}}:]*\}}) (?P<text>(?:[^{{}}]|\{{[^{{}}]*\}})*) \}}"""
_BRACED_SIGN = r"\{(?P<text>[-+*/=]|\\times|\\cdot|\\div)\}"
_KINDS = {kind.name: kind for kind in Kind} | {"extra": Kind.OPERATOR}
_OPENERS = dict(zip("'\"`_’”", "'\"`_‘“", strict=True))


@lru_cache(maxsize=32)
def _extra_spellings(operators: tuple[Operator, ...]) -> Mapping[str, Operator]:
    """The names and signs of a puzzle's operators that are otherwise read as something else.

    So 4!! is (4!)! unless the puzzle has the double factorial.
    """
    return {
        text: operator
        for operator in operators
        for text in (plain(operator.name).lower(), plain(operator.symbol).lower())
        if [each.operator for each in scan(text, ())] != [operator]
        and words.OPERATOR_WORDS.get(text) is not operator
        and text != "-"  # which the grammar tells from a minus in front
    }


def scan(text: str, operators: tuple[Operator, ...], strict: bool = False) -> Iterator[Token]:
    """The tokens of plain text, each by its own characters alone."""
    lower = unstyled(text.replace("İ", "i").lower())  # the one letter whose lower case is longer
    extra, spaced = _extra_spellings(operators), False
    for found in _pattern(tuple(extra)).finditer(lower):
        typed, kind = found[0], _kind(found, strict)
        if kind:
            operator = extra.get(typed) or words.SIGNS[typed] if kind is Kind.OPERATOR else None
            yield Token(kind, typed, found.start(), spaced, operator)
        spaced = not kind and (spaced or typed != "\\")
        if kind is Kind.NUMBER and "." in typed and _is_mark(lower, found.end()):
            yield Token(Kind.UNREAD, lower[found.end()], found.end(), False)


def unstyled(text: str) -> str:
    """With a mark that is skipped in place of bold and the like, so that no token moves."""
    before = ""
    while text != before:  # since italic may stand within bold
        before = text
        for style in (_EMPHASIS, _STYLED, _BRACED_SIGN) if "{" in text else (_EMPHASIS,):
            text = re.sub(style, _bare, text)
    return text


def _bare(styled: re.Match[str]) -> str:
    return ("$" * (styled.start("text") - styled.start()) + styled["text"]).ljust(
        len(styled[0]), "$"
    )


def _is_mark(text: str, at: int) -> bool:
    """Whether what follows a decimal may mean that it recurs, as in .4', and closes no quote."""
    char = text[at : at + 1] or " "
    if char in _OPENERS:
        return not re.search(rf"(?<![a-z\d]){_OPENERS[char]}", text[:at])
    return char in "′″°‾" or (unicodedata.category(char) in ("Sk", "Mn") and char != "^")


@lru_cache(maxsize=32)
def _pattern(extra: tuple[str, ...]) -> re.Pattern[str]:
    """Compiled when first needed, since that takes longer than solving a small puzzle."""
    groups = {
        "extra": f"(?:{any_of(extra) or '(?!)'})(?:(?<![a-z])|(?![a-z]))",
        "chat": _CHAT,
        "formatting": _FORMATTING,
        **{kind.name: pattern for kind, pattern in _PATTERNS.items()},
        "symbol": ".",
    }
    return re.compile("|".join(f"(?P<{name}>{each})" for name, each in groups.items()), re.X | re.M)


def _kind(found: re.Match[str], strict: bool) -> Kind | None:
    """None for what is skipped. Punctuation is a stop, and signs such as % and ≠ are not read."""
    group = found.lastgroup or ""
    if group == "symbol":
        category = unicodedata.category(found[0])
        if category[0] == "P" and found[0] not in "%‰\\⌊⌋⌈⌉":
            return Kind.STOP
        group = "chat" if category in ("So", "Sk", "Cn") or category[0] == "M" else "UNREAD"
    return Kind.UNREAD if strict and group == "chat" else _KINDS.get(group)
