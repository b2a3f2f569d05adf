"""A person at a Discord client, who can do only what that client would offer."""

from discord import Permissions

from . import payloads
from .application import GUILD_INSTALL, MESSAGE_COMMAND, SLASH_COMMAND, USER_INSTALL
from .interactions import AUTOCOMPLETE, BUTTON, COMMAND, FORM, SUBMIT, Interaction
from .payloads import LABEL, TEXT_INPUT

IN_GUILD, IN_BOT_DM, IN_OTHER_DM = 0, 1, 2
USER_OPTION, CHANNEL_OPTION = 6, 7


class Player:
    """Someone in a guild's channel, or without a guild in a DM.

    With `user_install` they brought the app along, to a guild or a DM that the bot is not in.
    """

    def __init__(
        self,
        discord,
        guild=None,
        *,
        name="player",
        channel=None,
        locale="en-US",
        admin=False,
        user_install=False,
    ):
        self.discord, self.guild, self.locale = discord, guild, locale
        self.user = payloads.user(name)
        self.permissions = Permissions.all().value if admin else payloads.EVERYDAY
        self.install = USER_INSTALL if user_install else GUILD_INSTALL
        self.context = IN_GUILD if guild else IN_OTHER_DM if user_install else IN_BOT_DM
        direct = {"id": payloads.snowflake(), "type": 1, "recipients": [self.user]}
        self.channel = channel or (guild.channel() if guild else direct)
        self._drafts = {}  # A phone remembers each form's text, by the form's custom_id.

    async def slash(self, path, /, *, focused=None, **values):
        """Run a command such as "setup daily", or with `focused` autocomplete that option.

        For a user, give a Player. For a channel, give one from `discord.places`, or an id.
        """
        name, *subcommands = path.split()
        command = self._offered(name, SLASH_COMMAND)
        data = chosen = {"id": command["id"], "name": name, "type": SLASH_COMMAND, "resolved": {}}
        for subcommand in subcommands:
            command = _option(command, subcommand)
            chosen["options"] = [{"name": subcommand, "type": command["type"]}]
            [chosen] = chosen["options"]
        chosen["options"] = [
            self._fill(_option(command, key), value, data["resolved"])
            | ({"focused": True} if key == focused else {})
            for key, value in values.items()
        ]
        return await self._interact(AUTOCOMPLETE if focused else COMMAND, data)

    async def message_command(self, name, content, forwarded=False):
        """Pick a command from the Apps menu of somebody's message with this content."""
        command = self._offered(name, MESSAGE_COMMAND)
        said = payloads.message(self.channel["id"])
        said |= {"content": content, "author": payloads.user("Somebody")}
        if forwarded:
            said |= {
                "content": "",
                "message_reference": {"type": 1, "channel_id": said["channel_id"]},
                "message_snapshots": [{"message": dict(said)}],
            }
        data = {"id": command["id"], "name": name, "type": MESSAGE_COMMAND, "target_id": said["id"]}
        return await self._interact(COMMAND, data | {"resolved": {"messages": {said["id"]: said}}})

    async def press(self, message, which):
        """Press the one button that has this label or custom_id."""
        buttons = payloads.buttons(message)
        found = [each for each in buttons if which in (each.get("label"), each.get("custom_id"))]
        assert len(found) == 1, f"{len(found)} buttons are {which!r}, of {buttons}"
        assert not found[0].get("disabled")
        data = {"component_type": payloads.BUTTON, "custom_id": found[0]["custom_id"]}
        return await self._interact(BUTTON, data, message)

    async def prefilled(self, opener):
        """What is in the boxes of the form that an earlier interaction opened."""
        form = await _form(opener)
        sent = [box.get("value") or "" for box in _boxes(form)]
        return self._drafts.setdefault(form["custom_id"], sent)

    async def submit(self, opener, *values):
        """Fill in that form, from top to bottom."""
        form = await _form(opener)
        return await self.send_form(form, *values, under=opener.payload.get("message"))

    async def send_form(self, form, *values, under=None):
        filled = []
        for box, value in zip(_boxes(form), values, strict=True):
            assert len(value) <= (box.get("max_length") or 4000), "too long to type"
            filled.append({"type": TEXT_INPUT, "custom_id": box["custom_id"], "value": value})
        self._drafts[form["custom_id"]] = list(values)
        data = {
            "custom_id": form["custom_id"],
            "components": [{"type": LABEL, "component": box} for box in filled],
        }
        return await self._interact(SUBMIT, data, under)

    def _offered(self, name, kind):
        command = self.discord.commands[name]
        assert command["type"] == kind, "another kind of command"
        assert self.context in (command.get("contexts") or [self.context]), "not offered here"
        assert self.install in (command.get("integration_types") or [GUILD_INSTALL]), "not offered"
        needed = int(command.get("default_member_permissions") or 0)
        assert self.permissions & needed == needed, "not offered to this player"
        return command

    def _fill(self, option, value, resolved):
        if option["type"] == CHANNEL_OPTION:
            channel = value if isinstance(value, dict) else self.channel | {"id": value}
            kinds = option.get("channel_types") or [channel["type"]]
            assert channel["type"] in kinds, "that kind of channel is not offered"
            value = channel["id"]
            resolved["channels"] = {value: channel | {"permissions": str(self.permissions)}}
        elif option["type"] == USER_OPTION:
            resolved["users"] = {value.user["id"]: value.user}
            value = value.user["id"]
        elif isinstance(value, str):
            assert len(value) <= (option.get("max_length") or 6000), "too long to type"
        return {"name": option["name"], "type": option["type"], "value": value}

    async def _interact(self, kind, data, message=None):
        payloads.users[self.user["id"]] = self.user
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


async def _form(opener):
    response = await opener.response()
    assert response["type"] == FORM, response
    return response["data"]


def _boxes(form):
    return [part for part in payloads.walk(form) if part.get("type") == TEXT_INPUT]
