"""Marks with two meanings in a message: 4,8 is a number or a list, and - a bullet or a minus.

Each doubt is a pattern over the shapes of the tokens (see `Token.shape`), and what its group may
be taken for. A way to read the text takes or leaves each doubt as a whole.
"""

import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from math import gcd
from typing import NamedTuple

from solver.notation.cleaning import spelt_out
from solver.notation.tokens import Kind, Token, shape_of
from solver.operators import MULTIPLY

_MOST_WAYS = 12
_MOST_TOKENS = 280  # over all ways, not counting words

Meaning = Callable[[list[Token]], list[Token]]


def _as(kind: Kind, spelling: Callable[[str], str | None] = str) -> Meaning:
    """One token in place of several, unless it has no spelling."""

    def meaning(tokens: list[Token]) -> list[Token]:
        text = spelling("".join(" " * each.spaced + each.text for each in tokens).strip())
        return [Token(kind, text, tokens[0].start, tokens[0].spaced)] if text else tokens

    return meaning


def _mixed(typed: str) -> str | None:
    whole, *_, top, bottom = re.findall(r"\d+", spelt_out(re.sub(r"(?=\D)", " ", typed)))
    is_fraction = int(top) < int(bottom) and not re.search("÷|√|sqrt", typed)
    return f"{whole} {top}/{bottom}" if is_fraction else None


def _lowest_terms(typed: str) -> str | None:
    top, bar, bottom = typed.partition("/")
    return typed if bar and gcd(int(top), int(bottom)) == 1 < int(bottom) else None


def _joined(mark: str) -> Meaning:
    """Digits around a comma, with this in its place. "4 and 8" has the same shape."""
    return _as(Kind.NUMBER, lambda e: None if re.search("[a&]", e) else re.sub("[,。]", mark, e))


def _label(tokens: list[Token]) -> list[Token]:
    return _as(Kind.LABEL)([each for each in tokens if each.kind is Kind.NUMBER])


def _subtraction(tokens: list[Token]) -> list[Token]:
    return [replace(tokens[0], text="−")]  # since "-" before a digit starts a new equation


def _times(tokens: list[Token]) -> list[Token]:
    [dot] = tokens
    factor = [Token(Kind.NUMBER, dot.text[1:], dot.start + 1, False)] if dot.text[1:] else []
    return [Token(Kind.OPERATOR, ".", dot.start, False, MULTIPLY), *factor]


def _next_step(tokens: list[Token]) -> list[Token]:
    return [Token(Kind.STOP, ";", tokens[0].start, True), *tokens]


_STOP = _as(Kind.STOP, lambda typed: None if typed[-1].isalpha() else ";")  # "minus" is no dash

_N = r"(?:\d*\.\d+|\d+|k)(?!\d)"
_START = r"(?:^|[w;,#。]!*|(?<![\d)]):|\. |^\d\) ) ?"
_LISTED = rf"(?:-?{_N}(?:/\d+)?[, ]+)"
_NAMED = rf"(?:w ?{_N}|[\dk],? {_N}|{_START}k)"
_RESULT = rf"= ?-?{_N}(?:/\d+)?"
_OPERATION = rf"(?= ?-?(?:[(√½]|{_N} ?[-+*/^:²!(√=)]))"  # comes next
_OVER = r"(?! ?[-+*/^²!=()√½\dk])"  # no more arithmetic comes


class _Doubt(NamedTuple):
    example: str
    pattern: str
    meaning: Meaning = _STOP
    likely: bool = True
    sure: bool = False  # the other meaning is never tried
    least: int = 1  # times that it must occur


