"""Where a command is offered."""

from typing import TypeVar

from discord import app_commands

Command = TypeVar("Command")


def anywhere(command: Command) -> Command:
    """In servers and DMs, and wherever a user who has added the app goes."""
    everywhere = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    return everywhere(app_commands.allowed_installs(guilds=True, users=True)(command))


def in_servers(command: Command) -> Command:
    return app_commands.guild_only(app_commands.guild_install(command))
