"""/solve and /help."""

import asyncio
from collections import Counter
from dataclasses import replace

from discord import app_commands

from bot.commands import options
from bot.commands.places import anywhere
from bot.commands.responding import Audience, Interaction, respond
from bot.views import daily, layout, race, solutions
from bot.views.errors import UnknownActionError
from bot.views.help import overview
from bot.views.reply import Reply
from solver import Puzzle, check
from solver.phrases import N_


@anywhere
@app_commands.command(description=N_("Find ways to make 24, or any other target"))
@app_commands.describe(
    puzzle=N_("The numbers, such as 3 3 8 8, or with a target: 1 2 3 4 5 = 100"),
    **options.DESCRIPTIONS,
)
@app_commands.choices(game=options.GAME_CHOICES)
@app_commands.autocomplete(operators=options.operator_sets, unary=options.unary_counts)
async def solve(
    interaction: Interaction,
    puzzle: str,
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
    parsed = options.read_puzzle(interaction, puzzle)
    await show_page(interaction, parsed, 0, "private" if private else "public")


@anywhere
@app_commands.command(description=N_("How to play, and what I can do"))
async def help(interaction: Interaction) -> None:
    await respond(interaction, overview)


async def show_page(
    interaction: Interaction, puzzle: Puzzle, index: int, audience: Audience
) -> None:
    # Under another target, or with numbers to spare, the page could still solve what is in play.
    targets = {
        each.target
        for each in interaction.client.in_play(interaction.guild_id)
        if Counter(each.numbers) <= Counter(puzzle.numbers)
        and (puzzle.rules.subset or len(each.numbers) == len(puzzle.numbers))
    }

    async def search() -> Reply:
        found = await interaction.client.services.workers.search(interaction.user.id, puzzle, index)
        if found.nearest and found.nearest.value in targets:
            found = replace(found, nearest=None)
        return solutions.page(puzzle, found, index)

    if not await withheld(interaction, puzzle):
        await respond(interaction, search(), "private" if puzzle.target in targets else audience)


async def withheld(interaction: Interaction, puzzle: Puzzle) -> bool:
    """Whether the puzzle is in play in this server, in which case the player has been told."""
    bot = interaction.client
    if bot.races.spoiled_by(interaction.guild_id, puzzle):
        await respond(interaction, race.declined)
    elif spoiled := bot.daily.spoiled_by(interaction.guild_id, puzzle):
        await respond(interaction, lambda: daily.offer_to_give_up(spoiled[0].day, spoiled[1]))
    return interaction.response.is_done()


async def turn_page(interaction: Interaction, index: str, *rules: str) -> None:
    puzzle = solutions.read_back(_page_text(interaction), *rules)
    await show_page(interaction, puzzle, int(index), "in place")


async def show_steps(interaction: Interaction, *rules: str) -> None:
    """Reads the solutions back, since searching again could take as long, and find fewer."""
    text = _page_text(interaction)
    puzzle = solutions.read_back(text, *rules)

    def work_out() -> Reply:
        verdicts = (check(puzzle, line) for line in solutions.solutions_in(text))
        return solutions.working([each.expression for each in verdicts if each.expression])

    await respond(interaction, asyncio.to_thread(work_out))


def _page_text(interaction: Interaction) -> str:
    if not (texts := layout.read(interaction.message).texts()):
        raise UnknownActionError  # a moderator has removed the embed
    return texts[0]
