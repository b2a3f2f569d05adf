"""Every use of discord.py's private parts. Check each of them before allowing a newer version."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from typing import Any

import discord
from discord.http import HTTPClient, Route

IDLE = 5  # seconds without a request, after which a lapsed limit is forgotten


class RawLayout(discord.ui.LayoutView):
    """Components from ready JSON. It costs no objects, and discord.py keeps nothing for it."""

    def __init__(self, components: list[dict[str, Any]], v2: bool = True) -> None:
        super().__init__(timeout=None)
        self._json, self._v2 = components, v2
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._json

    def has_components_v2(self) -> bool:
        return self._v2


def screen_interactions(client: discord.Client, wanted: Callable[[datetime], bool]) -> None:
    """Ask `wanted` about each one, by when it was made, before discord.py parses it."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def screened(data: dict[str, Any]) -> None:
        if wanted(discord.utils.snowflake_time(int(data["id"]))):
            parse(data)

    parsers["INTERACTION_CREATE"] = screened


def forget_guild(client: discord.Client, guild: discord.Guild) -> None:
    client._connection._remove_guild(guild)


async def registered_commands(client: discord.Client) -> list[dict[str, Any]]:
    """As JSON, since discord.py's objects drop what an Entry Point command needs."""
    query = {"with_localizations": "true"}
    return list(await client.http.request(_commands_route("GET", client), params=query))


async def replace_commands(
    client: discord.Client, commands: list[dict[str, Any]]
) -> list[dict[str, Any]]:
    return list(await client.http.request(_commands_route("PUT", client), json=commands))


def _commands_route(method: str, client: discord.Client) -> Route:
    path = "/applications/{application_id}/commands"
    return Route(method, path, application_id=client.application_id)


async def edit_application(client: discord.Client, changes: dict[str, Any]) -> None:
    """`AppInfo.edit` cannot allow an install type without giving it default settings."""
    await client.http.edit_application_info(reason=None, payload=changes)


def resume_requests_after(http: HTTPClient, seconds: float) -> None:
    """After a global 429, discord.py stops all requests until the refused one has sat out its wait.

    That is for good if the refused one is cancelled first, as a post that takes too long is.
    """
    asyncio.get_running_loop().call_later(seconds, http._global_over.set)


def forget_lapsed_limits(http: HTTPClient) -> None:
    """discord.py keeps each channel's limit for five minutes, and scans them all for each new one.

    With thousands of posts in a row, that would take more time than the posts do.
    """
    for key, limit in list(http._buckets.items()):
        idle = asyncio.get_running_loop().time() - limit._last_request
        if idle > IDLE + limit.reset_after and not (limit.outgoing or limit._pending_requests):
            del http._buckets[key]
