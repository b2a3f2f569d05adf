"""What to tell whoever hosts the bot, when it cannot start."""

import aiohttp
import discord

from bot.config import SettingsError
from bot.hosting.registration import RegistrationError
from bot.store.database import StoreError
from bot.store.migrate import NewerSchemaError

GET_A_TOKEN = (
    "Open https://discord.com/developers/applications, choose your application, then Bot and "
    "Reset Token.\nPut DISCORD_TOKEN=<the token> in the environment or in a file named .env.\n"
    "To look around without a token, run: make24-bot --demo"
)
NO_TOKEN = f"DISCORD_TOKEN is not set.\n{GET_A_TOKEN}"
NEW_DATABASE = (
    "This database is newly made, and empty. If the bot has run before, its scores are not here: "
    "point DATABASE_URL at the old one, and keep that on a disk that outlasts a restart."
)
BAD_SHARDS = 4010, 4011  # the gateway's closing codes


def advice(error: BaseException) -> str | None:
    """The cause and its remedy. None for an error that should not happen."""
    match error:
        case SettingsError() | NewerSchemaError():
            return str(error)
        case StoreError():
            return f"Cannot use the database: {error}\nCheck DATABASE_URL."
        case discord.LoginFailure():
            return f"Discord rejected DISCORD_TOKEN.\n{GET_A_TOKEN}"
        case RegistrationError():
            return (
                f"Discord refused the bot's commands: {error}\n"
                "To check the application's settings, run: make24-bot doctor"
            )
        case aiohttp.ClientConnectorCertificateError():
            return (
                f"Cannot verify Discord's certificate: {error.certificate_error}\n"
                "Check this machine's date, and install its root certificates: the package "
                "ca-certificates on Linux, or Python's Install Certificates.command on macOS.\n"
                "Behind a proxy that inspects traffic, set SSL_CERT_FILE to its certificate."
            )
        case discord.ConnectionClosed() if error.code in BAD_SHARDS:
            return "Discord refused these shards. Raise SHARD_COUNT: each takes 2,500 servers."
        case discord.DiscordServerError():
            return f"Discord is in trouble: {error}\nSee discordstatus.com, and try again later."
        case discord.HTTPException():
            return f"Discord refused a request: {error}"
        case aiohttp.ClientError() | discord.ConnectionClosed() | TimeoutError():
            cause = str(error) or "it did not answer in time"
            return f"Cannot connect to Discord: {cause}\nCheck the network, then try again."
    return None
