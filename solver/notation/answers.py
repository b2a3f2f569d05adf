"""Text in: answers, from one expression to a page of working.

working    = equation ((";" | "," | newline | space) equation)*
equation   = expression ("=" expression)*
expression = operand (infix expression | postfix)*, by precedence; "×" may be implied
operand    = number | prefix expression | name "(" expression ("," expression)* ")"
           | "(" expression ")"
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from solver.limits import MAX_ANSWER_LENGTH, MAX_BRACKET_DEPTH, MAX_OPERATIONS
from solver.notation.cleaning import excerpt
from solver.notation.options import any_of, spellings
from solver.notation.prose import arithmetic
from solver.notation.puzzles import COURT_CARDS
from solver.operators import ADD, DIVIDE, MULTIPLY, NEGATE, PREFIX, SUBTRACT, Fixity, Operator
from solver.phrases import Phrase

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_SEPARATOR = r"(?:[,;\n→]|-+>|=>|\.\s|\b(?:and|then|so)\b)"


class Node(NamedTuple):
    """An expression as it was typed, not yet worked out."""

    operator: Operator | None
    operands: tuple[Node, ...] = ()
    digits: str = ""

    def parts(self) -> Iterator[Node]:
        for operand in self.operands:
            yield from operand.parts()
        yield self


class Unreadable(Exception):
    def __init__(self, phrase: Phrase, caret: str = "") -> None:
        self.phrase = phrase
        self.caret = caret


class _Token(NamedTuple):
    kind: str  # the name of its group in the pattern, or "end"
    text: str
    start: int


def parse(text: str, operators: Iterable[Operator] = ()) -> list[list[Node]]:
    """The equations of an answer, each as its sides. Raises Unreadable."""
    if len(text) > MAX_ANSWER_LENGTH:
        raise Unreadable(
            Phrase("An answer can be at most {limit} characters long.", limit=MAX_ANSWER_LENGTH)
        )
    known = spellings(operators)
    return _Parser(arithmetic(text, known), known).working()


class _Parser:
    def __init__(self, text: str, operators: dict[str, Operator]) -> None:
        self.text = text
        self.operators = operators
        pattern = (
            rf"(?P<separator>{_SEPARATOR}(?:\s|{_SEPARATOR})*)|(?P<number>[0-9]*\.?[0-9]+)"
            rf"|(?P<operator>{any_of(operators)})|(?P<card>[ajqk](?![b-il-pr-wyz]))"
            r"|(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<equals>=+)|(?P<other>[^\W\d]+|\S)"
        )
        found = re.finditer(pattern, text, re.IGNORECASE)
        tokens = [_Token(str(each.lastgroup), each[0].lower(), each.start()) for each in found]
        self.tokens = [_Token("end", "", len(text)), *reversed(tokens)]
        self.last = _Token("start", "", 0)
        self.depth = 0
        self.operations = 0

    @property
    def next(self) -> _Token:
        return self.tokens[-1]

    def take(self, kind: str) -> bool:
        if self.next.kind != kind:
            return False
        self.last = self.tokens.pop()
        return True

    def working(self) -> list[list[Node]]:
        if not self.text:
            raise Unreadable(Phrase("Type an expression, such as (1 + 2 + 3) × 4."))
        equations = [[self.expression()]]
        while self.next.kind != "end":
            if self.take("equals"):
                equations[-1].append(self.expression())
            elif self.take("separator") or (len(equations[-1]) > 1 and self.starts_step()):
                equations.append([self.expression()])
            elif self.next.kind == "close":
                raise self.error(Phrase("This bracket was never opened."))
            else:
                raise self.error(Phrase("An operator is missing here."))
        return equations

    def expression(self, floor: int = 0) -> Node:
        left, divided = self.operand(), False
        while True:
            implied = self.implies_times()
            operator = MULTIPLY if implied else self.next_operator()
            if not operator or operator.precedence < floor or self.starts_operand(operator):
                return left
            if implied and divided:
                raise self.error(
                    Phrase("After ÷, a left-out × can be read two ways. Add × or brackets.")
                )
            if not implied:
                self.take("operator")
            self.count_operation()
            right = [self.expression(floor) for floor in operator.floors[1:]]
            left, divided = Node(operator, (left, *right)), operator is DIVIDE

    def operand(self) -> Node:
        if self.take("number"):
            return Node(None, digits=self.last.text)
        if self.take("card"):
            return Node(None, digits=str(COURT_CARDS[self.last.text]))
        if self.next.kind == "open":
            return self.bracketed(1)[0]
        operator = self.next_operator()
        if operator is ADD and self.last.kind != "operator":
            self.take("operator")
            return self.operand()
        operator = NEGATE if operator is SUBTRACT else operator
        if not operator or not self.starts_operand(operator):
            raise self.error(Phrase("A number is missing here."))
        self.take("operator")
        self.count_operation()
        if self.next.kind == "open" and operator.precedence >= PREFIX:  # sqrt(4)! is (√4)!
            return Node(operator, self.bracketed(operator.arity))
        if operator.fixity is Fixity.CALL:
            raise self.error(Phrase("An opening bracket is missing here."))
        return Node(operator, (self.expression(operator.floors[0]),))

    def bracketed(self, count: int) -> tuple[Node, ...]:
        self.depth += 1
        if self.depth > MAX_BRACKET_DEPTH:
            raise self.error(
                Phrase("Brackets can be at most {limit} deep.", limit=MAX_BRACKET_DEPTH)
            )
        closer = _CLOSERS[self.next.text]
        self.take("open")
        inside = [self.expression()]
        while len(inside) < count:
            if not self.take("separator"):
                raise self.error(Phrase("A number is missing here."))
            inside.append(self.expression())
        if self.next.kind in ("number", "card"):
            raise self.error(Phrase("An operator is missing here."))
        if self.next.text != closer:
            raise self.error(Phrase("A closing bracket {bracket} is missing here.", bracket=closer))
        self.take("close")
        self.depth -= 1
        return tuple(inside)

    def starts_step(self) -> bool:
        """Steps pasted into a one-line field have only a space between them: 1+2=3 3+3=6."""
        return self.next.kind in ("number", "card") and self.tokens[-2].kind == "operator"

    def next_operator(self) -> Operator | None:
        return self.operators.get(self.next.text) if self.next.kind == "operator" else None

    @staticmethod
    def starts_operand(operator: Operator) -> bool:
        return operator.fixity in (Fixity.PREFIX, Fixity.CALL)

    def implies_times(self) -> bool:
        """As in 4(1 + 2), (1 + 2)4 and 4√4, but not between two numbers."""
        if self.next.kind in ("number", "card"):
            return self.last.kind == "close"
        operator = self.next_operator()
        return self.starts_operand(operator) if operator else self.next.kind == "open"

    def count_operation(self) -> None:
        self.operations += 1
        if self.operations > MAX_OPERATIONS:
            raise self.error(
                Phrase("An answer can have at most {limit} operations.", limit=MAX_OPERATIONS)
            )

    def error(self, phrase: Phrase) -> Unreadable:
        """Point at the next token, in a window that fits a phone."""
        if self.next.kind == "other":
            phrase = Phrase(
                "I can't read “{text}”. Use numbers, + - * / and brackets.",
                text=excerpt(self.next.text),
            )
        at = self.next.start
        line = "".join(char if char.isprintable() else " " for char in self.text)
        before = line[:at] if at <= 24 else "…" + line[at - 23 : at]
        after = line[at:] if len(line) - at <= 12 else line[at : at + 11] + "…"
        return Unreadable(phrase, f"{before}{after}\n{' ' * len(before)}^")
