"""/setup, for a server's admins."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands import options, zones
from bot.commands.game import Interaction, context, services
from bot.commands.places import in_servers, postable_channel
from bot.commands.responding import guild_id, respond
from bot.crowd import budgets
from bot.delivery.channels import Channel, open_channel
from bot.delivery.daily_posts import DailyPosts
from bot.delivery.scheduler import Job
from bot.games.daily import admin
from bot.games.errors import UndeliverableError
from bot.games.names import Names
from bot.times import when
from bot.views import setup as views
from bot.views.reply import Reply
from bot.views.words import languages
from solver.phrases import N_

AUTOMATIC = "auto"
LANGUAGES = [
    *(Choice(name=name, value=code) for code, name in languages().items()),
    Choice(name=N_("The server's own setting in Discord"), value=AUTOMATIC),
]

setup = in_servers(
    app_commands.Group(
        name="setup",
        description=N_("Set Make24 up in this server"),
        default_permissions=discord.Permissions(manage_guild=True),
    )
)


async def _days(interaction: Interaction, current: str) -> list[Choice[str]]:
    return options.suggest(current, ("every day", "weekdays", "weekends", "mon wed fri"))


@setup.command(description=N_("Start, change or resume posts"))
@app_commands.describe(
    channel=N_("Where to post (default: here)"),
    time=N_("When to post, such as 9, 9:30, 9pm or 21:00 (default: 00:00)"),
    timezone=N_("The time zone: type a city (default: UTC)"),
    days=N_("Such as weekdays, or mon wed fri (default: every day)"),
    role=N_("A role to ping with each post"),
    ping=N_("False stops pinging the role"),
    bonus=N_("False leaves the bonus puzzle out, from the next round"),
)
@app_commands.autocomplete(timezone=zones.suggest, days=_days)
async def daily(
    interaction: Interaction,
    channel: Channel | None = None,
    time: zones.Typed | None = None,
    timezone: zones.Typed | None = None,
    days: zones.Typed | None = None,
    role: discord.Role | None = None,
    ping: bool | None = None,
    bonus: bool | None = None,
) -> None:
    async def work() -> Reply:
        if role and (role.is_default() or ping is False):
            return views.wrong_role(role.is_default())
        changes: dict[str, Any] = {}
        if time is not None:
            changes["minute"] = when.minute_of_day(time)
        if timezone is not None:
            changes["zone"] = await zones.read(timezone)
        if days is not None:
            changes["weekdays"] = when.weekdays(days)
        if role or ping is False:
            changes["role_id"] = role and role.id
        if bonus is not None:
            changes["bonus"] = bonus
        return await _configure(interaction, channel, role, ping, changes)

    await respond(interaction, work())


@setup.command(description=N_("The settings, and any trouble"))
async def show(interaction: Interaction) -> None:
    async def work() -> Reply:
        return await _shown(interaction)

    await respond(interaction, work())


@setup.command(description=N_("Stop after this round's recap"))
async def pause(interaction: Interaction) -> None:
    async def work() -> Reply:
        await admin.pause(services(interaction), guild_id(interaction))
        return await _shown(interaction)

    await respond(interaction, work())


@setup.command(description=N_("Take a player off the leaderboards, recaps and races"))
@app_commands.describe(player=N_("Who to take off"), undo=N_("True puts them back"))
async def exclude(interaction: Interaction, player: discord.User, undo: bool = False) -> None:
    async def work() -> Reply:
        bot, server = context(interaction), guild_id(interaction)
        bot.services.one(Names).note(server, player.id, player.display_name)
        changed = await admin.exclude(bot.services, server, player.id, not undo)
        return views.exclusion(player.id, not undo, changed)

    await respond(interaction, work())


@setup.command(description=N_("Choose the language of public posts"))
@app_commands.describe(language=N_("The language of public posts"))
@app_commands.choices(language=LANGUAGES)
async def language(interaction: Interaction, language: str) -> None:
    async def work() -> Reply:
        bot, server = context(interaction), guild_id(interaction)
        chosen = None if language == AUTOMATIC else language
        await admin.set_language(bot.services, server, chosen)
        bot.gate.languages.pop(server, None)
        if chosen:
            bot.gate.languages[server] = chosen
        return views.language_set(bot.gate.language_of(server))

    await respond(interaction, work())


async def _configure(
    interaction: Interaction,
    given: Channel | None,
    role: discord.Role | None,
    ping: bool | None,
    changes: dict[str, Any],
) -> Reply:
    bot, server = context(interaction), guild_id(interaction)
    channel = await postable_channel(interaction, given or await _present_channel(interaction))
    bot.budgets.charge(budgets.SET_UPS, server)
    before = (await admin.status(bot.services, server)).server
    own = _spoken(str(interaction.locale))
    if not (before.channel_id or before.language) and own != _spoken(bot.gate.language_of(server)):
        changes["language"] = own
    await admin.configure(bot.services, server, changes | {"channel_id": channel.id})
    if "language" in changes:
        bot.gate.languages[server] = own
    await bot.scheduler.serve(Job(server, bot.scheduler[DailyPosts].serve, server))
    pings_any_role = channel.permissions_for(channel.guild.me).mention_everyone
    if role and not (role.mentionable or pings_any_role):
        return await _shown(interaction, views.silent_role())
    if ping and not (role or before.role_id):
        return await _shown(interaction, views.nobody_to_ping())
    return await _shown(interaction)


def _spoken(locale: str) -> str:
    """The language that the bot uses for one of Discord's."""
    return locale if locale in languages() else "en"


async def _present_channel(interaction: Interaction) -> object:
    """Where the challenge is posted, if it is set up and that channel still exists."""
    client, status = (
        interaction.client,
        await admin.status(services(interaction), guild_id(interaction)),
    )
    if channel_id := status.server.channel_id:
        with suppress(discord.NotFound, discord.Forbidden):  # an archived thread is not cached
            return client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    return None


async def _shown(interaction: Interaction, *notes: str) -> Reply:
    """With the channel's trouble as it is now, which the scheduler learns only when it posts."""
    bot, server = context(interaction), guild_id(interaction)
    status = await admin.status(bot.services, server)
    trouble = status.server.trouble
    try:
        if status.server.channel_id:
            await open_channel(interaction.client, server, status.server.channel_id)
    except UndeliverableError as error:
        trouble = str(error)
    except discord.NotFound:
        trouble = "channel"
    except discord.Forbidden:
        trouble = "view_channel"
    status = replace(status, server=replace(status.server, trouble=trouble))
    return views.status(status, bot.gate.language_of(server), *notes)
