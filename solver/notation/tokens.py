"""The pieces of an answer, and the error that points at one."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from solver.limits import MAX_ANSWER_LENGTH
from solver.notation.cleaning import excerpt, plain
from solver.operators import Fixity, Operator
from solver.phrases import Phrase


class Kind(StrEnum):
    """Each with the character that stands for it in a shape."""

    NUMBER = "k"
    FRACTION = "½"
    FRAC = "√"  # LaTeX's \frac
    RAISED = "²"  # a superscript
    OPERATOR = "^"
    OPEN = "("
    CLOSE = ")"
    EQUALS = "="
    COLON = ":"
    COMMA = ","
    STOP = ";"  # any other punctuation
    LABEL = "#"  # a number that names a result
    NEWLINE = "\n"
    WORD = "w"
    UNREAD = "?"  # it may change the value, so an equation that it touches is refused
    EDGE = "\n\n"  # stands before the first token and after the last


BREAKS = (Kind.NEWLINE, Kind.STOP, Kind.COMMA, Kind.LABEL, Kind.EDGE)
_SHAPES = {Fixity.INFIX: "^", Fixity.POSTFIX: "²", Fixity.PREFIX: "√", Fixity.CALL: "√"}


@dataclass(slots=True)
class Token:
    kind: Kind
    text: str  # in lower case
    start: int
    spaced: bool  # whether something was skipped just before it
    operator: Operator | None = None
    shape: str = ""  # digits, + - * / ! and a dot as they are; one character for anything else
    starts_operand: bool = False
    ends_operand: bool = False

    def __post_init__(self) -> None:
        self.become(self.kind, self.operator)

    def become(self, kind: Kind, operator: Operator | None = None) -> None:
        self.kind, self.operator, self.shape = kind, operator, kind
        if operator:
            self.shape = operator.name if operator.name in "+-*/!!" else _SHAPES[operator.fixity]
        elif self.text in (".", "。") or (
            kind == "k" and self.text.replace(".", "", 1).isdecimal()
        ):
            self.shape = self.text
        self.starts_operand = kind in "k½(" or self.shape == "√"
        self.ends_operand = kind in "k½²)"


def shape_of(tokens: Iterable[Token]) -> str:
    """The outline of a text: "I got [1+2] x 8" is "w w (1+2) * 8"."""
    return "".join([" " * each.spaced + each.shape for each in tokens])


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


def plain_answer(text: str) -> str:
    if len(text) > MAX_ANSWER_LENGTH:
        raise Unreadable(
            Phrase("An answer can be at most {limit} characters long.", limit=MAX_ANSWER_LENGTH)
        )
    return plain(text).strip()
