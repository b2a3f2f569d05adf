"""The grammar of an answer, from one expression to a page of working.

    answer   = (aside | more | equation | prose)*
    equation = expression ("=" expression)*
    more     = ("=" | operator) ..., which carries on from the last equation

Prose is passed over. A word of arithmetic is read or refused, and a number that stands alone is
handed to the checker, which refuses it unless it knows what the number is.
"""

from collections import deque
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from solver.limits import MAX_ANSWER_LENGTH
from solver.notation import asides, numerals
from solver.notation.arithmetic import Arithmetic, Node
from solver.notation.cleaning import excerpt, plain
from solver.notation.context import tokenize
from solver.notation.tokens import BREAKS, WORDS, Kind, Token, Unreadable
from solver.notation.vocabulary import CALLS, EQUALS_WORDS, NEXT_WORDS
from solver.operators import NEGATE, POWER, SQUARE, SUBTRACT, Fixity, Operator
from solver.phrases import Phrase

_MOST_TRIES = 12
_MOST_TOKENS = 280  # over all tries, not counting words
_PROSE = (Kind.WORD, Kind.COLON, Kind.CLOSE, Kind.UNREAD, *BREAKS)
_AFTER_HAND = (Kind.COLON, Kind.EQUALS, Kind.WORD)
_LONGEST_LINK = 2  # so many words may be an operator that is not in the vocabulary


class Stray(NamedTuple):
    """A number outside the arithmetic, with no words to explain it."""

    value: Fraction
    tied: bool  # so close to the arithmetic that it may be meant as part of it
    refusal: Unreadable


class Working(NamedTuple):
    equations: list[list[Node]]  # each as its sides
    strays: list[Stray]


