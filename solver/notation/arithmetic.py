"""The grammar of one expression. Each method reads the rule in its docstring."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from solver.limits import MAX_BRACKET_DEPTH, MAX_OPERATIONS
from solver.notation import numerals
from solver.notation.cleaning import spelt_out
from solver.notation.cursor import Cursor
from solver.notation.tokens import Kind, Token
from solver.notation.vocabulary import CALLS
from solver.operators import (
    ADD,
    BASIC,
    DIVIDE,
    MULTIPLY,
    NEGATE,
    POWER,
    PREFIX,
    SUBTRACT,
    Fixity,
    Operator,
)
from solver.phrases import Phrase

_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Node(NamedTuple):
    """An expression as it was typed, not yet worked out."""

    operator: Operator | None
    operands: tuple[Node, ...] = ()
    digits: str = ""  # of a number, or of a mixed number, which is also a sum

    def parts(self) -> Iterator[Node]:
        pending = [self]
        while pending:
            yield (part := pending.pop())
            pending += reversed(part.operands)


def _fraction(top: str, bottom: str) -> Node:
    return Node(DIVIDE, (Node(None, digits=top), Node(None, digits=bottom)))


class Arithmetic(Cursor):
    def __init__(self, text: str, tokens: list[Token], assumed: Mapping[str, bool]) -> None:
        super().__init__(text, tokens, assumed)
        self.depth = 0
        self.operations = 0
        self.in_call = False
        self.after_equals = False  # where a step may end, and the next begin
        self.in_sentence = False  # after words, where a ! may be punctuation

    def expression(self, floor: int = 0, left: Node | None = None) -> Node:
        """operand (infix expression | postfix)*, by precedence; × may be implied"""
        left, divided = left or self.operand(), False
        while not (self.depth == 0 and self.ends_here(left)):
            if self.next.kind is Kind.NEWLINE and self.line_wraps(left):
                self.advance()
            implied = self.implies_times()
            operator = MULTIPLY if implied else self.operator_ahead()
            if not operator or operator.precedence < floor:
                break
            if implied and divided:
                raise self.error(
                    Phrase("After ÷, a left-out × can be read two ways. Add × or brackets.")
                )
            if not implied:
                self.advance()
            self.count_operation()
            left = Node(operator, (left, *self.right_side(operator, implied)))
            divided = operator is DIVIDE
        return left

    def ends_here(self, left: Node) -> bool:
        """Whether what looks like an operator belongs to the text around the expression."""
        token, after = self.next, self.ahead(1)
        if token.kind is Kind.COLON:  # "Take 11-5: 11-5=6"
            return after.spaced and not token.spaced and self.guess("label", True)
        if token.text == "-" and after.kind in (Kind.WORD, Kind.VERB):  # "8*3 - easy"
            return after.spaced == token.spaced and len(after.text) + after.spaced > 1
        if token.text in ("!", "!!"):
            return self.is_cheer(left)
        if not token.spaced:
            return False
        if token.kind is Kind.OPEN and self.ahead(2).kind is Kind.CLOSE and self.is_over(3):
            return self.guess("note", self.last.kind is not Kind.CLOSE)  # "8*3 (24)"
        if token.kind is Kind.NUMBER and self.last.kind is Kind.CLOSE and self.is_over(1):
            return self.guess("result", False)  # "(1+2)*(3+5) 24"
        if token.text == "/" and self.after_equals and self.step_ahead(1):
            return self.guess("slash", False)  # "1+2=3 / 3+3=6"
        # Steps pasted into one line: "1+2=3 (3+3)*4=24", "1-3=-2 -2*4=-8"
        starts = token.starts_operand or (token.text == "-" and not after.spaced)
        return starts and self.after_equals and self.guess("next step", token.text != "-")

    def is_cheer(self, left: Node) -> bool:
        """Whether the ! that ends "= 24!" or "I got 8*3!" is no factorial."""
        count = next(n for n in range(1, len(self.tokens)) if self.ahead(n).text not in ("!", "!!"))
        if not self.is_over(count):
            return False
        if self.ahead(-2).kind is not Kind.OPERATOR and left.operator is None and self.operations:
            return self.guess("cheer", True)
        return self.in_sentence and self.guess("cheer", False)

    def line_wraps(self, left: Node) -> bool:
        """Whether the operator that starts the next line is in the middle of this expression."""
        sign = self.ahead(1)
        if sign.operator not in BASIC or sign.kind is Kind.VERB or not self.operand_ahead(2):
            return False
        lone_number = left.operator is None and self.ahead(-2).kind is Kind.EDGE
        return self.guess("wrap", lone_number and sign.text != "-")

    def implies_times(self) -> bool:
        """As in 4(1 + 2), (1 + 2)4 and 4√4, but not between two numbers."""
        if self.next.kind in (Kind.NUMBER, Kind.FRACTION):
            return self.last.kind is Kind.CLOSE
        return self.next.starts_operand

    def operator_ahead(self) -> Operator | None:
        if self.next.kind is Kind.RAISED:
            return POWER
        if self.next.kind is Kind.COLON:
            return DIVIDE if self.operand_ahead(1) else None
        if self.next.text == "." and self.ahead(1).kind is Kind.OPEN:  # "(1+3).(2+4)"
            tight = not (self.next.spaced or self.ahead(1).spaced)
            return MULTIPLY if tight and self.guess("dot", not self.after_equals) else None
        return self.next.operator if self.next.kind is Kind.OPERATOR else None

    def right_side(self, operator: Operator, implied: bool) -> list[Node]:
        if self.last.kind is Kind.RAISED and not implied:
            exponent = Node(None, digits=spelt_out(self.last.text.lstrip("⁻")))
            return [Node(NEGATE, (exponent,)) if self.last.text[0] == "⁻" else exponent]
        # The 1/4 in 6 ÷ 1/4 may be one number: a card or a result, but then never a division.
        if operator is DIVIDE and (fraction := self.tight_fraction()):
            stands_out = self.last.text != "/" or self.next.spaced
            repeated = self.text.count("/".join(fraction)) > 1
            if (stands_out or repeated) and self.guess("divisor", stands_out and repeated):
                self.advance(3)
                return [Node(None, digits="/".join(fraction))]
        return [self.expression(floor) for floor in operator.floors[1:]]

    def operand(self) -> Node:
        """number | fraction | "(" expression ")" | "+" operand | prefixed"""
        while self.take(Kind.NEWLINE):  # no line can end where an operand must come
            pass
        if self.next.kind is Kind.NUMBER:
            return self.mixed(self.number())
        if self.next.kind in (Kind.FRACTION, Kind.FRAC):
            return self.fraction()
        if self.next.kind is Kind.OPEN:
            return self.bracketed(1)[0]
        if self.next.text == "+" and self.last.kind is not Kind.OPERATOR:
            self.advance()
            return self.operand()
        return self.prefixed()

    def prefixed(self) -> Node:
        """prefix expression | name "(" expression ("," expression)* ")" """
        operator = NEGATE if self.next.operator is SUBTRACT else self.next.operator
        if not operator or self.next.kind is Kind.VERB:
            raise self.error(Phrase("A number is missing here."))
        is_call = operator.fixity is Fixity.CALL or self.next.text in CALLS
        if not is_call and operator.fixity is not Fixity.PREFIX:
            raise self.error(Phrase("A number is missing here."))
        self.advance()
        self.count_operation()
        if self.next.kind is Kind.OPEN and (is_call or operator.precedence >= PREFIX):
            return Node(operator, self.bracketed(operator.arity))  # sqrt(4)! is (√4)!
        if is_call:
            raise self.error(Phrase("An opening bracket is missing here."))
        return Node(operator, (self.expression(operator.floors[0]),))

    def number(self) -> Node:
        """digits ("," three digits)* (("," | "。") digits)?, as in 1,000 and 4,8"""
        is_factor = self.last.kind is Kind.CLOSE and not self.next.spaced
        digits = numerals.spelling(self.advance().text)
        if is_factor and digits[0] == "." and self.guess("dot", False):  # "(1+2+3).4"
            digits = digits[1:]
        while digits.isdecimal() and self.splits_digits():
            mark, more = self.next.text, self.ahead(1).text
            if not self.guess(mark, not self.after_equals or self.is_over(2)):
                break
            grouped = mark == "," and len(more.partition(".")[0]) == 3 and digits[0] != "0"
            if grouped and self.guess("thousands", True):
                digits += more
            elif more.isdecimal():
                digits += "." + more
            else:
                break
            self.advance(2)
        return Node(None, digits=digits)

    def splits_digits(self) -> bool:
        mark, more = self.next, self.ahead(1)
        return (
            (mark.text == "。" or (mark.text == "," and not self.in_call))
            and not (mark.spaced or more.spaced)
            and bool(re.fullmatch(r"\d+(?:\.\d+)?", more.text))
        )

    def mixed(self, whole: Node) -> Node:
        """number (a proper fraction)?, as in 2½, 2 1/2 and 2\\frac{1}{2}"""
        fraction, length = self.proper_fraction()
        if not fraction or not whole.digits.isdecimal():
            return whole
        starts_step = self.after_equals and length == 3 and self.ahead(3).kind is Kind.EQUALS
        if not self.guess("mixed", not starts_step):
            return whole
        self.advance(length)
        self.count_operation()
        return Node(ADD, (whole, _fraction(*fraction)), f"{whole.digits} {'/'.join(fraction)}")

    def proper_fraction(self) -> tuple[list[str], int]:
        """The numbers of the one that comes next, if any, and its length in tokens."""
        if self.next.kind is Kind.FRACTION:
            return spelt_out(self.next.text).split("/"), 1
        fraction, length = self.tight_fraction(), 3
        if self.next.kind is Kind.FRAC:
            braced = "".join(self.ahead(count).text for count in range(1, 7))
            found = re.fullmatch(r"\{(\d+)\}\{(\d+)\}", braced)
            fraction, length = [*found.groups()] if found else [], 7
        return (fraction if fraction and int(fraction[0]) < int(fraction[1]) else []), length

    def tight_fraction(self) -> list[str]:
        """The numbers of a fraction like 3/4 that comes next, if one does."""
        if not self.next.text.isdecimal():
            return []
        top, bar, bottom = self.next, self.ahead(1), self.ahead(2)
        tight = bar.text == "/" and not bar.spaced and not bottom.spaced
        is_number = bottom.text.isdecimal() and int(bottom.text)
        return [top.text, bottom.text] if tight and is_number else []

    def fraction(self) -> Node:
        """¾ | \\frac (two digits | argument argument)"""
        self.count_operation()
        if self.advance().kind is Kind.FRACTION:
            return _fraction(*spelt_out(self.last.text).split("/"))
        if self.next.text.isdecimal() and len(self.next.text) == 2:
            return _fraction(*self.advance().text)
        return Node(DIVIDE, (self.argument(), self.argument()))

    def argument(self) -> Node:
        """digit | "{" expression "}" """
        if self.next.text.isdecimal() and len(self.next.text) == 1:
            return Node(None, digits=self.advance().text)
        if self.next.kind is not Kind.OPEN:
            raise self.error(Phrase("An opening bracket is missing here."))
        return self.bracketed(1)[0]

    def bracketed(self, count: int) -> tuple[Node, ...]:
        """open expression ("," expression)* close, with so many expressions"""
        self.depth += 1
        if self.depth > MAX_BRACKET_DEPTH:
            raise self.error(
                Phrase("Brackets can be at most {limit} deep.", limit=MAX_BRACKET_DEPTH)
            )
        closer = _CLOSERS[self.advance().text]
        outside = self.in_call, self.after_equals
        self.in_call, self.after_equals = count > 1, False
        inside = [self.expression()]
        while len(inside) < count:
            if not self.take(Kind.COMMA):
                raise self.error(Phrase("A number is missing here."))
            inside.append(self.expression())
        if self.next.kind in (Kind.NUMBER, Kind.FRACTION):
            raise self.error(Phrase("An operator is missing here."))
        if self.next.text != closer:
            raise self.error(Phrase("A closing bracket {bracket} is missing here.", bracket=closer))
        self.advance()
        self.depth -= 1
        self.in_call, self.after_equals = outside
        return tuple(inside)

    def count_operation(self) -> None:
        self.operations += 1
        if self.operations > MAX_OPERATIONS:
            raise self.error(
                Phrase("An answer can have at most {limit} operations.", limit=MAX_OPERATIONS)
            )
