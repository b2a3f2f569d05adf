"""The rated part of /play, and its part of /stats. Whatever the database does, play goes on."""

from collections.abc import Collection

import discord

from bot.commands.game import Interaction, services
from bot.games.dealing import Task
from bot.games.rating.service import Ratings
from bot.store.database import StoreError
from bot.store.ratings import RatedHand
from bot.views import rating as views
from bot.views.practice import Practice
from bot.views.reply import Reply


async def deal(interaction: Interaction, barred: Collection[Task], seed: int) -> RatedHand | None:
    """None if the database is away."""
    user_id, now = interaction.user.id, interaction.created_at
    try:
        return await _ratings(interaction).deal(user_id, barred, seed, now)
    except StoreError:
        return None


def note_hints(interaction: Interaction, current: Practice) -> None:
    if current.rating:
        _ratings(interaction).note_hints(interaction.user.id, current.puzzle, current.hints)


async def finish(interaction: Interaction, current: Practice, solved: bool) -> str:
    """Count the hand if it is rated, and say how it counted."""
    if not current.rating:
        return ""
    note_hints(interaction, current)  # the board's own, which outlive a restart
    hand, now = (interaction.user.id, current.puzzle), interaction.created_at
    try:
        return views.counted(await _ratings(interaction).finish(*hand, now, solved))
    except StoreError:
        return views.unsaved()


async def stats(interaction: Interaction, user_id: int) -> Reply | None:
    """Somebody else's rating is shown only in a server that they belong to."""
    if user_id == interaction.user.id or isinstance(interaction.namespace.player, discord.Member):
        return await views.stats(await _ratings(interaction).history(user_id))
    return None


def _ratings(interaction: Interaction) -> Ratings:
    return services(interaction).one(Ratings)
