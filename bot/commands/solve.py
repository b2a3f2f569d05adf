"""/solve."""

import asyncio
from dataclasses import replace
from fractions import Fraction
from typing import Any

from discord import app_commands

from bot.commands import options
from bot.commands.game import Interaction, context, services
from bot.commands.places import anywhere
from bot.commands.responding import Audience, respond
from bot.games import solving, spoilers
from bot.views import ranges, solutions, solve_state
from bot.views.reply import Reply
from bot.views.words import speaking
from solver import Puzzle, check
from solver.front_end import parse_with_range
from solver.phrases import N_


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
    workers, user_id = services(interaction).workers, interaction.user.id
    if targets and not targets[1:]:
        targets = None
    kept_back = withheld(interaction, puzzle, targets)

    async def one_target() -> Reply:
        found = await workers.run(user_id, puzzle.quick, solving.search, puzzle, index)
        return solutions.page(puzzle, found, index, turned=audience == "in place")

    async def many_targets(targets: range) -> Reply:
        listing = await workers.run(user_id, False, solving.tabulate, puzzle, targets)
        page = ranges.page(puzzle, targets, listing, index, hidden=kept_back.keys())
        return Reply(page, *kept_back.values())

    if targets:
        await respond(interaction, many_targets(targets), audience)
    elif kept_back:
        await respond(interaction, lambda: kept_back[puzzle.target])
    else:
        await respond(interaction, one_target(), audience)


def withheld(
    interaction: Interaction, puzzle: Puzzle, targets: range | None = None
) -> dict[Fraction, Reply]:
    """By target, what is said in place of the solutions of a puzzle that this server is playing."""
    with speaking(interaction.locale):
        return {
            each.puzzle.target: Reply(each.withheld(), private=True)
            for each in context(interaction).gate.in_play(interaction.guild_id)
            if each.withheld
            and spoilers.is_same(replace(puzzle, target=each.puzzle.target), each.puzzle)
            and each.puzzle.target in (targets or [puzzle.target])
        }