def parse(text: str, extra: Mapping[str, Operator]) -> Iterator[Working | Unreadable]:
    """The ways to read the text, the likeliest first. Most texts have one."""
    if len(text) > MAX_ANSWER_LENGTH:
        yield Unreadable(
            Phrase("An answer can be at most {limit} characters long.", limit=MAX_ANSWER_LENGTH)
        )
        return
    text = plain(text).strip()
    tokens = tokenize(text, extra)
    pending: deque[dict[str, bool]] = deque([{}])
    size = sum(token.kind is not Kind.WORD for token in tokens)
    for _ in range(min(_MOST_TRIES, 1 + _MOST_TOKENS // size)):
        reader = _Reader(text, tokens, pending.popleft())
        try:
            yield reader.answer()
        except Unreadable as error:
            yield error
        others = ({**reader.assumed, doubt: meaning} for doubt, meaning in reader.untried)
        pending += [each for each in others if each not in pending]
        if not pending:
            return


class _Reader(Arithmetic):
    def __init__(self, text: str, tokens: list[Token], assumed: Mapping[str, bool]) -> None:
        super().__init__(text, tokens, assumed)
        self.equations: list[list[Node]] = []
        self.ended = 0  # where the last equation did
        self.numbered = 0  # items of a numbered list
        self.strays: list[Stray] = []
        self.alone: Node | Unreadable | None = None  # the answer, if no arithmetic comes
        self.verbs: list[Token] = []  # those whose operation has yet to come

    def answer(self) -> Working:
        while self.next.kind is not Kind.EDGE:
            if self.next.kind in _PROSE or not (self.aside() or self.more() or self.equation()):
                self.prose()
        if self.verbs:
            raise Unreadable.token(self.text, self.verbs[0])
        if self.equations:
            return Working(self.equations, self.strays)
        if isinstance(self.alone, Node):
            return Working([[self.alone]], self.strays)
        if self.alone:
            raise self.alone
        if self.tokens[1].kind in (Kind.WORD, Kind.UNREAD):
            raise Unreadable.token(self.text, self.tokens[1])
        raise Unreadable(Phrase("Type an expression, such as (1 + 2 + 3) × 4."))

    def prose(self) -> None:
        """A token that is no part of the arithmetic. A verb must be borne out by a later step."""
        token = self.next
        if token.kind in (Kind.UNREAD, Kind.RAISED):
            touches = self.last.ends_operand or self.operand_ahead(1)
            if touches or token.text[-1].isalnum() or not token.text.isascii():
                raise Unreadable.token(self.text, token)
        elif token.operator and token.text[-1].isalpha():
            self.verbs.append(token)
        elif token.kind in (Kind.WORD, Kind.NEWLINE):
            self.in_sentence = token.kind is Kind.WORD
        self.advance()

    def aside(self) -> bool:
        """numbering | bullet | dash | label | list | a slash between steps"""
        if self.next.text == "/" and self.assumed.get("slash") and self.step_ahead(1):
            return bool(self.advance())
        if self.next.operator and self.next.text not in ("-", "*", "×", "+"):
            return False
        if length := asides.numbering(self, self.numbered + 1):
            self.numbered += 1
        elif members := asides.number_list(self):
            length = members[-1].end
            missing = Phrase("An operator is missing here.")
            self.alone = Unreadable(missing, self.text, self.ahead(members[1].start).start)
            if not asides.is_announced(self) and self.ahead(length).kind not in _AFTER_HAND:
                for each in members:
                    self.listed_stray(each.start, each.end, tied=False)
        elif length := asides.label(self):
            named = self.last.kind in WORDS or self.next.text.isalpha()  # "Solution 2:", "A:"
            if not (named and self.ahead(1).kind is Kind.COLON):
                self.listed_stray(0, 1, tied=True)
        else:
            length = asides.bullet(self, bool(self.equations)) or asides.dash(self)
        return bool(length and self.advance(length))

    def more(self) -> bool:
        """("=" | operator | verb) expression, as in "1+2+3=6, times 4 = 24" """
        operator = self.next.operator
        if self.next.kind is Kind.EQUALS:
            adjoins = all(each.kind in BREAKS for each in self.tokens[self.ended : self.at])
            if self.equations and adjoins:
                self.sides(self.equations.pop())
                return True
        if not operator or not self.carries_on(operator):
            return False
        if not self.equations:
            if self.last.kind is Kind.WORD and self.next.kind is Kind.OPERATOR:
                raise Unreadable.token(self.text, self.last)
            raise self.error(Phrase("A number is missing here."))
        left = self.equations[-1][-1] if len(self.equations[-1]) > 1 else self.equations.pop()[0]
        self.advance()
        self.count_operation()
        first = Node(operator, (left, *self.right_side(operator, implied=False)))
        self.sides([self.expression(left=first)])
        return True

    def carries_on(self, operator: Operator) -> bool:
        """Whether this operator, with no number before it, works on the last result."""
        token, then = self.next, self.ahead(2).kind
        if token.starts_operand or (token.text in CALLS and self.operand_ahead()):
            return False
        if operator.fixity is Fixity.POSTFIX:
            return token.kind is Kind.OPERATOR and token.text not in ("!", "!!")
        if not self.operand_ahead(1):
            return False
        one_number = self.ahead(1).kind is Kind.NUMBER and then in (*BREAKS, Kind.EQUALS, Kind.EDGE)
        if token.kind is Kind.VERB:
            return bool(self.equations) and one_number
        if not self.equations:
            return token.text != "+" and operator is not SUBTRACT
        if token.text != "-" or self.ahead(1).spaced:
            return True
        wrapped = self.last.kind is Kind.NEWLINE and len(self.equations[-1]) == 1
        return (wrapped or then is Kind.EQUALS) and self.guess("minus", one_number)

    def equation(self) -> bool:
        """expression ("=" expression)*, or a number by itself"""
        if not self.operand_ahead():
            return False
        first, is_share = self.at, self.proper_fraction()[0]
        side = self.expression()
        if is_share and len([*side.parts()]) == 3 and self.is_linked_onwards():  # "1/2 von 8*3"
            raise Unreadable.token(self.text, self.next)
        number = side.operands[0] if side.operator is NEGATE else side
        if number.operator or self.next.kind is Kind.EQUALS:
            self.sides([side])
        else:
            self.no_operand_follows()
            self.alone = side
            value = numerals.value(number.digits)
            self.mention(first, value if number is side else -value)
        return True

    def sides(self, sides: list[Node]) -> None:
        """("=" expression)*"""
        self.after_equals = True
        while self.next.kind is Kind.EQUALS or (
            self.next.text in EQUALS_WORDS and sides[-1].operator
        ):
            length = 1 + (self.ahead(1).kind is Kind.NEWLINE)
            if not self.operand_ahead(length):
                self.take(Kind.EQUALS)
                break
            self.advance(length)
            sides.append(self.expression())
        self.after_equals = False
        if len(sides) == 1 and self.next.kind is Kind.NUMBER and self.assumed.get("result"):
            sides.append(self.number())
        if len(sides) == 1 or self.next.kind is Kind.CLOSE:  # after a result, a step may start
            self.no_operand_follows()
        self.equations.append(sides)
        self.ended = self.at
        if self.verbs:
            used = {part.operator for side in sides for part in side.parts()}
            used |= {SQUARE} if POWER in used else set()
            self.verbs = [verb for verb in self.verbs if verb.operator not in used]

    def no_operand_follows(self) -> None:
        if self.next.kind is Kind.CLOSE:
            raise self.error(Phrase("This bracket was never opened."))
        if self.next.kind in (Kind.NUMBER, Kind.FRACTION):
            raise self.error(Phrase("An operator is missing here."))

    def mention(self, first: int, value: Fraction) -> None:
        """A number among words is prose, unless a word or two tie it to the arithmetic."""
        before, after = self.tokens[first - 1], self.next
        word_before, word_after = before.kind in WORDS, after.kind in WORDS or after.text == "-"
        if word_before and (word_after or after.kind is Kind.COLON):
            return
        gap = self.tokens[self.ended : first]
        is_link = len(gap) <= _LONGEST_LINK and all(each.kind is Kind.WORD for each in gap)
        if self.equations and (is_link or (len(gap) == 1 and not self.is_parted(first))):
            self.strays.append(Stray(value, True, self.refusal(first, self.at, before)))
        elif self.is_linked_onwards():
            self.strays.append(Stray(value, True, self.refusal(first, self.at, after)))
        elif not (word_before or word_after or before.kind in (Kind.COLON, Kind.EQUALS)):
            self.strays.append(Stray(value, False, self.refusal(first, self.at)))

    def is_parted(self, first: int) -> bool:
        """Whether a clear break stands before that token. In 4,8 none does."""
        before, token = self.tokens[first - 1 : first + 1]
        return before.kind in BREAKS and (token.spaced or before.text not in (",", "。"))

    def is_linked_onwards(self) -> bool:
        """Whether only a word or two stand between here and more arithmetic."""
        for count in range(_LONGEST_LINK):
            if self.ahead(count).kind is not Kind.WORD or self.ahead(count).text in NEXT_WORDS:
                break
            if self.operand_ahead(count + 1):
                return self.holds_operation(count + 1)
        return False

    def listed_stray(self, start: int, end: int, tied: bool) -> None:
        """The number that lies so far ahead."""
        start, end = self.at + start, self.at + end
        value = numerals.listed([each.text for each in self.tokens[start:end]])
        self.strays.append(Stray(value, tied, self.refusal(start, end)))

    def refusal(self, start: int, end: int, link: Token | None = None) -> Unreadable:
        """For a stray number. The word that links it to the arithmetic is the likelier fault."""
        if link and link.kind is Kind.WORD:
            return Unreadable.token(self.text, link)
        phrase = Phrase(
            "I can't tell what {text} is for. Join it to the rest, or leave it out.",
            text=excerpt(self.typed(start, end)),
        )
        return Unreadable(phrase, self.text, self.tokens[start].start)
