"""The checker's verdict on what somebody typed."""

import re
from collections.abc import Sequence
from fractions import Fraction

import discord

from bot.views import layout
from bot.views.reply import Block, Button, Divider, Reply, lines
from bot.views.solutions import rules
from bot.views.words import _, told
from solver import Puzzle, Verdict
from solver.front_end import COURT_CARDS, MAX_ANSWER_LENGTH, clean, number

LONGEST_REASON = 700  # a step's value can have thousands of digits
# Such a text could be a near miss at any puzzle, and is nobody else's business.
BROKEN = ("unreadable", "false_step", "undefined")


def checked(verdict: Verdict, text: str, puzzle: Puzzle | None) -> Reply:
    small_print = f"-# {puzzle} · {rules(puzzle)}" if puzzle else ""
    if verdict.correct and verdict.expression:
        said = lines(f"{'✅' if puzzle else '🧮'} {_reason(verdict)}", small_print)
        return Reply(said, shows={said: verdict.expression})
    said = lines(*wrong(verdict, text).texts(), small_print)
    words = re.findall(r"[0-9]{1,12}|\b[ajqk]\b", clean(text).lower())
    repeated = tuple(Fraction(COURT_CARDS.get(word) or int(word)) for word in words)
    shows = {said: repeated, small_print: puzzle.numbers if puzzle else ()}
    return Reply(said, private=verdict.reason in BROKEN, shows=shows)


def right(verdict: Verdict) -> str:
    assert verdict.expression
    return f"✅ **{verdict.expression} = {number(verdict.expression.value)}**"


def late(verdict: Verdict) -> Reply:
    return Reply(lines(right(verdict), _("Correct, but too late: that puzzle has closed.")))


def together(replies: Sequence[Reply], others: bool) -> Reply:
    """One answer's replies from several puzzles. Discord refuses a button that comes twice."""
    blocks, seen = list[Block | None](), set[str]()
    for reply in replies:
        blocks.append(Divider() if blocks else None)
        for block in reply.blocks:
            blocks.append(
                [b for b in block if b.action not in seen] if isinstance(block, list) else block
            )
        seen.update(reply.actions())
    warning = "⚠️ " + _("I took only the last answer. Send the others one at a time.")
    return Reply(*blocks, warning * others)


def repeat(expression: str, earlier: str) -> str:
    if expression == earlier:
        return _("You have already found that one.")
    return _("That is a rearrangement of one you have found: {earlier}", earlier=earlier)


def needs_puzzle(options: list[str]) -> Reply:
    names = tuple(f"`{name}`" for name in options)
    return Reply(_("To use {options}, give the numbers too, as `puzzle`.", options=names))


def wrong(verdict: Verdict, text: str, again: str = "", *more: Button) -> Reply:
    """With `again`, the id of a button that reopens the form."""
    mark = "👍" if verdict.unfinished else "❌"
    return retry(f"{mark} {_reason(verdict)}", text, again, verdict.caret, *more)


def retry(reason: str, text: str, again: str, caret: str = "", *more: Button) -> Reply:
    """Gives the text back in a code block, from which `typed_in` fills the form again."""
    text = text.strip()[:MAX_ANSWER_LENGTH]
    blocks = [caret] if caret.startswith(f"{text}\n") else [text, caret]
    shown = (f"```\n{block.replace('`', '')}\n```" for block in blocks if block.strip("` \n"))
    button = Button(_("Try again"), again, discord.ButtonStyle.primary)
    return Reply(lines(reason, *shown), [button, *more] if again else [])


def typed_in(message: discord.Message | None) -> str:
    block = re.search(
        r"```\n(.*?)(\n\s*\^+)?\n```", lines(*layout.read(message).texts()), re.DOTALL
    )
    return block[1] if block else ""


def _reason(verdict: Verdict) -> str:
    text = told(verdict.phrase)
    return text if len(text) <= LONGEST_REASON else text[:LONGEST_REASON] + "…"
