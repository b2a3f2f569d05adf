"""A person at a Discord client, who can do only what that client would offer."""

from discord import Permissions

from . import payloads
from .interactions import AUTOCOMPLETE, BUTTON, COMMAND, FORM, SUBMIT, Interaction

IN_GUILD, IN_BOT_DM, IN_OTHER_DM = 0, 1, 2
GUILD_INSTALL, USER_INSTALL = 0, 1
CHANNEL_OPTION, TEXT_INPUT, LABEL = 7, 4, 18


class Player:
    """Someone in a guild's channel, or without a guild in a DM.

    With `user_install` they brought the app along, to a guild or a DM that the bot is not in.
    """

    def __init__(self, discord, guild=None, *, locale="en-US", admin=False, user_install=False):
        self.discord, self.guild, self.locale = discord, guild, locale
        self.user = payloads.user("player")
        self.permissions = Permissions.all().value if admin else payloads.EVERYDAY
        self.install = USER_INSTALL if user_install else GUILD_INSTALL
        self.context = IN_GUILD if guild else IN_OTHER_DM if user_install else IN_BOT_DM
        direct = {"id": payloads.snowflake(), "type": 1, "recipients": [self.user]}
        self.channel = guild.channel() if guild else direct

    async def slash(self, path, /, *, focused=None, **values):
        """Run a command such as "setup daily", or with `focused` autocomplete that option."""
        name, *subcommands = path.split()
        command = self.discord.commands[name]
        assert self.context in (command.get("contexts") or [self.context]), "not offered here"
        assert self.install in (command.get("integration_types") or [GUILD_INSTALL])
        needed = int(command.get("default_member_permissions") or 0)
        assert self.permissions & needed == needed, "not offered to this player"

        data = chosen = {"id": command["id"], "name": name, "type": 1}
        for subcommand in subcommands:
            command = _option(command, subcommand)
            chosen["options"] = [{"name": subcommand, "type": command["type"]}]
            [chosen] = chosen["options"]
        chosen["options"] = [
            {"name": key, "type": _option(command, key)["type"], "value": value}
            | ({"focused": True} if key == focused else {})
            for key, value in values.items()
        ]
        if any(option["type"] == CHANNEL_OPTION for option in chosen["options"]):
            channel = self.channel | {"permissions": str(self.permissions)}
            data["resolved"] = {"channels": {channel["id"]: channel}}
        return await self._interact(AUTOCOMPLETE if focused else COMMAND, data)

    async def press(self, message, label):
        parts = payloads.walk(message["components"])
        [button] = [part for part in parts if part.get("label") == label]
        assert not button.get("disabled")
        data = {"component_type": button["type"], "custom_id": button["custom_id"]}
        return await self._interact(BUTTON, data, message)

    async def submit(self, opener, *values):
        """Fill in, from top to bottom, the form that an earlier interaction opened."""
        response = await opener.response()
        assert response["type"] == FORM, response
        return await self.send_form(response["data"], *values, under=opener.payload.get("message"))

    async def send_form(self, form, *values, under=None):
        boxes = [part for part in payloads.walk(form) if part.get("type") == TEXT_INPUT]
        filled = [
            {"type": TEXT_INPUT, "custom_id": box["custom_id"], "value": value}
            for box, value in zip(boxes, values, strict=True)
        ]
        data = {
            "custom_id": form["custom_id"],
            "components": [{"type": LABEL, "component": box} for box in filled],
        }
        return await self._interact(SUBMIT, data, under)

    async def _interact(self, kind, data, message=None):
        home = self.guild.id if self.guild else "0"
        owner = self.user["id"] if self.install == USER_INSTALL else home
        payload = {
            "id": payloads.snowflake(),
            "token": f"token-{payloads.snowflake()}",
            "application_id": payloads.APPLICATION["id"],
            "version": 1,
            "type": kind,
            "data": data,
            "channel": self.channel,
            "locale": self.locale,
            "context": self.context,
            "authorizing_integration_owners": {str(self.install): owner},
            "app_permissions": str(self.guild.permissions if self.guild else payloads.EVERYDAY),
            "attachment_size_limit": 10 << 20,
        }
        if self.guild:
            member = payloads.member(self.user) | {"permissions": str(self.permissions)}
            payload |= {"guild_id": home, "guild_locale": self.guild.locale, "member": member}
        else:
            payload["user"] = self.user
        if message:
            payload["message"] = message
        interaction = Interaction(self.discord.channels, payload)
        self.discord.interactions[payload["token"]] = interaction
        await self.discord.gateway.dispatch(self.guild, "INTERACTION_CREATE", payload)
        return interaction


def _option(command, name):
    return {option["name"]: option for option in command["options"]}[name]
