"""`make24-bot doctor`: checks a real installation, and says how to mend what is wrong."""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Iterator
from dataclasses import dataclass
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot import commands
from bot.config import Settings
from bot.delivery.channels import PERMISSIONS
from bot.hosting import installing, quota, registration
from bot.hosting.advice import NO_TOKEN, advice
from bot.hosting.registration import GUILD_INSTALL, USER_INSTALL
from bot.store import database
from bot.times.clock import DiscordClock
from bot.views.words import Translator

FIX = "Run: make24-bot doctor --fix"
CLOCK_TOLERANCE = 3  # seconds. A `Date` header is good to one, and then has to travel.


@dataclass(frozen=True)
class Finding:
    subject: str
    text: str
    well: bool = True

    def __str__(self) -> str:
        return f"{self.subject}: {' '.join(self.text.split())}"


async def examine(settings: Settings, fix: bool) -> AsyncIterator[Finding]:
    """It never opens the gateway, so it uses up no login and may run beside the bot."""
    yield memory(settings.solve_workers)
    yield Finding("NumPy", *await asyncio.to_thread(_numpy))
    yield await _attempt("Database", _database(settings.database_url))
    if settings.discord_token is None:
        yield Finding("Token", NO_TOKEN, well=False)
        return
    clock, trace = DiscordClock(), aiohttp.TraceConfig()
    clock.follow(trace)
    async with discord.Client(intents=discord.Intents(guilds=True), http_trace=trace) as client:
        yield await _attempt("Token", _log_in(client, settings.discord_token.get_secret_value()))
        if (application := client.application) is None:
            return
        tree = commands.Tree(client)
        await tree.set_translator(Translator())
        if fix:
            yield await _attempt("Fix", _fix(tree, application))
            application = await client.application_info()
        for finding in review(application, clock):
            yield finding
        yield await _attempt("Commands", _commands(tree, application))
        yield Finding("Invite link", installing.invite_url(application.id))


def review(application: discord.AppInfo, clock: DiscordClock) -> Iterator[Finding]:
    """The checks that cost no request, which the bot also makes as it starts."""
    yield Finding("Application", *_switches(application))
    yield Finding("Install types", *_install_types(application))
    yield Finding("Install settings", *_install_settings(application))
    yield Finding("Clock", *_clock(clock.host_error()))


def memory(workers: int) -> Finding:
    room = quota.read()
    each = room.memory_for_each(workers)
    text = f"long searches run {workers} at a time, each in up to {each // quota.MB:,} MB"
    if each >= quota.ONE_SEARCH:
        return Finding("Memory", text)
    needed = (quota.AT_REST + workers * quota.ONE_SEARCH) // quota.MB
    remedy = f"Give the bot {needed} MB{', or lower SOLVE_WORKERS' if workers > 1 else ''}."
    return Finding("Memory", f"{text}, so the largest will stop early. {remedy}", well=False)


def _numpy() -> tuple[str, bool]:
    """In a process of its own, since on an old processor the import can crash."""
    trial = subprocess.run([sys.executable, "-P", "-c", "import numpy"], capture_output=True)
    if trial.returncode == 0:
        return "it loads", True
    if sys.maxsize < 2**32:
        remedy = "This Python is 32-bit. Move to a 64-bit system, such as Raspberry Pi OS (64-bit)."
    else:
        remedy = (
            'To see why, run: python -c "import numpy". If the processor lacks x86-64-v2, pass the '
            'real one through to the virtual machine, or run: pip install "numpy<2.4"'
        )
    return f"it cannot load, so large searches will fail. {remedy}", False


def _switches(application: discord.AppInfo) -> tuple[str, bool]:
    remedies = []
    if application.interactions_endpoint_url:
        remedies.append(
            "Commands go to a web address, and never reach the bot. In the Developer Portal, "
            "clear Interactions Endpoint URL under General Information."
        )
    if application.bot_require_code_grant:
        remedies.append(
            "The invite link cannot add the bot. In the Developer Portal, switch off "
            "Requires OAuth2 Code Grant under Bot."
        )
    return " ".join(remedies) or application.name, not remedies


def _install_types(application: discord.AppInfo) -> tuple[str, bool]:
    available = registration.install_types(application)
    if GUILD_INSTALL not in available:
        return f"Guild Install is off, so no server can add the bot. {FIX}", False
    if USER_INSTALL not in available:
        return f"User Install is off, so nobody can take the app to other chats. {FIX}", False
    return "servers and users", True


def _install_settings(application: discord.AppInfo) -> tuple[str, bool]:
    if not application.bot_public:
        return "the bot is private, so only you can add it, by the invite link", True
    if (granted := installing.granted(application)) is None:
        return (
            f"Add App installs the commands without the bot, which then cannot post. {FIX}",
            False,
        )
    if not granted.administrator and (missing := PERMISSIONS & ~granted):
        names = (name.replace("read_messages", "view_channel") for name, bit in missing if bit)
        listed = ", ".join(name.replace("_", " ").title() for name in names)
        return f"Add App does not ask for {listed}. {FIX}", False
    return "Add App brings the bot, with the permissions that it needs", True


def _clock(error: float) -> tuple[str, bool]:
    if abs(error) <= CLOCK_TOLERANCE:
        return f"within {CLOCK_TOLERANCE} s of Discord's", True
    return (
        f"this machine is {abs(error):,.0f} s {'ahead of' if error > 0 else 'behind'} Discord. "
        "Games go by Discord's time, but the log does not. Switch on network time, "
        "on Linux with: timedatectl set-ntp true",
        False,
    )


async def _attempt(subject: str, check: Awaitable[tuple[str, bool]]) -> Finding:
    try:
        return Finding(subject, *await check)
    except Exception as error:
        if (text := advice(error)) is None:
            raise
        return Finding(subject, text, well=False)


async def _database(address: str) -> tuple[str, bool]:
    file = database.sqlite_file(address)
    with database.as_store_error():
        folder = file and next(each for each in (file, *file.absolute().parents) if each.exists())
    if folder and folder != file:
        if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
            raise database.StoreError(f"{file} cannot be made")
        return f"the first start will make {file}", True
    await database.probe(address)
    return database.describe(address), True


async def _log_in(client: discord.Client, token: str) -> tuple[str, bool]:
    await client.login(token)
    return f"Discord knows it as {client.user}", True


async def _fix(
    tree: app_commands.CommandTree[Any], application: discord.AppInfo
) -> tuple[str, bool]:
    await registration.register(tree, await installing.set_defaults(tree.client, application))
    return "set the install types and settings, and registered the commands", True


async def _commands(
    tree: app_commands.CommandTree[Any], application: discord.AppInfo
) -> tuple[str, bool]:
    if names := await registration.outdated(tree, application):
        return f"missing or out of date: {', '.join(names)}. Start the bot to register them.", False
    return "all are registered", True
