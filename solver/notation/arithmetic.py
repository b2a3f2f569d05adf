"""The grammar of one expression. Each method reads the rule in its docstring."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from solver.limits import MAX_BRACKET_DEPTH, MAX_OPERATIONS
from solver.notation import numerals
from solver.notation.cleaning import spelt_out
from solver.notation.tokens import Kind, Token, Unreadable
from solver.notation.vocabulary import CALLS
from solver.operators import ADD, DIVIDE, MULTIPLY, NEGATE, POWER, PREFIX, SUBTRACT, Operator
from solver.phrases import Phrase

NO_ARITHMETIC = Phrase("Type an expression, such as (1 + 2 + 3) × 4.")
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


def _numbers(*spellings: str) -> tuple[Node, ...]:
    return tuple(Node(None, digits=each) for each in spellings)


class Arithmetic:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text, self.tokens = text, tokens + tokens[-1:] * 3  # room to look past the end
        self.at, self.depth, self.operations = 1, 0, 0
        self.last, self.next = tokens[:2]

    def ahead(self, count: int) -> Token:
        """The token so many after the next."""
        return self.tokens[self.at + count]

    def advance(self, count: int = 1) -> Token:
        """Pass so many tokens, and give the last of them. In brackets, lines run on."""
        self.at += count
        self.last = self.tokens[self.at - 1]
        while self.depth and self.tokens[self.at].text == "\n":
            self.at += 1
        self.next = self.tokens[self.at]
        return self.last

    def operand_ahead(self, count: int = 0) -> bool:
        """Whether an operand starts there, perhaps with a sign, or as a call: pow(2, 3)."""
        if (token := self.ahead(count)).text in ("+", "-", "minus"):
            token = self.ahead(count := count + 1)
        is_call = token.text in CALLS and self.ahead(count + 1).kind is Kind.OPEN
        return is_call or token.starts_operand

    def expression(self, floor: int = 0, left: Node | None = None) -> Node:
        """operand (infix expression | postfix)*, by precedence; × may be implied"""
        left, divided = left or self.operand(), False
        while (operator := self.operator_ahead()) and operator.precedence >= floor:
            if not self.next.starts_operand:
                self.advance()
            elif divided:
                raise self.error(
                    Phrase("After ÷, a left-out × can be read two ways. Add × or brackets.")
                )
            left, divided = self.operation(operator, left), operator is DIVIDE
        return left

    def operator_ahead(self) -> Operator | None:
        if self.next.kind in (Kind.NUMBER, Kind.FRACTION):  # (1 + 2)4, but not 3 4
            return MULTIPLY if self.last.kind is Kind.CLOSE else None
        if self.next.starts_operand:
            return MULTIPLY
        if self.next.kind is Kind.COLON:
            return DIVIDE if self.operand_ahead(1) else None
        if self.next.kind is Kind.RAISED:
            return POWER
        return self.next.operator if self.next.kind is Kind.OPERATOR else None

    def operation(self, operator: Operator, left: Node) -> Node:
        """The rest of one, once its sign is passed."""
        self.count_operation()
        if operator is POWER and self.last.kind is Kind.RAISED:
            raised = _numbers(spelt_out(self.last.text.lstrip("⁻")))
            return Node(POWER, (left, Node(NEGATE, raised) if "⁻" in self.last.text else raised[0]))
        return Node(operator, (left, *[self.expression(floor) for floor in operator.floors[1:]]))

    def operand(self) -> Node:
        """number | fraction | "(" expression ")" | "+" operand | prefixed"""
        if self.next.kind is Kind.NUMBER:
            return Node(None, digits=numerals.spelling(self.advance().text))
        if self.next.kind is Kind.OPEN:
            return self.bracketed(1)[0]
        if self.next.text == "+" and self.last.kind is not Kind.OPERATOR:
            self.advance()
            return self.operand()
        self.count_operation()
        return self.fraction() if self.next.kind in (Kind.FRACTION, Kind.FRAC) else self.prefixed()

    def prefixed(self) -> Node:
        """prefix expression | name "(" expression ("," expression)* ")" """
        operator = NEGATE if self.next.operator is SUBTRACT else self.next.operator
        leads = operator is NEGATE or self.next.starts_operand or self.next.text in CALLS
        if not (operator and leads):
            raise self.error(Phrase("A number is missing here."))
        is_call = self.advance().text in CALLS or not operator.floors[0]
        if is_call or (self.next.kind is Kind.OPEN and operator.precedence >= PREFIX):
            return Node(operator, self.bracketed(operator.arity))  # sqrt(4)! is (√4)!
        return Node(operator, (self.expression(operator.floors[0]),))

    def fraction(self) -> Node:
        """¾ | a mixed number | \\frac (two digits | argument argument)"""
        if self.advance().kind is Kind.FRACTION:
            whole, _, part = spelt_out(self.last.text).rpartition(" ")
            share = Node(DIVIDE, _numbers(*part.split("/")))
            return Node(ADD, (*_numbers(whole), share), self.last.text) if whole else share
        if self.next.text.isdecimal() and len(self.next.text) == 2:
            return Node(DIVIDE, _numbers(*self.advance().text))
        return Node(DIVIDE, (self.argument(), self.argument()))

    def argument(self) -> Node:
        """digit | "{" expression "}" """
        is_digit = self.next.text.isdecimal() and len(self.next.text) == 1
        return self.operand() if is_digit else self.bracketed(1)[0]

    def bracketed(self, count: int) -> tuple[Node, ...]:
        """open expression ("," expression)* close, with so many expressions"""
        if self.next.kind is not Kind.OPEN:
            raise self.error(Phrase("An opening bracket is missing here."))
        self.depth += 1
        if self.depth > MAX_BRACKET_DEPTH:
            raise self.error(
                Phrase("Brackets can be at most {limit} deep.", limit=MAX_BRACKET_DEPTH)
            )
        closer = _CLOSERS[self.advance().text]
        inside = [self.expression()]
        while len(inside) < count:
            if self.next.text != ",":
                raise self.error(Phrase("A number is missing here."))
            self.advance()
            inside.append(self.expression())
        if self.next.kind in (Kind.NUMBER, Kind.FRACTION):
            raise self.no_operator()
        if self.next.text != closer:
            raise self.error(Phrase("A closing bracket {bracket} is missing here.", bracket=closer))
        self.depth -= 1
        self.advance()
        return tuple(inside)

    def count_operation(self) -> None:
        self.operations += 1
        if self.operations > MAX_OPERATIONS:
            raise self.error(
                Phrase("An answer can have at most {limit} operations.", limit=MAX_OPERATIONS)
            )

    def error(self, phrase: Phrase) -> Unreadable:
        """Points at the next token. If that is not arithmetic, it is the better reason."""
        if self.next.kind in (Kind.WORD, Kind.UNREAD):
            return Unreadable.token(self.text, self.next)
        return Unreadable(phrase, self.text, self.next.start)

    def no_operator(self) -> Unreadable:
        return self.error(Phrase("An operator is missing here."))
