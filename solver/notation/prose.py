"""Take away what people write around an answer, so that only the arithmetic is left."""

import re
import unicodedata
from collections.abc import Collection

from solver.notation.cleaning import clean
from solver.notation.options import any_of

# Each is a pattern and what replaces it, in this order.
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"\b(?:is|equals?|makes|gives)\b|等于", "="),
        (r"\s*\n\s*(?==(?!>))", " "),  # a line that starts with =
        (r"(?<=[-+*/=(]) *\n\s*", " "),  # a line that cannot end there
        (r"(?<=[\d)]) *[,;\n]\s*(?=[+*/]|x *[\d(]|- *\d+ *=)", " "),  # "1 + 2 = 3, × 4 = 12"
        (r"(= *\d+) +\d[.)] +(?=[\d(])", r"\1; "),  # a numbered list, pasted into one line
        (r"(= *\d+) *(?:点|点?!+)[.\s]*\Z", r"\1"),  # "= 24!" is joy, not a factorial
        (r"\A[=\s]+|[.,;=?\s]+\Z", ""),
    ]
]
_RAISED = re.compile(r"(?!²(?![⁰¹²³⁴-⁹]))[⁰¹²³⁴-⁹]+")  # ² alone is an operator of its own
_LINE_MARK = re.compile(r"(?m)^ *(?:(?:>+|-?#+|\d\d?[.)](?! *[+*/])) +)*")  # quotes and lists
_LABEL = re.compile(r"(?m)^([^\W\d]+)[^\d:=\n(]{0,30}(?:\d{0,2}:| is |[是は]) *")  # "Step 2:"


def arithmetic(text: str, operators: Collection[str]) -> str:
    """`operators` are the spellings that must survive."""
    symbols = "".join(operators)
    text = re.sub(r"[①-⑨](?= *[\d(（])|。(?!\d)", "\n", text)
    text = "".join(" " if _is_emoji(char) and char not in symbols else char for char in clean(text))
    text = re.sub(r"\n-# .*", "", text)  # Discord's small print
    text = _without_bullets(_LINE_MARK.sub("", text.strip()))
    formula = re.compile(rf"(?:{any_of(operators)}|[ajqk])+", re.IGNORECASE)  # K:Q is a division
    text = clean(_LABEL.sub(lambda label: label[0] if formula.fullmatch(label[1]) else "", text))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return _RAISED.sub(lambda raised: "^" + unicodedata.normalize("NFKC", raised[0]), text)


def other_readings(text: str) -> list[str]:
    """What else may have been meant by working that does not add up as it stands."""
    results = re.findall(r"= *(\d+/\d+)", text)
    readings = (
        # 23,850 and 4,8 are one number each.
        re.sub(r"(?<=\d),(?=\d)", ".", re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)),
        # 。 ends a step, and is no decimal point.
        text.replace("。", ";"),
        # 6 ÷ 1/4 divides by the quarter that a step has made.
        re.sub(
            r"(?<=[÷/]) *(\d+/\d+)", lambda by: f"({by[1]})" if by[1] in results else by[0], text
        ),
    )
    return [each for each in readings if each != text]


def _is_emoji(char: str) -> bool:
    """Or a suit, a tick or a skin tone."""
    return unicodedata.category(char) == "So" or "\U0001f3fb" <= char <= "\U0001f3ff"


def _without_bullets(text: str) -> str:
    """A dash is a bullet only if several lines all start with one."""
    lines = [line for line in text.splitlines() if line]
    for bullet in ("*", "- ") if len(lines) > 1 else ("*",):
        if all(line.startswith(bullet) for line in lines):
            return "\n".join(line.removeprefix(bullet).lstrip() for line in lines)
    return text
