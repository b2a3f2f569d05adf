"""The strict reader: the answer that a reply marks, as one expression.

Each search passes over the text once, so the time is linear whatever the text holds.
"""

import re
from fractions import Fraction

from solver.limits import MAX_ANSWER_LENGTH, MAX_REPLY_LENGTH
from solver.notation.arithmetic import NO_ARITHMETIC, Arithmetic, Node
from solver.notation.context import tokenize
from solver.notation.scanning import unstyled
from solver.notation.tokens import Kind, Token, Unreadable, plain_answer
from solver.operators import DIVIDE, NEGATE, Operator
from solver.phrases import Phrase

_LONGEST_LABEL = 100
# The greedy start finds the last of each.
_TAG = re.compile(r"(?s:.*)<(?ai:answer)>")
_BOX = re.compile(r"(?s:.*)\\boxed ?\{")
_LABEL = re.compile(r"(?s:.*)[aA](?ai:nswer)[*_]{0,3} ?[:：]")
_END_TAG = re.compile(r"</(?ai:answer)>")
# No × is implied between two quoted formulas, or in 2\frac{1}{2}, which may be 2½.
_NO_PRODUCT = re.compile(
    r"""(?x) (?<=[\d)\]}]) (?: \s*(?:[`$"'|]|\\q?quad)[\s`$"'|]*(?=[(\[\d]) | (?<=\\\))\s*(?=\\\() )
    | (?<=\d) \s* (?=\\[dtc]?frac(?:\d\d|\{\d+\}\{\d+\}))"""
)
_NOT_ONE = Phrase("The answer must be one expression, alone or with its target.")


def marked_sides(reply: str, operators: tuple[Operator, ...], target: Fraction) -> list[Node]:
    """The expression, and the target if that is written as the other side of an equation."""
    text = plain_answer(_marked(reply).strip())
    if gap := _NO_PRODUCT.search(text):
        raise Unreadable(Phrase("An operator is missing here."), text, gap.end())
    sides = bare_sides(text, operators)
    sides.sort(key=lambda side: _is_number(side, target))
    if sides[1:] and not _is_number(sides[1], target):
        raise Unreadable(_NOT_ONE)
    return sides


def _is_number(side: Node, target: Fraction) -> bool:
    """Such as 24 or −3. A fraction is a division, unless it is the target."""
    numbers = [part.digits for part in side.parts() if part.digits]
    only_signs = all(part.operator in (None, NEGATE, DIVIDE) for part in side.parts())
    return only_signs and (len(numbers) == 1 or "/".join(numbers) == str(abs(target)))


def bare_sides(text: str, operators: tuple[Operator, ...] = ()) -> list[Node]:
    """expression ("=" expression)?, with nothing else in the text but formatting"""
    tokens = _unwrapped(tokenize(text, operators, strict=True))
    reader = Arithmetic(text, tokens)
    if reader.next.kind is Kind.EDGE:
        raise Unreadable(NO_ARITHMETIC)
    sides = [reader.expression()]
    if reader.next.text in ("=", "==") and reader.advance():
        sides.append(reader.expression())
    if reader.next is not tokens[-1]:
        raise reader.error(_NOT_ONE)
    return sides


def _unwrapped(tokens: list[Token]) -> list[Token]:
    """Without the brackets around an equation, a full stop, or line breaks beside an operator."""
    inside = [
        token
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if token.text != "\n" or (before.ends_operand and after.starts_operand)
    ]
    while inside[1:]:
        if inside[-1].text in (".", "。"):
            inside.pop()
        elif inside[0].kind is Kind.STOP and inside[0].text + inside[-1].text in ("()", "[]", "{}"):
            inside = inside[1:-1]
        else:
            break
    return [tokens[0], *inside, tokens[-1]]


def _marked(reply: str) -> str:
    """The last <answer>, or else the last \\boxed, or else what follows the last "answer:"."""
    if len(reply) > MAX_REPLY_LENGTH:
        raise Unreadable(
            Phrase("A reply can be at most {limit} characters long.", limit=MAX_REPLY_LENGTH)
        )
    if tag := _TAG.match(reply):
        if end := _END_TAG.search(reply, tag.end()):
            return reply[tag.end() : end.start()]
        raise Unreadable(Phrase("The last {mark} is never closed.", mark="<answer>"))
    if box := _BOX.match(reply):
        return _to_closing_brace(reply[box.end() : box.end() + MAX_ANSWER_LENGTH + 1])
    if label := _LABEL.match(reply):
        # Bold that opens before the label closes after it, or after the answer.
        start = label[0][-_LONGEST_LABEL:].rpartition("\n")[2]
        rest = plain_answer(reply[label.end() :].partition("\n")[0].strip())
        return unstyled(start + rest)[len(start) :].strip("$")
    return reply


def _to_closing_brace(text: str) -> str:
    depth = 1
    for brace in re.finditer(r"\\.|[{}]", text):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return text[: brace.start()]
    if len(text) > MAX_ANSWER_LENGTH:
        return text  # refused for its length
    raise Unreadable(Phrase("The last {mark} is never closed.", mark="\\boxed{"))
