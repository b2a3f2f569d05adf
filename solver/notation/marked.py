"""The strict reader: the answer that a reply marks, as one expression.

Each search passes over the text once, so the time is linear whatever the text holds.
"""

import re

from solver.limits import MAX_ANSWER_LENGTH, MAX_REPLY_LENGTH
from solver.notation.tokens import Unreadable
from solver.phrases import Phrase

# The greedy start finds the last of each.
_TAG = re.compile(r"(?s:.*)<(?ai:answer)>")
_BOX = re.compile(r"(?s:.*)\\boxed ?\{")
_LABEL = re.compile(r"(?s:.*)[aA](?ai:nswer)[*_]{0,3} ?[:：]")
_END_TAG = re.compile(r"</(?ai:answer)>")
_STARS = re.compile(r"(?<!\S)(\*{1,3})\w[^*]*$")


def marked_answer(reply: str) -> str:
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
        rest = reply[label.end() :].partition("\n")[0]
        # Emphasis that opens before the label closes after it, or after the answer.
        opened = _STARS.search(label[0].rpartition("\n")[2][-MAX_ANSWER_LENGTH:])
        stars = opened[1] if opened else ""
        return rest.removeprefix(stars) if rest.startswith(stars) else stars + rest.lstrip()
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
