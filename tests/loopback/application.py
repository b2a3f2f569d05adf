"""The application: its install settings and its commands."""

from . import payloads
from .validation import Refusal, check_commands

GUILD_INSTALL, USER_INSTALL = 0, 1
SLASH_COMMAND, MESSAGE_COMMAND, ENTRY_POINT = 1, 3, 4


def install(*scopes, permissions=0):
    return {"oauth2_install_params": {"scopes": list(scopes), "permissions": str(permissions)}}


class Application:
    """It starts out set up as the hosting guide says."""

    def __init__(self):
        self.settings = payloads.APPLICATION | {
            "integration_types_config": {
                "0": install("applications.commands", "bot", permissions=payloads.EVERYDAY),
                "1": install("applications.commands"),
            }
        }
        self.commands = {}  # by name

    @property
    def installs(self):
        return self.settings["integration_types_config"]

    def reset(self):
        """Make it as the Developer Portal does: for servers only, and Add App brings no bot."""
        self.settings["integration_types_config"] = {"0": install("applications.commands")}

    def add_entry_point(self, **fields):
        """Discord adds this command when Activities are switched on."""
        launch = {"name": "launch", "description": "Launch", "type": ENTRY_POINT, "handler": 2}
        self.commands["launch"] = self._registered(launch | fields)

    def edit(self, body):
        if "integration_types_config" in body:
            self.settings["integration_types_config"] = body["integration_types_config"]
        return self.settings

    def list_commands(self, query, _):
        translated = query.get("with_localizations") in ("true", "1")
        return [_as_listed(command, translated) for command in self.commands.values()]

    def replace_commands(self, commands, _):
        check_commands(commands, map(int, self.installs))
        if _has_entry_point(self.commands.values()) and not _has_entry_point(commands):
            raise Refusal(400, 50240, "You cannot remove this app's Entry Point command")
        self.commands = {command["name"]: self._registered(command) for command in commands}
        return [_as_listed(command, True) for command in self.commands.values()]

    def _registered(self, command):
        """A command keeps its id for as long as it keeps its name."""
        before = self.commands.get(command["name"]) or {"id": payloads.snowflake()}
        ids = {"id": before["id"], "application_id": self.settings["id"]}
        return {"type": SLASH_COMMAND, "description": ""} | command | ids


def _as_listed(command, translated):
    listed = {key: it for key, it in command.items() if translated or "localizations" not in key}
    needs = command.get("default_member_permissions")
    return listed | {"default_member_permissions": None if needs is None else str(needs)}


def _has_entry_point(commands):
    return any(command.get("type") == ENTRY_POINT for command in commands)
