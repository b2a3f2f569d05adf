"""What stands beside the arithmetic: list marks, labels and lists of numbers.

Each rule looks ahead of the cursor, and gives the count of tokens that it would pass, or 0.
"""

from math import gcd
from typing import NamedTuple

from solver.limits import MAX_NUMBERS
from solver.notation.cursor import Cursor
from solver.notation.tokens import LINE_STARTS, WORDS, Kind

_LONGEST_LIST = 2 * MAX_NUMBERS


def numbering(at: Cursor, expected: int) -> int:
    """digits ("." | ")" | ":" | ",") | "(" digits ")", before a step"""
    bracketed = at.next.text == "(" and at.ahead(2).text == ")"
    number, mark, length = at.ahead(bracketed), at.ahead(bracketed + 1), bracketed + 2
    if mark.text not in (".", ")", ":", ",") or mark.spaced:
        return 0
    if not number.text.isdecimal() or len(number.text) > 2:
        return 0
    after = at.ahead(length)
    if after.kind in LINE_STARTS or (after.kind is Kind.OPERATOR and not after.spaced):
        return 0
    starts_line, is_next = at.last.kind in LINE_STARTS, int(number.text) == expected
    if mark.text == "." and after.kind is Kind.OPEN and not after.spaced and at.guess("dot", False):
        return 0  # 4.(1+2+3) is a product
    if not bracketed and mark.text in (".", ")"):
        return length * (starts_line or is_next)
    # The others may be arithmetic, as in 1:2 and (1)(2+4).
    if not is_next or not at.holds_operation(length):
        return 0
    in_series = expected > 1 or f"\n{'(' * bracketed}2{mark.text}" in at.text
    likely = (after.spaced and mark.text != ",") or in_series
    return length * (likely and (starts_line or expected > 1) and at.guess("numbering", True))


def bullet(at: Cursor, has_arithmetic: bool) -> int:
    """("-" | "*" | "•" | "+") at the start of a line, which may also be an operator"""
    sign, after = at.next.text, at.ahead(1)
    if sign not in ("-", "*", "×", "+") or at.last.kind not in LINE_STARTS:
        return 0
    if after.kind in WORDS or (sign != "-" and not has_arithmetic):
        return 1
    several = f"\n{at.text}".count(f"\n{sign}{' ' * after.spaced}") > 1
    return (several or after.spaced) and at.guess("bullet", several and after.spaced)


def dash(at: Cursor) -> int:
    """(word | list) "-" expression, as in "Easy - 8*3", but not "I got -3*8" or "then - 4 = 20" """
    if at.next.text != "-" or at.last.kind not in (*WORDS, Kind.COLON, Kind.NUMBER):
        return 0
    if at.ahead(1).spaced:
        return at.guess("dash", at.holds_operation(1) and at.ahead(2).kind is not Kind.EQUALS)
    return not at.next.spaced and at.guess(
        "dash", at.last.text.isalpha() and at.last.text.isascii()
    )


def label(at: Cursor) -> int:
    """number (":" | " - " | " ") before an expression, as in "431: (100+7)*4+3" """
    mark, after = at.ahead(1), at.ahead(2)
    if at.next.kind is not Kind.NUMBER:
        return 0
    if mark.kind is Kind.COLON:
        length, likely = 2, after.spaced and not mark.spaced
    elif mark.spaced and (mark.kind is Kind.OPEN or (mark.text == "-" and after.spaced)):
        length, likely = 1 + (mark.text == "-"), False
    else:
        return 0
    leads = at.operand_ahead(length) and at.holds_operation(length)
    return length * (leads and at.guess("label", likely))


class Listed(NamedTuple):
    """A number in a list, by its tokens' places ahead of the cursor."""

    start: int
    end: int


def number_list(at: Cursor) -> list[Listed]:
    """number (","? "and"? number)+, such as a hand or the numbers that are left"""
    members: list[Listed] = []
    start = 0
    while len(members) < _LONGEST_LIST and (end := _listed_number(at, start)):
        members.append(Listed(start, end))
        start = end + (at.ahead(end).kind is Kind.COMMA)
        start += at.ahead(start).text == "and"
    if len(members) > 1 and _starts_step(at, members):  # "left: 4 6 4*6=24"
        if not at.ahead(members.pop().start).spaced:
            return []
        if len(members) < 3 and not is_announced(at):
            return []
    if len(members) < 2 or all(_subtracts(at, each.start) for each in members[1:]):
        return []
    glued = not at.ahead(members[1].start).spaced and not is_announced(at)
    if len(members) == 2 and (glued or at.ahead(members[1].end).kind is Kind.EQUALS):
        return []  # one number, such as 4,8 or 2 1/2
    return members


def is_announced(at: Cursor) -> bool:
    """Whether a word, a colon or a bracket leads up to the next token."""
    return at.last.kind in (*WORDS, Kind.COLON) or at.last.text in ("(", "[", "{")


def _listed_number(at: Cursor, start: int) -> int:
    """Where a number like 3, -3 or 8/3 ends, if one starts there."""
    if at.ahead(start).text == "-":
        if at.ahead(start + 1).spaced or (_subtracts(at, start) and not at.ahead(start).spaced):
            return 0
        start += 1
    if (top := at.ahead(start)).kind not in (Kind.NUMBER, Kind.FRACTION):
        return 0
    bar, bottom = at.ahead(start + 1), at.ahead(start + 2)
    is_fraction = bar.text == "/" and top.text.isdecimal() and bottom.text.isdecimal()
    if is_fraction and gcd(int(top.text), int(bottom.text)) == 1 < int(bottom.text):
        return start + 3
    return start + 1


def _subtracts(at: Cursor, place: int) -> bool:
    return at.ahead(place).text == "-" and at.ahead(place - 1).ends_operand


def _starts_step(at: Cursor, members: list[Listed]) -> bool:
    """Whether the last member is the start of an expression. In "1 2 3 4 (1+2+3)*4" it is not."""
    end = members[-1].end
    after = at.ahead(end)
    if len(members) > 2 and after.spaced and after.text in ("(", "-"):
        return after.text == "-" and at.ahead(end + 2).kind is Kind.EQUALS
    is_operator = after.kind in (Kind.OPERATOR, Kind.RAISED) and after.text != "!"
    return is_operator or after.starts_operand
