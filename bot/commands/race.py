"""/race, and the buttons that start and stop one. A racer's own are in `racer`."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands import options, racer
from bot.commands.game import Game, Host, Interaction, context, services
from bot.commands.places import in_servers, moderates, must_write, postable_channel
from bot.commands.responding import guild_id, respond
from bot.crowd import budgets
from bot.delivery.gate import InPlay
from bot.delivery.race_posts import RacePosts
from bot.games.dealing import Wish
from bot.games.errors import RefusedError
from bot.games.race import rules
from bot.games.race.service import RaceOverError, Races
from bot.services import Services
from bot.store.database import StoreError
from bot.store.races import Race
from bot.views import race as views
from bot.views.racer import HOST
from bot.views.reply import Reply
from solver.phrases import N_, Phrase


@in_servers
@app_commands.command(description=N_("Start a match that anyone can join"))
@app_commands.describe(
    game=N_("Which game (default: the 24 game)"),
    rounds=N_("How many rounds (default: 5)"),
    seconds=N_("The time for each round (default: 60, and 90 in Countdown)"),
    full_time=N_("Give everybody the whole time, even after the first right answer"),
)
@app_commands.choices(game=[each for each in options.GAME_CHOICES if each.value in rules.FORMATS])
@options.dealing_options
async def race(
    interaction: Interaction,
    game: str = "24",
    rounds: Range[int, 1, 10] = 5,
    seconds: Range[int, 15, 300] | None = None,
    full_time: bool = False,
    **wanted: Any,
) -> None:
    wish = rules.for_a_race(Wish.typed(game, **options.given(wanted)))
    await _start(interaction, wish, rounds, seconds or rules.FORMATS[game].seconds, full_time)


async def rematch(
    interaction: Interaction, game: str, rounds: str, seconds: str, full_time: str, *more: str
) -> None:
    wish = Wish.from_code(game, more[0])
    await _start(interaction, wish, int(rounds), int(seconds), full_time == "1")


async def older_rematch(
    interaction: Interaction, game: str, rounds: str, seconds: str, large: str, *more: str
) -> None:
    wish = rules.older_wish(game, int(large), more[0] if more else None)
    await _start(interaction, wish, int(rounds), int(seconds), full_time=False)


async def stop(interaction: Interaction, race_id: str) -> None:
    running, user_id = racer.running(interaction, race_id), interaction.user.id
    if not (moderates(interaction) or user_id == running.starter_id):
        raise RefusedError(Phrase("Only the race's starter or a moderator can stop it."))

    async def work() -> Reply:
        await services(interaction).one(Races).stop(running)
        return views.stopped(user_id)

    await respond(interaction, work(), "public")


async def _start(
    interaction: Interaction, wish: Wish, rounds: int, seconds: int, full_time: bool
) -> None:
    bot, races = context(interaction), services(interaction).one(Races)
    ids = interaction.channel_id or 0, guild_id(interaction), interaction.id, interaction.user.id
    wanted = Race(*ids, wish.game, rounds, seconds, wish.large or 0, bot.services.clock())
    wanted = replace(wanted, options=wish.code, full_time=full_time)

    async def work() -> Reply:
        await postable_channel(interaction)
        must_write(interaction)
        await races.admit(wanted, bot.gate.puzzles(wanted.guild_id))
        bot.budgets.charge(budgets.RACES, wanted.guild_id)
        return views.opening(await races.start(wanted))

    await respond(interaction, work(), "public")
    # Without its id, the opening merely keeps its buttons after the end.
    with suppress(discord.HTTPException, OSError, StoreError, RaceOverError):
        await races.note_opening(wanted, (await interaction.original_response()).id)


def _in_play(services: Services, guild_id: int | None) -> list[InPlay]:
    why = N_("Only you can see this, because it could give away a puzzle being raced here.")
    return [InPlay(each, why, views.withheld) for each in services.one(Races).puzzles(guild_id)]


async def _stats(interaction: Interaction, user_id: int) -> Reply | None:
    wins = await services(interaction).one(Races).wins(interaction.guild_id or 0, user_id)
    return views.wins(wins) if wins else None


GAME = Game(
    [race],
    N_("`/race` starts a live match."),
    actions={
        "race.board": racer.open_board,
        "race.form": racer.open_form,
        "race.answer": racer.submit_form,
        "race.stop": stop,
        "race.rematch": rematch,
        "race.again": older_rematch,
    },
    hosts={HOST: Host(racer.submit_board, racer.type_it, tapped=racer.tapped)},
    stats=_stats,
    posts=RacePosts,
    in_play=_in_play,
    open=racer.open_rounds,
    just_closed=racer.closed_rounds,
)
