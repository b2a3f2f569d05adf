"""Where a command is offered, and who can post there."""

from typing import TypeVar

import discord
from discord import app_commands

from bot.commands.game import Interaction
from bot.commands.responding import guild_id
from bot.delivery.channels import Channel, is_locked, missing_permissions
from bot.games.errors import RefusedError
from bot.views.errors import LackingError, StrangerError, UnpostableError
from solver.phrases import Phrase

Command = TypeVar("Command")


def anywhere(command: Command) -> Command:
    """In servers and DMs, and wherever a user who has added the app goes."""
    everywhere = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    return everywhere(app_commands.allowed_installs(guilds=True, users=True)(command))


def in_servers(command: Command) -> Command:
    return app_commands.guild_only(app_commands.guild_install(command))


async def postable_channel(
    interaction: Interaction, channel: object = None, files: bool = True
) -> Channel:
    """The channel, by default the interaction's own, if the bot can send messages there unasked.

    Raises StrangerError or UnpostableError. Only a private thread costs a request.
    """
    if interaction.client.get_guild(guild_id(interaction)) is None:
        raise StrangerError
    channel = channel or interaction.channel
    if not isinstance(channel, Channel):
        raise UnpostableError("kind")
    if missing := missing_permissions(channel, files):
        raise LackingError(channel.id, missing)
    if is_locked(channel, channel.permissions_for(channel.guild.me)):
        raise UnpostableError("locked")
    if channel.type is discord.ChannelType.private_thread:
        # Commands work there without the bot. Permissions say nothing of membership, so ask.
        try:
            await interaction.client.fetch_channel(channel.id)
        except discord.Forbidden:
            raise UnpostableError("private") from None
    return channel


def moderates(interaction: Interaction) -> bool:
    return interaction.permissions.manage_messages or interaction.permissions.manage_guild


def must_write(interaction: Interaction) -> None:
    """The bot posts nothing on behalf of somebody who could not write here themselves."""
    if not may_write(interaction):
        raise RefusedError(Phrase("You can't write in this channel, so I won't post for you here."))


def may_write(interaction: Interaction) -> bool:
    """Whether the player could write here themselves. Buttons work even where they cannot."""
    if not isinstance(interaction.user, discord.Member):
        return True
    silenced_until, held = interaction.user.timed_out_until, interaction.permissions
    if silenced_until and silenced_until > interaction.created_at:
        return False
    if isinstance(interaction.channel, discord.Thread):
        return held.send_messages_in_threads and not is_locked(interaction.channel, held)
    return held.send_messages
