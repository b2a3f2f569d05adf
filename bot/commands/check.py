"""/check."""

import asyncio

from discord import app_commands

import solver
from bot.commands import daily, options
from bot.commands.places import anywhere
from bot.commands.responding import PATIENCE, Interaction, respond
from bot.games.daily.service import same_task
from bot.views import verdicts
from bot.views.reply import Reply
from solver import Puzzle
from solver.checking.verdicts import Verdict, evaluate
from solver.phrases import N_


@anywhere
@app_commands.command(description=N_("Check an expression, against a puzzle or by itself"))
@app_commands.describe(
    expression=N_("Such as 8/(3-8/3), or worked steps"),
    puzzle=N_("The numbers that it must use, such as 3 3 8 8"),
    **options.DESCRIPTIONS,
)
@app_commands.choices(game=options.GAME_CHOICES)
@app_commands.autocomplete(operators=options.operator_sets, unary=options.unary_counts)
async def check(
    interaction: Interaction,
    expression: str,
    puzzle: str | None = None,
    game: str | None = None,
    target: str | None = None,
    operators: str | None = None,
    unary: str | None = None,
    subset: bool | None = None,
    whole: bool | None = None,
    ordered: bool | None = None,
    join: bool | None = None,
    brackets: bool | None = None,
    leading_minus: bool | None = None,
    private: bool = False,
) -> None:
    if puzzle is None and (unused := list(options.given(interaction))):
        return await respond(interaction, lambda: verdicts.needs_puzzle(unused))
    bot, guild_id = interaction.client, interaction.guild_id
    parsed = None if puzzle is None else options.read_puzzle(interaction, puzzle)
    in_play = bot.in_play(guild_id)
    judging = asyncio.create_task(asyncio.to_thread(_judge, parsed, expression, in_play))

    async def work() -> Reply:
        verdict, used = await judging
        # With no puzzle given, the expression's own numbers say which one it is about.
        about = parsed or used
        if about and (spoiled := bot.daily.spoiled_by(guild_id, about)):
            return await daily.score(interaction, *spoiled, text=expression)
        return verdicts.checked(verdict, expression, parsed)

    def spoils(verdict: Verdict, used: Puzzle | None) -> bool:
        # An answer that cannot be worked out could be a near miss at any hand.
        broken = verdict.reason in ("unreadable", "false_step", "undefined")
        return bool(used) or broken or any(parsed and same_task(parsed, each) for each in in_play)

    # Who may see the reply is settled by the first response, so a slow verdict stays private.
    await asyncio.wait([judging], timeout=PATIENCE / 2)
    secret = private or not judging.done() or spoils(*judging.result())
    return await respond(interaction, work(), "private" if secret else "public")


def _judge(
    puzzle: Puzzle | None, text: str, in_play: list[Puzzle]
) -> tuple[Verdict, Puzzle | None]:
    """The verdict, and the puzzle in play whose numbers and rules the text fits."""
    used = next((each for each in in_play if solver.check(each, text).expression), None)
    return solver.check(puzzle, text) if puzzle else evaluate(text), used
