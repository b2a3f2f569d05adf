"""Written numbers: their standard spelling, and their value."""

import re
from fractions import Fraction

from solver.joining import RECURS
from solver.notation.vocabulary import NUMBER_WORDS

_MARKED = "\\d[\u0304\u0305\u0307]"  # a digit under a bar or a dot


def spelling(typed: str) -> str:
    """Plain digits, with a bar over each that recurs: .(4), .4~ and .444... are all .4̅."""
    if typed in NUMBER_WORDS:
        return str(NUMBER_WORDS[typed])
    if "." not in typed or typed.replace(".", "", 1).isdecimal():
        return typed
    whole, _, rest = typed.partition(".")
    digits = re.sub(r"\D", "", rest)
    if mark := re.search(rf"{_MARKED}|[(\\]", rest):
        fixed, period = digits[: mark.start()], digits[mark.start() :]
    else:
        fixed, period = _split_at_repeats(digits)
    return f"{whole}.{fixed}{RECURS.join(period)}{RECURS}"


def _split_at_repeats(digits: str) -> tuple[str, str]:
    """1666 is 1 and a recurring 6, and 1818 is a recurring 18."""
    lengths = range(1, len(digits) // 2 + 1)
    period = next((digits[-n:] for n in lengths if digits.endswith(digits[-n:] * 2)), digits[-1])
    while digits.endswith(period):
        digits = digits.removesuffix(period)
    return digits, period


def value(digits: str) -> Fraction:
    """Of a standard spelling, or of a fraction such as 1/4."""
    if digits.isdecimal():
        return Fraction(int(digits))
    if RECURS not in digits:
        return Fraction(digits)
    start = digits.index(RECURS) - 1
    fixed, period = digits[:start], digits[start:].replace(RECURS, "")
    places = len(fixed.partition(".")[2])
    return Fraction(fixed + "0") + Fraction(int(period), (10 ** len(period) - 1) * 10**places)
