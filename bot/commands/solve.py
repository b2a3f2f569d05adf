"""/solve."""

import asyncio
from typing import Any

from discord import app_commands

from bot.commands import options
from bot.commands.places import anywhere
from bot.commands.responding import Audience, Interaction, respond
from bot.games import solving, spoilers
from bot.views import ranges, solutions, solve_state
from bot.views import spoilers as spoiler_views
from bot.views.reply import Reply
from solver import Puzzle, check
from solver.phrases import N_
from solver.puzzle import parse_with_range


@anywhere
@app_commands.command(description=N_("Find ways to make 24, or any other target"))
@app_commands.describe(
    puzzle=N_("The numbers, such as 3 3 8 8. With a target: 1 2 3 4 5 = 100, or a range: = 1..100"),
    private=options.PRIVATE,
)
@options.puzzle_options
async def solve(
    interaction: Interaction, puzzle: options.PuzzleText, *, private: bool = False, **rules: Any
) -> None:
    parsed, targets = parse_with_range(puzzle, **options.given(rules))
    await show_page(interaction, parsed, 0, "private" if private else "public", targets)


async def turn_page(interaction: Interaction, index: str, *rules: str) -> None:
    puzzle, targets = solve_state.read_back(interaction.message, *rules)
    await show_page(interaction, puzzle, int(index), "in place", targets)


async def show_steps(interaction: Interaction, *rules: str) -> None:
    """Reads the solutions back, since searching again could take as long, and find fewer."""
    puzzle, _ = solve_state.read_back(interaction.message, *rules)

    def work_out() -> Reply:
        verdicts = (check(puzzle, line) for line in solve_state.solutions_in(interaction.message))
        return solutions.working([each.expression for each in verdicts if each.expression])

    await respond(interaction, asyncio.to_thread(work_out))


async def show_page(
    interaction: Interaction,
    puzzle: Puzzle,
    index: int,
    audience: Audience,
    targets: range | None = None,
) -> None:
    bot, user_id, message = interaction.client, interaction.user.id, interaction.message
    private = audience == "private" or bool(message and message.flags.ephemeral)
    playing = [] if private else bot.in_play(interaction.guild_id)

    async def one_target() -> Reply:
        found = await bot.services.workers.run(
            user_id, puzzle.quick, solving.search, puzzle, index, playing
        )
        page = solutions.page(puzzle, found, index, turned=audience == "in place")
        return spoiler_views.guarded(page, found.spoils)

    async def many_targets(targets: range) -> Reply:
        workers = bot.services.workers
        table = await workers.run(user_id, False, solving.tabulate, puzzle, targets, playing)
        return spoiler_views.guarded(ranges.page(puzzle, targets, table, index), table.spoils)

    if targets:
        await respond(interaction, many_targets(targets), audience)
    elif not await withheld(interaction, puzzle):
        await respond(interaction, one_target(), audience)


async def withheld(interaction: Interaction, puzzle: Puzzle) -> bool:
    """Whether this server is playing the very puzzle, in which case the player has been told."""
    playing = spoilers.same_task(interaction.client.in_play(interaction.guild_id), puzzle)
    if playing is None or playing.game == "personal":
        return False
    await respond(interaction, lambda: spoiler_views.withheld(playing))
    return True
