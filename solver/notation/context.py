"""Settle the tokens whose meaning depends on their neighbours: words and brackets."""

import re
from string import ascii_lowercase

from solver.notation import vocabulary as words
from solver.notation.scanning import scan
from solver.notation.tokens import Kind, Token, shape_of
from solver.operators import FACTORIAL, MULTIPLY, Operator

_VARIABLES = ascii_lowercase.replace("s", "")  # 4y is a product, but not "two 8s" or "in 30s"
# The shapes of a word, @, and its neighbours.
_IN_ARITHMETIC = r"[-+*/^√] ?@|@ ?[-+*/^²]|(?:\)|= ?)@(?! ?w)|\( ?@ ?\)"
_CARD_IN_ARITHMETIC = r"|@ ?!|@[(:]|:@|@ :| : @"


def tokenize(text: str, operators: tuple[Operator, ...], strict: bool = False) -> list[Token]:
    """The tokens of plain text, between two edges."""
    first, last = Token(Kind.EDGE, "", 0, False), Token(Kind.EDGE, "", len(text), False)
    tokens = [first, *scan(text, operators, strict), last]
    for settle in (_settle_operator_word, _settle_number_word, _settle_other_word):
        for at in [at for at, token in enumerate(tokens) if token.kind is Kind.WORD]:
            settle(*tokens[at - 1 : at + 2])
    _settle_brackets(tokens)
    return tokens


def _settle_operator_word(before: Token, token: Token, after: Token) -> None:
    follows = before.ends_operand or before.text in words.NUMBER_WORDS
    leads = after.starts_operand or after.text in words.NUMBER_WORDS or after.text == "sqrt"
    is_everyday = after.text == "a" or (token.text == "of" and before.kind is Kind.WORD)  # "one of"
    operator = words.OPERATOR_WORDS.get(token.text)
    if token.text == "x":
        operator, follows = MULTIPLY, follows or before.operator is FACTORIAL
    elif (follows or before.text == ",") and leads and not is_everyday:
        operator = operator or words.JOINING_WORDS.get(token.text)
    if operator and (follows or leads):
        token.become(Kind.OPERATOR, operator)
    elif operator and operator.arity == 1 and (before.text == "," or after.text == "of"):
        token.become(Kind.UNREAD)  # "…, squared", "the square of …"


def _settle_number_word(before: Token, token: Token, after: Token) -> None:
    """K is a card in K-J, and "four" a number in "four times 6". In "a nice one" neither is."""
    if token.text in words.NUMBER_WORDS:
        is_card = token.text in words.COURT_CARDS
        around = shape_of([before]) + " " * token.spaced + "@" + shape_of([after])
        if re.search(_IN_ARITHMETIC + _CARD_IN_ARITHMETIC * is_card, around):
            token.become(Kind.NUMBER)


def _settle_other_word(before: Token, token: Token, after: Token) -> None:
    is_letter = len(token.text) == 1 and token.text in _VARIABLES
    if (
        token.text in words.UNREAD_WORDS
        or token.text[0] == "\\"
        or (token.text in words.UNREAD_FUNCTIONS and after.kind is Kind.OPEN)
        or (is_letter and before.ends_operand and not token.spaced)
    ):
        token.become(Kind.UNREAD)


def _settle_brackets(tokens: list[Token]) -> None:
    """Brackets around a remark, an equation or a list become stops."""
    opened: list[int] = []
    for at, token in enumerate(tokens):
        if token.kind is Kind.OPEN:
            opened.append(at)
        elif opened and token.kind is Kind.CLOSE:
            first = opened.pop()
            inside = shape_of(tokens[first + 1 : at])
            is_list = re.search(r",|\d \d", inside) and not opened and _is_free(tokens, first, at)
            if is_list or re.search(r"[w=]|\A[^\dk½]*\Z", inside):
                tokens[first].become(Kind.STOP)
                token.become(Kind.STOP)


def _is_free(tokens: list[Token], first: int, last: int) -> bool:
    before, after = tokens[first - 1], tokens[last + 1]
    return not (
        Kind.OPERATOR in (before.kind, after.kind)
        or before.kind is Kind.FRAC
        or (before.ends_operand and not tokens[first].spaced)
        or (after.starts_operand and not after.spaced)
    )
