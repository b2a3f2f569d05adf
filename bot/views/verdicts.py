"""The checker's verdict on what somebody typed."""

import re

import discord

from bot.views import layout
from bot.views.reply import Button, Reply, lines
from bot.views.solutions import rules
from bot.views.words import _, told
from solver import Puzzle
from solver.checking.verdicts import Verdict
from solver.limits import MAX_ANSWER_LENGTH

LONGEST_REASON = 700  # a step's value can have thousands of digits
UNFINISHED = "Right so far. That leaves {numbers}."


def checked(verdict: Verdict, text: str, puzzle: Puzzle | None) -> str:
    if verdict.correct:
        body = f"{'✅' if puzzle else '🧮'} {_reason(verdict)}"
    else:
        body = wrong(verdict, text).texts()[0]
    return lines(body, f"-# {puzzle} · {rules(puzzle)}" if puzzle else "")


def repeat(expression: str, earlier: str) -> str:
    if expression == earlier:
        return _("You have already found that one.")
    return _("That is a rearrangement of one you have found: {earlier}", earlier=earlier)


def only_the_last() -> str:
    return "⚠️ " + _("I took only the last answer. Send the others one at a time.")


def needs_puzzle(options: list[str]) -> Reply:
    names = tuple(f"`{name}`" for name in options)
    return Reply(_("To use {options}, give the numbers too, as `puzzle`.", options=names))


def wrong(verdict: Verdict, text: str, again: str = "", *more: Button) -> Reply:
    """With `again`, the id of a button that reopens the form."""
    mark = "👍" if verdict.phrase.template == UNFINISHED else "❌"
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
