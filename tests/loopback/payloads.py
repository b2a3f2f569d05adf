"""The JSON that Discord sends, with no more fields than discord.py reads."""

import itertools
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from discord import Permissions
from discord.utils import time_snowflake

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
ROW, BUTTON, TEXT_INPUT, LABEL = 1, 2, 4, 18  # kinds of component
EVERYDAY = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
    use_application_commands=True,
    connect=True,
).value

_serial = itertools.count()


skipped: list[timedelta] = []  # How far the test has moved the time, for Discord and the bots.


def utcnow():
    return sum(skipped, datetime.now(UTC))


def snowflake():
    return str(time_snowflake(utcnow()) + next(_serial) % (1 << 22))


def user(name):
    names = {"username": name.lower(), "global_name": name, "discriminator": "0"}
    return {"id": snowflake(), "avatar": None} | names


users = {}  # Everybody who has used the bot, by id.


def member(user):
    return {"user": user, "roles": [], "flags": 0, "joined_at": utcnow().isoformat()}


BOT = user("Make24") | {"username": "Make24", "id": "24" * 9, "bot": True}
APPLICATION = {
    "id": BOT["id"],
    "name": "Make24",
    "description": "",
    "icon": None,
    "flags": 0,
    "bot_public": True,
    "bot_require_code_grant": False,
    "verify_key": "",
    "owner": user("operator"),
}


@dataclass
class Guild:
    """A server with one text channel. Consecutive numbers land on consecutive shards."""

    number: int
    locale: str = "en-US"
    permissions: int = EVERYDAY
    channel_id: str = field(default_factory=snowflake)
    other_channels: int = 0  # These two only take up the bot's memory, as in a real server.
    other_roles: int = 0
    added_channels: list[dict] = field(default_factory=list)  # See places.py for these two.
    threads: list[dict] = field(default_factory=list)

    @property
    def id(self):
        return str((1 << 58) + (self.number << 22))

    def channel(self):
        return {"id": self.channel_id, "guild_id": self.id, "type": 0, "name": "24", "position": 0}

    def payload(self):
        everyone = {"id": self.id, "name": "@everyone", "permissions": str(self.permissions)}
        roles = [everyone | {"id": snowflake(), "name": "role"} for _ in range(self.other_roles)]
        rule = {"permission_overwrites": [{"id": self.id, "type": 0, "allow": "0", "deny": "64"}]}
        others = [self.channel() | rule | {"id": snowflake()} for _ in range(self.other_channels)]
        return {
            "id": self.id,
            "name": f"Server {self.number}",
            "unavailable": False,
            "preferred_locale": self.locale,
            "member_count": 2,
            "roles": [everyone, *roles],
            "channels": [self.channel(), *self.added_channels, *others],
            "threads": self.threads,
            "members": [member(BOT)],
        }


def message(channel_id):
    blank = {"type": 0, "content": "", "embeds": [], "components": [], "attachments": []}
    stamps = {"timestamp": utcnow().isoformat(), "edited_timestamp": None}
    return {"id": snowflake(), "channel_id": channel_id, "author": BOT, "flags": 0} | blank | stamps


def attachment(filename, size):
    url = f"http://127.0.0.1/attachments/{filename}"
    return {"id": snowflake(), "filename": filename, "size": size, "url": url, "proxy_url": url}


def walk(node):
    """Every object in a piece of JSON, in reading order."""
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from walk(child)


def words(node):
    keys = "content", "title", "description", "name", "value", "text"
    return [part[key] for part in walk(node) for key in keys if isinstance(part.get(key), str)]


def text(message):
    """All the text of a message as it was sent, apart from its buttons."""
    return "\n".join([message["content"], *words([message["embeds"], message["components"]])])


def own_text(message):
    """The content and the text components: all that can ping, or be read with embeds off."""
    parts = [message["content"], *(part.get("content") for part in walk(message["components"]))]
    return "\n".join(filter(None, parts))


def as_read(message):
    """What the least lucky reader sees: embeds are off, and the client has nobody cached."""
    names = {each["id"]: each["global_name"] for each in message.get("mentions", [])}
    read = re.sub(
        r"<@!?(\d+)>", lambda at: f"@{names.get(at[1], 'unknown-user')}", own_text(message)
    )
    return re.sub(r"<(/[\w -]+):\d+>", r"\1", read)


def buttons(message):
    return [part for part in walk(message["components"]) if part.get("type") == BUTTON]
