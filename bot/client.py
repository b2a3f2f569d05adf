"""The Discord client, which holds the parts that commands use."""

import logging

import discord
from discord import app_commands

from bot import commands
from bot.games.daily import Daily
from bot.games.races import Races
from bot.games.schedule import Clock
from bot.host import Host
from bot.poster import PERMISSIONS, Poster
from bot.store import servers
from bot.store.database import Database
from bot.views.words import Translator
from bot.workers import Workers

log = logging.getLogger(__name__)

# The bot has no voice, so the warnings about missing voice libraries would only mislead.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Make24(discord.AutoShardedClient):
    def __init__(
        self,
        database: Database,
        workers: Workers,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        clock: Clock = discord.utils.utcnow,
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
        )
        self.database = database
        self.workers = workers
        self.daily = Daily(database, workers, clock)
        self.poster = Poster(self, self.daily)
        self.races = Races(self.daily)
        self.host = Host(self, self.races)
        self.languages: dict[int, str] = {}  # in memory, so that /solve never waits for them
        self.tree = app_commands.CommandTree(self)
        commands.install(self.tree)

    def language_of(self, guild_id: int) -> str:
        guild = self.get_guild(guild_id)
        return self.languages.get(guild_id) or str(guild.preferred_locale if guild else "en")

    async def setup_hook(self) -> None:
        async with self.database.read() as db:
            self.languages = await servers.languages(db)
        await self.daily.refresh()
        await self.races.refresh()
        await self.tree.set_translator(Translator())
        await self.tree.sync()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot to a server: %s", invite)

    async def on_interaction(self, interaction: discord.Interaction["Make24"]) -> None:
        await commands.dispatch(interaction)

    async def on_ready(self) -> None:
        log.info("Ready as %s. Servers: %d", self.user, len(self.guilds))
        self.poster.roll_call_due = True
        if not self.poster.loop.is_running():
            self.poster.loop.start()
        self.host.start()

    async def on_shard_ready(self, shard_id: int) -> None:
        self.poster.roll_call_due = True

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.poster.roll_call_due = True

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.poster.roll_call_due = True

    async def close(self) -> None:
        self.poster.loop.cancel()
        await self.host.stop()
        await super().close()
