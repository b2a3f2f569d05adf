"""Where the bot can post."""

from typing import TypeAlias

import discord

from bot.games.errors import UndeliverableError

Channel: TypeAlias = (
    discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel
)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
)


def missing_permissions(channel: Channel, files: bool) -> list[str]:
    """For a message with `files`, or with none."""
    unused = "send_messages" if isinstance(channel, discord.Thread) else "send_messages_in_threads"
    held = dict(channel.permissions_for(channel.guild.me))
    needs = [name for name, needed in PERMISSIONS if needed and name != unused]
    if not files:
        needs.remove("attach_files")
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needs.append("connect")  # without which its chat cannot be read
    return [name for name in needs if not held[name]]


def is_locked(channel: Channel, held: discord.Permissions) -> bool:
    """Whether it is a thread that is locked to somebody with these permissions."""
    return isinstance(channel, discord.Thread) and channel.locked and not held.manage_threads


async def open_channel(
    client: discord.Client, guild_id: int, channel_id: int, files: bool = True
) -> Channel:
    """Looking first spares a refused request: too many of those get the address banned."""
    # The client's own look-up would try every server. An archived thread is not in the cache.
    guild = client.get_guild(guild_id)
    cached = guild.get_channel_or_thread(channel_id) if guild else None
    channel = cached or await client.fetch_channel(channel_id)
    if not isinstance(channel, Channel):
        raise UndeliverableError("channel")
    if missing := missing_permissions(channel, files):
        raise UndeliverableError(" ".join(missing))
    if is_locked(channel, channel.permissions_for(channel.guild.me)):
        raise UndeliverableError("forbidden")
    return channel
