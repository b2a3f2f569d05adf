"""Threads, voice channels and forums, and where the bot may post."""

from discord import Permissions

from . import payloads
from .validation import Refusal

TEXT, VOICE, PUBLIC_THREAD, PRIVATE_THREAD, FORUM = 0, 2, 11, 12, 15


class Places:
    def __init__(self, guilds, gateway):
        self.gateway = gateway
        self._known = {guild.channel_id: (guild, guild.channel()) for guild in guilds}

    async def add_channel(self, guild, kind):
        """A channel for `Player(..., channel=...)`, or for a command's option."""
        channel = guild.channel() | {"id": payloads.snowflake(), "type": kind}
        channel |= {"bitrate": 64_000, "user_limit": 0} if kind == VOICE else {}
        self._known[channel["id"]] = guild, channel
        guild.added_channels.append(channel)
        await self.gateway.dispatch(guild, "CHANNEL_CREATE", channel)
        return channel

    async def add_thread(self, guild, *, private=False, joined=False, locked=False):
        """The same, under the guild's first channel. `joined` makes the bot a member."""
        now = payloads.utcnow().isoformat()
        state = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": now}
        thread = guild.channel() | {
            "id": payloads.snowflake(),
            "type": PRIVATE_THREAD if private else PUBLIC_THREAD,
            "parent_id": guild.channel_id,
            "owner_id": payloads.snowflake(),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": state | {"locked": locked},
        }
        if joined:
            thread["member"] = {"join_timestamp": now, "flags": 0}
        self._known[thread["id"]] = guild, thread
        if _sees(guild, thread):
            guild.threads.append(thread)
            await self.gateway.dispatch(guild, "THREAD_CREATE", thread)
        return thread

    def fetch(self, channel_id):
        if channel_id not in self._known:
            raise Refusal(404, 10003, "Unknown Channel")
        guild, channel = self._known[channel_id]
        if not _sees(guild, channel):
            raise Refusal(403, 50001, "Missing Access")
        return channel

    def check_post(self, channel_id, body):
        if channel_id not in self._known:  # a DM, or a channel that a test made up
            return
        channel, may = self.fetch(channel_id), Permissions(self._known[channel_id][0].permissions)
        thread = channel.get("thread_metadata")
        if channel["type"] == FORUM:
            raise Refusal(400, 50008, "Cannot send messages in a non-text channel")
        if thread and thread["locked"] and not may.manage_threads:
            raise Refusal(403, 160005, "Thread is locked")
        may_send = may.send_messages_in_threads if thread else may.send_messages
        if not may_send or (body["files"] and not may.attach_files):
            raise Refusal(403, 50013, "Missing Permissions")


def _sees(guild, channel):
    may = Permissions(guild.permissions)
    shut_out = channel["type"] == PRIVATE_THREAD and "member" not in channel
    return may.view_channel and (may.manage_threads or not shut_out)
