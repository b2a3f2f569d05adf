"""/answer, /check, and "Check this" on anybody's message."""

import re
from typing import Any

import discord
from discord import app_commands

from bot.commands import options, router
from bot.commands.game import Interaction, services
from bot.commands.places import anywhere
from bot.commands.responding import respond
from bot.games import spoilers
from bot.games.errors import RefusedError
from bot.views import layout, verdicts
from bot.views.reply import Reply, lines
from solver import Puzzle
from solver.front_end import evaluate
from solver.phrases import N_, Phrase


@anywhere
@app_commands.command(description=N_("Answer one of today's hands, a race or a challenge"))
@app_commands.describe(expression=N_("Such as 8/(3-8/3), or worked steps"))
async def answer(interaction: Interaction, expression: options.AnswerText) -> None:
    async def work() -> Reply:
        if routed := await router.route(interaction, expression):
            return await router.hand_in(routed)
        raise RefusedError(Phrase("No puzzle is open here just now. `/play` deals one any time."))

    await respond(interaction, work())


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
    asked = None if puzzle is None else Puzzle.parse(puzzle, **options.given(rules))

    async def work() -> Reply:
        routed: router.Routed = []
        if await router.may_count(interaction, expression):
            routed = await router.attempts(interaction, expression)
        if asked:  # then a miss is an attempt at that, and at nothing else
            routed = [
                (each, judged)
                for each, judged in routed
                if judged.verdict.correct
                or (each.closest_wins and _is_the_same(asked, each.puzzle))
            ]
        covered = any(not asked or _is_the_same(asked, each.puzzle) for each, _ in routed)
        own = None if covered else await _checked(interaction, asked, expression)
        return Reply(own, Reply(await router.hand_in(routed), private=True) if routed else None)

    return await respond(interaction, work(), "private" if private else "public")


@anywhere
@app_commands.context_menu(name=N_("Check this"))
async def check_this(interaction: Interaction, message: discord.Message) -> None:
    """It never scores, as the answer may be somebody else's."""
    forwarded = map(layout.read, message.message_snapshots)
    text = lines(*Reply(*forwarded, layout.read(message)).texts())

    async def work() -> Reply:
        puzzle = next((each.puzzle for each, _ in await router.attempts(interaction, text)), None)
        if not (puzzle or re.search(r"\d", text)):
            raise RefusedError(Phrase("I see no arithmetic to check in that message."))
        return await _checked(interaction, puzzle, text)

    await respond(interaction, work())


def _is_the_same(asked: Puzzle, playing: Puzzle) -> bool:
    return spoilers.is_same(asked, playing) and asked.rules == playing.rules


async def _checked(interaction: Interaction, puzzle: Puzzle | None, text: str) -> Reply:
    if puzzle:
        verdict = await router.verdict(interaction, puzzle, text)
    else:
        verdict = await services(interaction).workers.chore(evaluate, text)
    return verdicts.checked(verdict, text, puzzle)
