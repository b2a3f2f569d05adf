"""The Discord client, which wires the parts together. Only start-up knows it."""

import logging
from collections import Counter
from contextlib import suppress
from datetime import timedelta

import aiohttp
import discord

from bot import commands, internals
from bot.commands import GAMES
from bot.commands.game import Context, Interaction
from bot.crowd.admission import Admission
from bot.crowd.budgets import Budgets
from bot.delivery.courier import Courier
from bot.delivery.gate import Gate, InPlay
from bot.delivery.pacing import Pacer
from bot.delivery.scheduler import Scheduler
from bot.games.names import Names
from bot.hosting import installing, registration
from bot.services import Clock, Services
from bot.store import servers
from bot.store.database import Database, StoreError
from bot.times.clock import DiscordClock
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
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._before_request)
        trace.on_request_end.append(self._after_request)
        if isinstance(clock, DiscordClock):
            clock.follow(trace)
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=trace,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
        )
        self.pacer = Pacer(len(shard_ids) / shard_count if shard_ids and shard_count else 1)
        self.requests: Counter[str] = Counter()  # by status
        self.interactions: Counter[str] = Counter()  # by type
        self.services, budgets = Services(database, workers, clock), Budgets(clock)
        self.admission = Admission(clock, budgets)
        internals.screen_interactions(self, self.admission.is_worth_reading)
        self.gate = Gate(self, self.services, self._in_play)
        self.courier = Courier(self, self.services, self.gate)
        posts = [game.posts for game in GAMES if game.posts]
        self.scheduler = Scheduler(self.courier, posts, self.pacer.rate)
        parts = budgets, self.admission, self.gate, self.courier, self.scheduler
        self.context = Context(self.services, *parts, GAMES)
        self._before_login: dict[int, list[discord.Guild]] = {}  # by shard
        self.tree = commands.Tree(self)

    def _in_play(self, guild_id: int | None) -> list[InPlay]:
        return [each for game in GAMES for each in game.in_play(self.services, guild_id)]

    async def setup_hook(self) -> None:
        async with self.services.database.read() as db:
            self.gate.languages = await servers.languages(db)
        for posts in self.scheduler:
            await posts.start()
        await self.tree.set_translator(Translator())
        assert self.application is not None  # the login has fetched it
        first = 0 in (self.shard_ids or [0])
        ids = await registration.register(self.tree, self.application, replace=first)
        self.gate.commands = {
            path: ids[path.split()[0]] for path in commands.PATHS if path.split()[0] in ids
        }
        self.gate.invite_url = installing.invite_url(self.application.id)
        log.info("Invite the bot to a server: %s", self.gate.invite_url)

    async def on_interaction(self, interaction: Interaction) -> None:
        self.interactions[interaction.type.name] += 1
        if isinstance(self.services.clock, DiscordClock):
            self.services.clock.has_passed(interaction.created_at)
        await commands.dispatch(interaction)

    async def on_ready(self) -> None:
        log.info("Ready as %s. Servers: %d", self.user, len(self.guilds))
        if not self.scheduler.loop.is_running():
            self.scheduler.loop.start()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._before_login[shard_id] = [each for each in self.guilds if each.shard_id == shard_id]

    async def on_shard_connect(self, shard_id: int) -> None:
        """A login replaces each server that it lists. discord.py would keep the others too."""
        for guild in self._before_login.pop(shard_id, ()):
            if self.get_guild(guild.id) is guild:
                internals.forget_guild(self, guild)

    async def close(self) -> None:
        await self.admission.finish()
        await self.scheduler.stop()
        await self.courier.finish()
        for posts in self.scheduler:
            await posts.finish()
        with suppress(StoreError):
            await self.services.one(Names).save(settling=timedelta())
        await super().close()

    async def _before_request(
        self, _: object, __: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if "Authorization" in request.headers:  # replies to interactions have none, and no limit
            await self.pacer.wait()

    async def _after_request(
        self, _: object, __: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        status, headers = request.response.status, request.response.headers
        self.requests[str(status)] += 1
        if status == 429 and "X-RateLimit-Global" in headers:
            internals.resume_requests_after(self.http, float(headers["Retry-After"]))
