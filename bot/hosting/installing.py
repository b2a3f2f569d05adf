"""How the bot gets into a server: the invite link, and what Discord's Add App button does."""

import discord

from bot import internals
from bot.delivery.channels import PERMISSIONS
from bot.hosting.registration import GUILD_INSTALL, USER_INSTALL

SERVER_SCOPES = "bot", "applications.commands"


def invite_url(application_id: int) -> str:
    """It adds the bot whatever the application's default install settings are."""
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS, scopes=SERVER_SCOPES)


def granted(application: discord.AppInfo) -> discord.Permissions | None:
    """The permissions with which Add App brings the bot to a server. None if it brings no bot."""
    settings = application.guild_integration_config
    defaults = settings and settings.oauth2_install_params
    return defaults.permissions if defaults and "bot" in defaults.scopes else None


async def set_defaults(client: discord.Client, application: discord.AppInfo) -> discord.AppInfo:
    """Allow both install types, and make Add App bring the bot. No permission is taken away."""
    permissions = PERMISSIONS | (granted(application) or discord.Permissions.none())
    defaults = {
        GUILD_INSTALL: {"scopes": SERVER_SCOPES, "permissions": permissions.value},
        USER_INSTALL: {"scopes": ["applications.commands"], "permissions": 0},
    }
    settings = {  # A private bot has no Add App button, and so needs no defaults.
        str(kind): {"oauth2_install_params": default} if application.bot_public else {}
        for kind, default in defaults.items()
    }
    await internals.edit_application(client, {"integration_types_config": settings})
    return await client.application_info()
