"""/check, and "Check this" on anybody's message."""

import asyncio
import re
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

import solver
from bot.commands import daily, options
from bot.commands.places import anywhere
from bot.commands.responding import Interaction, respond
from bot.games import spoilers
from bot.games.errors import RefusedError
from bot.games.judging import is_meant
from bot.games.spoilers import InPlay
from bot.views import layout, verdicts
from bot.views.reply import Reply, lines
from bot.views.spoilers import guarded
from solver import Puzzle, Verdict
from solver.checking.verdicts import evaluate
from solver.notation.cleaning import clean
from solver.notation.vocabulary import COURT_CARDS
from solver.phrases import N_, Phrase

# Such a text could be a near miss at any puzzle, and is nobody else's business.
BROKEN = ("unreadable", "false_step", "undefined")


@anywhere
@app_commands.command(description=N_("Check an expression, against a puzzle or by itself"))
@app_commands.describe(
    expression=N_("Such as 8/(3-8/3), or worked steps"),
    puzzle=N_("The numbers that it must use, such as 3 3 8 8"),
    private=options.PRIVATE,
)
@options.puzzle_options
async def check(
    interaction: Interaction,
    expression: options.AnswerText,
    puzzle: options.PuzzleText | None = None,
    *,
    private: bool = False,
    **rules: Any,
) -> None:
    if puzzle is None and (unused := list(options.given(rules))):
        return await respond(interaction, lambda: verdicts.needs_puzzle(unused))
    parsed = None if puzzle is None else Puzzle.parse(puzzle, **options.given(rules))
    playing = interaction.client.in_play(interaction.guild_id)

    async def work() -> Reply:
        verdict, meant, spoiled = await asyncio.to_thread(_examine, parsed, expression, playing)
        if meant and meant.round:
            scored = await daily.score(interaction, meant.round, meant.level, expression)
            return Reply(*scored.blocks, private=True)
        reply = Reply(
            verdicts.checked(verdict, expression, parsed), private=verdict.reason in BROKEN
        )
        return reply if private or reply.private else guarded(reply, meant or spoiled)

    return await respond(interaction, work(), "private" if private else "public")


@anywhere
@app_commands.context_menu(name=N_("Check this"))
async def check_this(interaction: Interaction, message: discord.Message) -> None:
    """It never scores, as the answer may be somebody else's."""
    text = lines(*layout.read(message).texts())
    playing = interaction.client.in_play(interaction.guild_id)

    def work() -> Reply:
        puzzle = meant.puzzle if (meant := _meant_for(text, playing)) else None
        verdict = solver.check(puzzle, text) if puzzle else evaluate(text)
        if verdict.reason == "unreadable" and not re.search(r"\d", text):
            raise RefusedError(Phrase("I see no arithmetic to check in that message."))
        return Reply(verdicts.checked(verdict, text, puzzle))

    await respond(interaction, asyncio.to_thread(work))


def _examine(
    puzzle: Puzzle | None, text: str, playing: Sequence[InPlay]
) -> tuple[Verdict, InPlay | None, InPlay | None]:
    """The verdict, what in play the text is an answer to, and what the reply would give away."""
    alone = evaluate(text)
    verdict = solver.check(puzzle, text) if puzzle else alone
    meant = spoilers.same_task(playing, puzzle) if puzzle else _meant_for(text, playing)
    shown = [each.expression for each in (verdict, alone) if each.expression]
    repeated = () if verdict.correct else _numbers_in(text)
    return verdict, meant, spoilers.given_away(playing, shown, repeated)


def _meant_for(text: str, playing: Sequence[InPlay]) -> InPlay | None:
    return next((p for p in playing if is_meant(solver.check(p.puzzle, text), p.puzzle)), None)


def _numbers_in(text: str) -> list[int]:
    words = re.findall(r"[0-9]{1,12}|\b[ajqk]\b", clean(text).lower())
    return [COURT_CARDS.get(word) or int(word) for word in words]
