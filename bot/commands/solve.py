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
from bot.services import Services
from bot.views import ranges, solutions, solve_state
from bot.views.reply import Reply
from bot.views.words import speaking
from solver import Puzzle, check, explain
from solver.front_end import parse_with_range
from solver.phrases import N_

LISTINGS_KEPT = 8  # of up to 2 MB each


@anywhere
@app_commands.command(description=N_("Find ways to make 24, or any other target"))
@app_commands.describe(
    puzzle=N_("Such as 3 3 8 8, or 1 2 3 = 7"),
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
    key = int(rules[4]) if rules[4:] else 0
    # Another search of a range could get further or less far, so it gets a reply of its own.
    anew = targets and key not in services(interaction).one(_listings)
    await show_page(
        interaction, puzzle, int(index), "private" if anew else "in place", targets, key
    )


async def show_steps(interaction: Interaction, *rules: str) -> None:
    """Reads the solutions back, since searching again could take as long, and find fewer."""
    puzzle, _ = solve_state.read_back(interaction.message, *rules)

    def work_out() -> Reply:
        verdicts = (check(puzzle, line) for line in solve_state.solutions_in(interaction.message))
        return solutions.working(
            [explain(puzzle, each.expression) for each in verdicts if each.correct]
        )

    await respond(interaction, asyncio.to_thread(work_out))


async def show_page(
    interaction: Interaction,
    puzzle: Puzzle,
    index: int,
    audience: Audience,
    targets: range | None = None,
    key: int = 1,
) -> None:
    """`key` is in the ids of its buttons. Those of older releases have none, and so 0."""
    workers, user_id = services(interaction).workers, interaction.user.id
    if targets and not targets[1:]:
        targets = None
    kept_back = withheld(interaction, puzzle, targets)

    async def one_target() -> Reply:
        found = await workers.run(user_id, puzzle.quick, solving.search, puzzle, index, bool(key))
        return solutions.page(puzzle, found, index, key, turned=audience == "in place")

    async def many_targets(targets: range) -> Reply:
        listings = services(interaction).one(_listings)
        at = key if key in listings else interaction.id
        job = solving.tabulate, puzzle, targets
        listings[at] = listing = listings.pop(at, None) or await workers.run(user_id, False, *job)
        if len(listings) > LISTINGS_KEPT:
            del listings[next(iter(listings))]
        page = ranges.page(puzzle, targets, listing, at, index, hidden=kept_back.keys())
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


def _listings(services: Services) -> dict[int, solving.Listing]:
    """The ranges that were shown last, by their key, so that the pages of each agree."""
    return {}
