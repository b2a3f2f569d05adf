"""A place in an answer's tokens, and the doubts met on the way there."""

from collections.abc import Mapping

from solver.notation.tokens import Kind, Token, Unreadable
from solver.notation.vocabulary import CALLS
from solver.phrases import Phrase

_FURTHEST_LOOK = 8  # past the last token
_STEP = [Kind.NUMBER, Kind.OPERATOR, Kind.NUMBER, Kind.EQUALS]
_GOING_ON = (Kind.OPERATOR, Kind.RAISED, Kind.EQUALS, Kind.CLOSE)


class Cursor:
    """Some text has two meanings: 4,8 is a number or a list. `assumed` says which to take."""

    def __init__(self, text: str, tokens: list[Token], assumed: Mapping[str, bool]) -> None:
        self.text = text
        self.tokens = tokens + tokens[-1:] * _FURTHEST_LOOK
        self.at = 1
        self.last, self.next = tokens[:2]
        self.assumed = assumed
        self.untried: dict[tuple[str, bool], None] = {}  # the other meanings, in the order met

    def ahead(self, count: int) -> Token:
        """The token so many after the next."""
        return self.tokens[self.at + count]

    def advance(self, count: int = 1) -> Token:
        """Pass so many tokens, and give the last of them."""
        self.at += count
        self.last, self.next = self.tokens[self.at - 1], self.tokens[self.at]
        return self.last

    def take(self, kind: Kind) -> bool:
        return self.next.kind is kind and bool(self.advance())

    def guess(self, doubt: str, likely: bool) -> bool:
        if doubt in self.assumed:
            return self.assumed[doubt]
        self.untried[doubt, not likely] = None
        return likely

    def error(self, phrase: Phrase) -> Unreadable:
        """Points at the next token. If that is not arithmetic, it is the better reason."""
        if self.next.kind in (Kind.WORD, Kind.VERB, Kind.UNREAD):
            return Unreadable.token(self.text, self.next)
        return Unreadable(phrase, self.text, self.next.start)

    def operand_ahead(self, count: int = 0) -> bool:
        """Whether an operand starts there, perhaps with a sign, or as a call: pow(2, 3)."""
        if (token := self.ahead(count)).text in ("+", "-", "minus"):
            token = self.ahead(count := count + 1)
        is_call = token.text in CALLS and self.ahead(count + 1).kind is Kind.OPEN
        return is_call or token.starts_operand

    def is_over(self, count: int) -> bool:
        """Whether the arithmetic has ended by there."""
        token = self.ahead(count)
        return not (token.starts_operand or token.kind in _GOING_ON)

    def holds_operation(self, count: int) -> bool:
        """Whether what starts there is more than one number."""
        return self.ahead(count).kind is not Kind.NUMBER or not self.is_over(count + 1)

    def step_ahead(self, count: int) -> bool:
        """Whether a step such as 3 + 3 = 6 starts there, after a space."""
        kinds = [self.ahead(count + each).kind for each in range(4)]
        return self.ahead(count).spaced and kinds == _STEP

    def typed(self, first: int, end: int) -> str:
        """The text of those tokens."""
        last = self.tokens[end - 1]
        return self.text[self.tokens[first].start : last.start + len(last.text)]