# fmt: off
_DOUBTS = [
    _Doubt("0,5", rf"{_START}(0,\d+)(?![\d,.])", _joined("."), sure=True),
    _Doubt("1,000", r"(?<![\d.])([1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?)(?!\d)", _joined("")),
    _Doubt("4。8", r"(?<![\d.])(\d+。\d+)(?!\.?\d)", _joined(".")),
    _Doubt("4,8", r"(?<![\d.])(\d+,\d+)(?!\.?\d)", _joined(".")),
    _Doubt("2 1/2", r"(?<![\d.])(\d+(?: \d+/\d+(?!\.?\d)| ?½| ?√\(\d+\)\(\d+\)))",
           _as(Kind.FRACTION, _mixed)),
    _Doubt("6 ÷ 1/4", r"[/:] ?(\d+/\d+)(?!\.?\d)", _as(Kind.NUMBER, _lowest_terms), likely=False),
    _Doubt("(1+3).(2+4)", r"\)(\.)\(", _times, sure=True),
    _Doubt("4.(1+5)", r"[\dk](\.)\(", _times),
    _Doubt("(1+5).4", r"\)(\.\d+)", _times, likely=False),
    _Doubt("8*3 - easy", r"(?<= )(-+) w|(?<! )(-)w|^ ?([-*+]) ?w", sure=True),
    _Doubt("This one - 8*3 - a nice one", r"w k (-) |(-) k w"),
    _Doubt("- 1+2=3 ⏎ - 3*8=24", r"^ ?([-*+]) ", least=2),
    _Doubt("-1+2=3 ⏎ -3*8=24", r"^ ?([-*+])", likely=False, least=2),
    _Doubt("- 8*3", rf"^ ?([-*+]) (?!{_N}$)|\A[^\d]*?(?:^ ?([*+])|[w:\n] ?(-) )",
           likely=False),
    _Doubt("Easy - 8*3", rf"(?:[w:]| ,)(?: ?(-) |(-)){_OPERATION}"),
    _Doubt("(1)1+2=3 (2)3*8=24", rf"(?<![^\n ;,。])(\(\d\)|\d:){_OPERATION}", least=2),
    _Doubt("(1) 8*3", rf"^ ?(\(1\)|1:) {_OPERATION}"),
    _Doubt("Day 3: 8*3", rf"{_NAMED}(:) {_OPERATION}"),
    _Doubt("Day 3:8*3", rf"{_NAMED} ?(:){_OPERATION}", likely=False),
    _Doubt("1 3 8 - 8*3*1", rf"{_START}{_LISTED}{{2,}}({_N}(?: ?[:=]| - | (?=\())){_OPERATION}"),
    _Doubt("Take 11-5: 11-5=6", rf"(?:[-+*/^=] ?{_N}|[)²!])(:) {_OPERATION}"),
    _Doubt("1+2=3 (3+3)*4", rf"{_RESULT} ([(√½])", _next_step),
    _Doubt("1-3=-2 -2*4", rf"{_RESULT} (-)(?! ){_OPERATION}", _next_step, likely=False),
    _Doubt("1+2=3 / 3*8=24", rf"{_RESULT} (/) (?=[^\n=]+=)", likely=False),
    _Doubt("= 24!", rf"{_RESULT} ?(![! ]*+){_OVER}"),
    _Doubt("I got 8*3!", rf"(?:w.*?[\dk)] ?|[\dk)] )(![! ]*+){_OVER}", likely=False),
    _Doubt("24: 8*3", rf"{_START}({_N}:) {_OPERATION}", _label),
    _Doubt("24 - 8*3", rf"{_START}({_N}(?: ?:| - (?!{_N} ?=)| (?=\())){_OPERATION}", _label,
           likely=False),
    _Doubt("8*3 (24)", rf"[\dk²!] (\({_N}\)){_OVER}|(?<=[\dk)])(: {_N}){_OVER}", _label),
    _Doubt("8*(1+2) 24", rf"\) (\({_N}\)|{_N}){_OVER}", _label, likely=False),
    _Doubt("8*(1+2) 5 tries", r"\) (\d+) ?w", likely=False),
    _Doubt("8*(1+2) 1:30", r"[\d)] (\d+:\d\d|\(\d+:\d\d\))$|^(\d+:\d\d) \(", likely=False),
    _Doubt("8*3 ⏎ = 24", rf"[\dk)²!½]([\n;, ]+)=|[\dk)](\n)-{_N}$", lambda _: [], sure=True),
    _Doubt("8* ⏎ 3", r"[-+*/^=√] ?(\n+)(?= ?-?[\d.k(√½])", lambda _: []),
    _Doubt("8 ⏎ *3", r"[\dk)²!] ?(\n) ?[-+*/] ?[\d.k(√½]", lambda _: [], likely=False),
    _Doubt("30-1=29, -5=24", rf"[\dk)][\n;,.w ]+(-){_N} ?=", _subtraction),
]
# fmt: on
_compiled = cache(partial(re.compile, flags=re.MULTILINE))  # when first needed


def ways_to_read(tokens: list[Token]) -> Iterator[list[Token]]:
    """The likeliest way first, and then those that differ from it in the fewest doubts."""
    pending: deque[frozenset[int]] = deque([frozenset()])
    size = sum(token.kind is not Kind.WORD for token in tokens)
    for _ in range(min(_MOST_WAYS, 1 + _MOST_TOKENS // size)):
        turned, way, shape = pending.popleft(), tokens, shape_of(tokens)
        for index, doubt in enumerate(_DOUBTS):
            found = [*_compiled(doubt.pattern).finditer(shape)]
            if len(found) < doubt.least or (taken := _taken(doubt, found, way)) == way:
                continue
            if doubt.likely != (index in turned):
                way, shape = taken, shape_of(taken)
            if not (doubt.sure or index in turned or turned | {index} in pending):
                pending.append(turned | {index})
        yield way
        if not pending:
            return


def _taken(doubt: _Doubt, found: list[re.Match[str]], tokens: list[Token]) -> list[Token]:
    owners = [at for at, each in enumerate(tokens) for _ in range(each.spaced + len(each.shape))]
    tokens = tokens.copy()
    for match in reversed(found):
        group = match[match.lastindex or 0]
        start = match.start(match.lastindex or 0)
        if group.strip(" "):
            span = slice(owners[start], owners[start + len(group.rstrip(" ")) - 1] + 1)
            tokens[span] = doubt.meaning(tokens[span])
    return tokens
