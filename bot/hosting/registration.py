"""Tells Discord which commands the bot has, and learns their ids."""

from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot import internals

Command: TypeAlias = dict[str, Any]  # as Discord's API writes it

GUILD_INSTALL, USER_INSTALL = 0, 1
ENTRY_POINT = 4  # a type of command, which Discord makes when Activities are switched on
ENTRY_POINT_FIELDS = (
    *("id", "type", "handler", "contexts", "integration_types"),
    *("name", "name_localizations", "description", "description_localizations"),
)


class RegistrationError(Exception):
    """Discord refused the commands. The text is its own."""


async def register(
    tree: app_commands.CommandTree[Any], application: discord.AppInfo, *, replace: bool = True
) -> dict[str, int]:
    """Register the tree's commands, and give the id of each by its name.

    Commands are the application's, so one process replacing them will do. Without `replace`,
    that happens only if one is missing, as when this process is the first ever to start.
    """
    present = await internals.registered_commands(tree.client)
    commands = await wanted(tree, application)
    if replace or {each["name"] for each in commands} - {each["name"] for each in present}:
        commands += [_entry_point(each) for each in present if each["type"] == ENTRY_POINT]
        try:
            present = await internals.replace_commands(tree.client, commands)
        except discord.DiscordServerError:
            raise
        except discord.HTTPException as error:
            raise RegistrationError(str(error)) from error
    return {each["name"]: int(each["id"]) for each in present if each["type"] != ENTRY_POINT}


async def outdated(tree: app_commands.CommandTree[Any], application: discord.AppInfo) -> list[str]:
    """The commands that Discord lacks, or has with other options or install types."""
    present = {each["name"]: each for each in await internals.registered_commands(tree.client)}
    return [
        command["name"]
        for command in await wanted(tree, application)
        if _outline(command) != _outline(present.get(command["name"], {}))
    ]


async def wanted(
    tree: app_commands.CommandTree[Any], application: discord.AppInfo
) -> list[Command]:
    """The tree's commands, each with only those install types that the application has."""
    available = install_types(application)
    commands = []
    for each in tree.get_commands():
        command = (
            await each.get_translated_payload(tree, tree.translator)
            if tree.translator
            else each.to_dict(tree)
        )
        named = command.get("integration_types") or [GUILD_INSTALL]
        if kept := [kind for kind in named if kind in available]:
            commands.append(command | {"integration_types": kept})
    return commands


def install_types(application: discord.AppInfo) -> set[int]:
    """An application has at least one. If none is reported, none is ruled out."""
    settings = {
        GUILD_INSTALL: application.guild_integration_config,
        USER_INSTALL: application.user_integration_config,
    }
    return {kind for kind, present in settings.items() if present} or set(settings)


def _entry_point(listed: Command) -> Command:
    """The command as it stands. Discord refuses a list that would remove it."""
    needs = listed.get("default_member_permissions")
    kept = {field: listed[field] for field in ENTRY_POINT_FIELDS if field in listed}
    return kept | {"default_member_permissions": None if needs is None else int(needs)}


def _outline(part: Command) -> tuple[object, ...]:
    """What can be typed, and by whom. Discord fills in defaults for much of the rest."""
    options = [_outline(option) for option in part.get("options") or []]
    return part.get("name"), part.get("type"), set(part.get("integration_types") or []), options
