"""Settle the tokens whose meaning depends on their neighbours: stars, words and brackets."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate, pairwise
from string import ascii_lowercase

from solver.notation import vocabulary as words
from solver.notation.tokens import Kind, Token, scan
from solver.operators import FACTORIAL, MULTIPLY, Fixity, Operator

_VARIABLES = ascii_lowercase.replace("s", "")  # 4y is a product, but not "two 8s" or "in 30s"
_PROSE = (Kind.WORD, Kind.VERB, Kind.EQUALS)  # what no bracket of arithmetic holds


def tokenize(text: str, extra: Mapping[str, Operator]) -> list[Token]:
    """The tokens of plain text, between two edges."""
    first, last = Token(Kind.EDGE, "", 0, False), Token(Kind.EDGE, "", len(text), True)
    tokens = _without_emphasis([first, *scan(text, extra), last])
    if any(token.kind is Kind.WORD for token in tokens):
        for settle in (_settle_operator_word, _settle_number_word, _settle_other_word):
            for before, token, after in _with_neighbours(tokens):
                if token.kind is Kind.WORD:
                    settle(before, token, after)
    return _settle_brackets(tokens)


def _with_neighbours(tokens: list[Token]) -> Iterator[tuple[Token, Token, Token]]:
    return zip(tokens, tokens[1:], tokens[2:], strict=False)


def _without_emphasis(tokens: list[Token]) -> list[Token]:
    """Stars that pair up as in Markdown go. Those in 2*3 and 5**2 do not pair."""
    opened: dict[str, Token] = {}
    paired: set[int] = set()
    for before, token, after in _with_neighbours(tokens):
        if token.text[0] != "*":
            continue
        touches_operand = after.starts_operand and not after.spaced
        if token.text in opened and not token.spaced and not touches_operand:
            paired |= {opened.pop(token.text).start, token.start}
        elif not after.spaced and (not before.ends_operand or (token.spaced and token.text != "*")):
            opened[token.text] = token
    for before, token in pairwise(tokens):
        token.spaced |= before.start in paired and before.text[:1] == "*"
        if token.kind is Kind.OPERATOR and not token.operator:  # three stars or more
            token.kind = Kind.UNREAD
    return [each for each in tokens if each.start not in paired or each.kind is Kind.EDGE]


def _settle_operator_word(before: Token, token: Token, after: Token) -> None:
    follows = before.ends_operand or before.text in words.NUMBER_WORDS
    leads = after.starts_operand or after.text in (*words.NUMBER_WORDS, "sqrt")
    if operator := words.OPERATOR_WORDS.get(token.text):
        token.kind, token.operator = Kind.OPERATOR if follows or leads else Kind.VERB, operator
    elif token.text == "x" and (follows or leads or before.operator is FACTORIAL):
        token.kind, token.operator = Kind.OPERATOR, MULTIPLY
    elif operator := words.JOINING_WORDS.get(token.text):
        if _stands_between_numbers(before, token, after):
            token.kind, token.operator = Kind.OPERATOR, operator
    elif operator := words.VERBS.get(token.text):
        token.kind, token.operator = Kind.VERB, operator


def _stands_between_numbers(before: Token, token: Token, after: Token) -> bool:
    """One may be in words, as in "mal zwei". "One of 3, 5" and "over a minute" are prose."""
    if after.starts_operand:
        counts = _is_counting_word(before) and token.text != "of"
        return before.ends_operand or before.kind is Kind.COMMA or counts
    return before.ends_operand and _is_counting_word(after)


def _is_counting_word(token: Token) -> bool:
    return token.text in words.NUMBER_WORDS and token.text not in words.COURT_CARDS


def _settle_number_word(before: Token, token: Token, after: Token) -> None:
    """K is a card in K-J, and "four" a number in "four times 6". In "a nice one" neither is."""
    if token.text not in words.NUMBER_WORDS:
        return
    prose_after, prose_before = after.kind is Kind.WORD, before.kind is Kind.WORD
    everyday = token.text not in ("j", "q", "k")
    if (
        (_joins(before, token) and not (prose_after and everyday and _is_dash(before, token)))
        or (_joins(after, token) and not (prose_before and everyday and _is_dash(after, after)))
        or (before.kind is Kind.CLOSE and not token.spaced and not prose_after)
        or (before.kind is Kind.EQUALS and not prose_after)
        or (after.kind is Kind.OPEN and not after.spaced and token.text in words.COURT_CARDS)
        or (before.kind is Kind.OPEN and after.kind is Kind.CLOSE)
    ):
        token.kind = Kind.NUMBER


def _joins(neighbour: Token, token: Token) -> bool:
    if neighbour.kind is Kind.COLON:  # K:Q is a division
        return token.text in words.COURT_CARDS and neighbour.spaced == token.spaced
    if neighbour.kind is not Kind.OPERATOR or not neighbour.operator:
        return False
    if neighbour.operator.fixity is Fixity.POSTFIX:  # K! is a factorial, and "nice one!" is not
        return neighbour.start > token.start and (len(token.text) == 1 or neighbour.text != "!")
    return True


def _is_dash(sign: Token, spaced_by: Token) -> bool:
    return sign.text == "-" and spaced_by.spaced


def _settle_other_word(before: Token, token: Token, after: Token) -> None:
    is_letter = len(token.text) == 1 and token.text in _VARIABLES
    if (
        token.text in words.UNREAD_WORDS
        or token.text[0] == "\\"
        or (token.text in words.UNREAD_FUNCTIONS and after.kind is Kind.OPEN)
        or (is_letter and before.ends_operand and not token.spaced)
    ):
        token.kind = Kind.UNREAD


@dataclass
class _Bracket:
    """What an open bracket holds so far."""

    at: int
    prose: bool = False
    number: bool = False
    several: bool = False  # numbers with no operator between them


def _settle_brackets(tokens: list[Token]) -> list[Token]:
    """Brackets around a remark, an equation or a list become stops. In others, lines run on."""
    opened: list[_Bracket] = []
    running_on = [0] * len(tokens)  # +1 where a bracket of arithmetic opens, −1 where it closes
    for at, token in enumerate(tokens):
        if token.kind is Kind.OPEN:
            opened.append(_Bracket(at))
        elif opened and token.kind is Kind.CLOSE:
            pair = opened.pop()
            is_list = pair.several and not opened and _stands_free(tokens, pair.at, at)
            if pair.prose or is_list or not pair.number:
                tokens[pair.at].kind = token.kind = Kind.STOP
            else:
                running_on[pair.at], running_on[at] = 1, -1
            if opened:
                opened[-1].prose |= pair.prose
                opened[-1].number |= pair.number
        elif opened:
            opened[-1].prose |= token.kind in _PROSE
            opened[-1].number |= token.ends_operand
            opened[-1].several |= token.kind is Kind.COMMA or (
                token.kind is tokens[at - 1].kind is Kind.NUMBER
            )
    depths = accumulate(running_on)
    return [e for e, depth in zip(tokens, depths, strict=True) if not depth or e.text != "\n"]


def _stands_free(tokens: list[Token], first: int, last: int) -> bool:
    before, after = tokens[first - 1], tokens[last + 1]
    return not (
        Kind.OPERATOR in (before.kind, after.kind)
        or before.kind is Kind.FRAC
        or (before.ends_operand and not tokens[first].spaced)
        or (after.starts_operand and not after.spaced)
    )
