"""Which part of a puzzle's text is the hand, and which is the target.

puzzle  = section (divider section)*
divider = a label such as "Numbers:" or "make" | "=" | ":" | "|" | a bracket
"""

import re
from typing import NamedTuple

_DIVIDER = re.compile(
    r"""(?: (?P<target> \b(?:target|goal|makes?|get|reach|equals?|ziel|objectif|objetivo|цель)
                        (?![^\W\d])
                      | 等于|等於|得到|から(?=.*を)|[凑湊算][成出]?|で|目[标標] )
          | (?P<hand> \b(?:numbers?|nums|cards?|tiles|digits|input|hand|puzzle|from|with|using|use
                          |out[ ]of)(?![^\W\d]) | 数字|數字|用 )
        ) (?:[ ](?:is|are)\b)? [\s:=*"']*
      | (?P<equals> =+>? | -+> | [→⇒➡] )
      | (?P<colon> (?:\b[^\W\d_]{2,}[ ]?)?: )
      | \(\s*(?:-[\d./]+|\d+/\d+)\s*\)  # one number, such as (-3)
      | (?P<gap> [|;()\[\]{}] | を作る )""",
    re.VERBOSE,
)
_FILLER = re.compile(r"\b(?:the|these|solve|how to|can you|to(?= (?:make|get|reach)))\b|[点點]")
_PADDING = " \t\n,*_\"'?!"
_SEVERAL = re.compile(r"[\w.][^\w./-]+-?[\w.]|\.\.")
_ONE = re.compile(r"-?\s*(?:\d{1,3}(?:,\d{3})+|[\d.]+\s*/\s*\d+)")


class Section(NamedTuple):
    after: str  # the kind of divider before it
    text: str

    @property
    def is_one_number(self) -> bool:
        return bool(_ONE.fullmatch(self.text)) or not _SEVERAL.search(self.text)


def split(text: str) -> tuple[str, list[str]]:
    """The text of the hand, and that of each target."""
    sections = _sections(_FILLER.sub(" ", text))
    targets = [each for each in sections if each.after in ("target", "equals")]
    hand = [each for each in sections if each.after not in ("target", "equals")]
    if len(sections) == 2 and _target_comes_first(*sections):
        targets, hand = sections[:1], sections[1:]
    elif len(hand) == 2 and hand[1].after != "hand":  # "3 4 7 8 | 10"
        repeats = not targets or hand[1].text == targets[0].text
        is_hand = not hand[0].is_one_number or re.fullmatch(r"\w[\w-]{2,}", hand[0].text)
        if repeats and hand[1].is_one_number and (is_hand or hand[1].after == "colon"):
            targets.append(hand.pop())
    return " ".join(each.text for each in hand), [each.text for each in targets]


def _sections(text: str) -> list[Section]:
    sections, after, start = [], "", 0
    dividers = [(each.lastgroup, *each.span()) for each in _DIVIDER.finditer(text)]
    for kind, end, next_start in [*dividers, ("end", len(text), 0)]:
        if not kind:
            continue
        if content := text[start:end].strip(_PADDING).removesuffix(".").strip(_PADDING):
            sections.append(Section(after, content))
        if content or kind != "gap":  # the bracket in "cards = [3, 8]" changes nothing
            after = kind
        start = next_start
    return sections


def _target_comes_first(first: Section, second: Section) -> bool:
    """As in "431: 100 7 4" and "431 = 100 7 4". But "2027 = 1..100" has a range of targets."""
    if first.after in ("hand", "target") or second.after == "target" or not first.is_one_number:
        return False
    if second.after == "equals":
        return len(re.split(r"[\s,]+", second.text)) > 1 and not _is_range(second)
    if second.is_one_number:  # "15: 4444"
        is_hand = second.after in ("colon", "hand") or re.fullmatch(r"\w{4,}", second.text)
        return bool(is_hand) and len(first.text) < len(second.text)
    return True


def _is_range(section: Section) -> bool:
    return section.is_one_number or bool(re.search(r"\.\.|~|\d\s*-\s|\bto\b", section.text))
