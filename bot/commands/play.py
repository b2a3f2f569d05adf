"""/play, and the buttons of a practice puzzle."""

import asyncio
import secrets

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands import options, solve
from bot.commands.places import anywhere
from bot.commands.responding import Interaction, ask, respond, typed
from bot.games import practice
from bot.games.practice import Wish
from bot.views import practice as views
from bot.views import verdicts
from bot.views.hands import LEVELS
from bot.views.pictures import picture
from bot.views.reply import Reply, action
from solver import check
from solver.phrases import N_

DIFFICULTIES = ("easy", "medium", "hard")


@anywhere
@app_commands.command(description=N_("Practise on a private puzzle"))
@app_commands.describe(
    game=N_("Which game (default: the 24 game)"),
    difficulty=N_("In the 24 game: how hard (default: any)"),
    target=N_("In the 24 game: another number to make"),
    cards=N_("In the 24 game: four cards or five"),
    whole=N_("In the 24 game: whole numbers only, with no fractions or negative steps"),
)
@app_commands.choices(
    game=[choice for choice in options.GAME_CHOICES if choice.value in practice.DRAWS],
    difficulty=[Choice(name=n, value=v) for n, v in zip(LEVELS, DIFFICULTIES, strict=True)],
)
async def play(
    interaction: Interaction,
    game: str = "24",
    difficulty: str | None = None,
    target: Range[int, 0, 9999] = 24,
    cards: Range[int, 4, 5] = 4,
    whole: bool = False,
) -> None:
    if game != "24" and (unused := [name for name, _ in interaction.namespace if name != "game"]):
        return await respond(interaction, lambda: views.only_for_24(unused))
    level = DIFFICULTIES.index(difficulty) if difficulty else None
    return await respond(interaction, _deal(interaction, Wish(game, level, target, cards, whole)))


async def deal_next(interaction: Interaction, *state: str) -> None:
    await respond(interaction, _deal(interaction, views.read_back(*state)[1]))


async def open_form(interaction: Interaction, *state: str) -> None:
    puzzle, wish = views.read_back(*state)
    await ask(interaction, views.form(puzzle, wish.level, verdicts.typed_in(interaction.message)))


async def submit_form(interaction: Interaction, *state: str) -> None:
    async def work() -> Reply:
        (puzzle, wish), text = views.read_back(*state), typed(interaction)
        verdict = await asyncio.to_thread(check, puzzle, text)
        if verdict.correct:
            return views.solved(verdict, puzzle, wish.level)
        return verdicts.wrong(verdict, text, action("play.form", *state))

    await respond(interaction, work())


async def take_hint(interaction: Interaction, count: str, *state: str) -> None:
    puzzle, wish = views.read_back(*state)

    async def work() -> Reply:
        workers, user_id = interaction.client.services.workers, interaction.user.id
        ladder = await workers.run(user_id, puzzle.quick, practice.ladder, puzzle)
        return views.dealt(puzzle, wish.level, ladder[: int(count)])

    # A puzzle from another day may have become one of the daily hands.
    if not await solve.withheld(interaction, puzzle):
        await respond(interaction, work(), "in place")


async def show_solutions(interaction: Interaction, *state: str) -> None:
    await solve.show_page(interaction, views.read_back(*state)[0], 0, "private")


async def _deal(interaction: Interaction, wish: Wish) -> Reply:
    bot = interaction.client
    barred, seed = await bot.daily.deals.reserved_cards(), secrets.randbits(64)
    puzzle = await bot.services.workers.run(
        interaction.user.id, wish.quick, practice.deal, wish, barred, seed
    )
    if puzzle is None:
        return views.none_found()
    return views.dealt(puzzle, wish.level, cards=await picture(tuple(map(int, puzzle.numbers))))
