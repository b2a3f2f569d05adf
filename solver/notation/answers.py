"""The player's reader: find the equations in a text, and pass over everything else.

    answer   = (equation | more | prose)*
    equation = expression ("=" expression)*
    more     = operator equation, which works on the last result

A sign or word of arithmetic that touches an equation is read or refused. A refusal costs only
that equation, which may be rough work.
"""

from collections.abc import Iterator
from typing import NamedTuple

from solver.notation import vocabulary as words
from solver.notation.arithmetic import NO_ARITHMETIC, Arithmetic, Node
from solver.notation.context import tokenize
from solver.notation.doubts import ways_to_read
from solver.notation.tokens import BREAKS, Kind, Token, Unreadable, plain_answer
from solver.operators import NEGATE, Fixity, Operator
from solver.phrases import Phrase


class Equation(NamedTuple):
    sides: list[Node]
    approximate: bool = False  # written with ≈
    goes_on: bool = False  # what follows works on its result


class Working(NamedTuple):
    """One way to read a text."""

    lines: list[Equation | Unreadable]
    labels: tuple[str, ...] = ()  # numbers that were taken to name a result, as in "24: 8*3"


def parse(text: str, operators: tuple[Operator, ...]) -> Iterator[Working]:
    """The ways to read the text, the likeliest first. Most texts have one."""
    try:
        text = plain_answer(text)
    except Unreadable as error:
        yield Working([error])
        return
    for tokens in ways_to_read(tokenize(text, operators)):
        labels = tuple(each.text for each in tokens if each.kind is Kind.LABEL)
        yield Working(_Reader(text, tokens).answer(), labels)


class _Reader(Arithmetic):
    def __init__(self, text: str, tokens: list[Token]) -> None:
        super().__init__(text, tokens)
        self.lines: list[Equation | Unreadable] = []
        self.alone: list[Equation | Unreadable] = []  # numbers, which count if nothing else comes
        self.latest: Equation | None = None
        self.ended = 0  # where the latest equation did

    def answer(self) -> list[Equation | Unreadable]:
        while self.next.kind is not Kind.EDGE:
            start = self.at
            try:
                if operator := self.carried_on():
                    self.more(operator)
                elif self.operand_ahead():
                    self.equation()
                else:
                    self.advance()
            except Unreadable as error:
                self.lines.append(error)
                self.depth = 0
                self.advance(start + 1 - self.at)
                while self.next.kind not in (*BREAKS, Kind.WORD):
                    self.advance()
        return self.lines or self.alone or [Unreadable(NO_ARITHMETIC)]

    def carried_on(self) -> Operator | None:
        """An operator or verb with no number before it: "…, times 4", "…, add 3"."""
        token, after = self.next, self.ahead(1)
        if token.text in words.VERBS and self.latest and after.kind is Kind.NUMBER:
            return words.VERBS[token.text] if self.ahead(2).kind in (*BREAKS, Kind.EQUALS) else None
        if not token.operator or token.shape in "√!":
            return None
        is_sign = not self.latest or (token.text == "-" and not after.spaced)
        if self.operand_ahead() and (is_sign or token.text in words.CALLS):
            return None
        is_whole = token.operator.fixity is Fixity.POSTFIX or self.operand_ahead(1)
        return token.operator if is_whole else None

    def more(self, operator: Operator) -> None:
        if not self.latest:
            raise self.error(Phrase("A number is missing here."))
        gap = self.tokens[self.ended : self.at]
        if all(each.kind in BREAKS or each.text in words.NEXT_WORDS for each in gap):
            self.lines[-1:] = [self.latest._replace(goes_on=True)] * (len(self.latest.sides) > 1)
        else:  # both count, so their shared part is worked out twice
            self.operations += sum(bool(each.operator) for each in self.latest.sides[-1].parts())
        self.advance()
        self.sides(self.expression(left=self.operation(operator, self.latest.sides[-1])))

    def equation(self) -> None:
        """Or a number by itself, which is prose beside any other arithmetic."""
        self.refuse_touching(-1)
        in_list = self.ahead(-1 - (self.last.kind is Kind.COMMA)).kind is Kind.NUMBER
        side = self.expression()
        number = side.operands[0] if side.operator is NEGATE else side
        if number.operator or self.next.kind is Kind.EQUALS:
            self.sides(side)
            return
        self.refuse_touching(1)
        if self.next.kind is Kind.NUMBER and self.ahead(1).operator and not in_list:
            self.lines.append(self.no_operator())  # "4 6 + 7"
        elif self.ahead(self.next.kind is Kind.COMMA).kind is Kind.NUMBER:
            self.alone.append(self.no_operator())
        elif not in_list:
            self.alone.append(Equation([side]))

    def sides(self, first: Node) -> None:
        """("=" expression)*"""
        sides, approximate = [first], False
        while self.operand_ahead(1) and (self.next.kind is Kind.EQUALS or self.says_equals(sides)):
            approximate |= self.advance().text in ("≈", r"\approx")
            sides.append(self.expression())
        if self.next.kind is Kind.CLOSE:
            raise self.error(Phrase("This bracket was never opened."))
        if len(sides) == 1 and self.next.text in words.VERBS and not self.operand_ahead(1):
            raise Unreadable.token(self.text, self.next)
        self.refuse_touching(1)
        self.latest, self.ended = Equation(sides, approximate), self.at
        self.lines.append(self.latest)
        if len(sides) == 1 and self.next.kind is Kind.NUMBER:
            self.lines.append(self.no_operator())

    def says_equals(self, sides: list[Node]) -> bool:
        """As in "8*3 is 24", but not "8*3 is 1 way" or "8*3 is 100% right"."""
        counts = self.ahead(2).kind in (Kind.WORD, Kind.UNREAD)
        return self.next.text in words.EQUALS_WORDS and bool(sides[-1].operator) and not counts

    def refuse_touching(self, way: int) -> None:
        """Look back (−1) or ahead (1) for arithmetic that is not read: "half of …", "…, cubed"."""
        near, far, beyond = (self.ahead(min(way, 0) + way * count) for count in range(3))
        is_linked = near.text in words.LINK_WORDS
        is_clause = near.kind in (Kind.COMMA, Kind.COLON) and beyond.kind in BREAKS
        if far.kind is Kind.UNREAD and (is_linked or (is_clause and far.text.isalpha())):
            raise Unreadable.token(self.text, far)
        is_share = is_linked and way < 0 and (far.kind is Kind.FRACTION or beyond.text == "/")
        if near.kind is Kind.UNREAD or is_share:  # "1/2 von …"
            raise Unreadable.token(self.text, near)
