"""The Discord client, which holds the parts that commands use."""

import logging
from collections import Counter
from contextlib import suppress
from datetime import timedelta

import aiohttp
import discord

from bot import commands, internals
from bot.crowd.admission import Admission
from bot.crowd.budgets import Budgets
from bot.delivery.challenge_posts import ChallengePosts
from bot.delivery.courier import Courier
from bot.delivery.daily_posts import DailyPosts
from bot.delivery.pacing import Pacer
from bot.delivery.race_posts import RacePosts
from bot.games.challenge.service import Challenges
from bot.games.daily.service import Daily
from bot.games.names import Names
from bot.games.race.service import Races
from bot.games.spoilers import InPlay
from bot.hosting import installing, registration
from bot.services import Clock, Services
from bot.store import servers
from bot.store.database import Database, StoreError
from bot.times.clock import DiscordClock
from bot.views import mentions
from bot.views.reply import Reply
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
        self.services = Services(database, workers, clock)
        self.budgets = Budgets(clock)
        self.admission = Admission(clock, self.budgets)
        internals.screen_interactions(self, self.admission.is_worth_reading)
        self.names = Names(self.services)
        self.courier = Courier(self)
        self.command_ids: dict[str, int] = {}  # by top-level name
        self.daily = Daily(self.services)
        self.daily_posts = DailyPosts(self, self.daily)
        self.races = Races(self.services, self.daily.deals.reserved_cards)
        self.race_posts = RacePosts(self, self.races)
        self.challenges = Challenges(self.services)
        self.challenge_posts = ChallengePosts(self, self.challenges)
        self.languages: dict[int, str] = {}  # in memory, so that /solve never waits for them
        self._before_login: dict[int, list[discord.Guild]] = {}  # by shard
        self.tree = commands.Tree(self)

    @property
    def invite_url(self) -> str:
        return installing.invite_url(self.application_id or 0)

    def language_of(self, guild_id: int) -> str:
        guild = self.get_guild(guild_id)
        return self.languages.get(guild_id) or str(guild.preferred_locale if guild else "en")

    def in_play(self, guild_id: int | None) -> list[InPlay]:
        """All that the spoiler guard protects here. This never waits on the database."""
        playing = [InPlay("race", puzzle) for puzzle in self.races.puzzles(guild_id)]
        playing += [InPlay("challenge", h.hand.puzzle) for h in self.challenges.open_in(guild_id)]
        if open_round := self.daily.in_play(guild_id):
            round, hands = open_round
            return playing + [InPlay("daily", h.puzzle, round, n) for n, h in enumerate(hands)]
        return playing + [InPlay("personal", puzzle) for puzzle in self.daily.deals.current]

    async def resolve_mentions(self, reply: Reply, guild_id: int | None) -> Reply:
        """With players' names, and clickable commands."""
        names = await self.names.of(guild_id, mentions.players_in(reply))
        return mentions.resolved(reply, names, self._command_mention)

    def _command_mention(self, path: str) -> str | None:
        name = path.partition(" ")[0]
        runs = path in commands.PATHS and name in self.command_ids
        return f"</{path}:{self.command_ids[name]}>" if runs else None

    def live_shards(self) -> set[int]:
        return {number for number, shard in self.shards.items() if not shard.is_closed()}

    async def setup_hook(self) -> None:
        async with self.services.database.read() as db:
            self.languages = await servers.languages(db)
        await self.daily.refresh()
        await self.races.refresh()
        await self.challenges.refresh()
        await self.tree.set_translator(Translator())
        assert self.application is not None  # the login has fetched it
        first = 0 in (self.shard_ids or [0])
        self.command_ids = await registration.register(self.tree, self.application, replace=first)
        log.info("Invite the bot to a server: %s", self.invite_url)

    async def on_interaction(self, interaction: discord.Interaction["Make24"]) -> None:
        self.interactions[interaction.type.name] += 1
        if isinstance(self.services.clock, DiscordClock):
            self.services.clock.has_passed(interaction.created_at)
        await commands.dispatch(interaction)

    async def on_ready(self) -> None:
        log.info("Ready as %s. Servers: %d", self.user, len(self.guilds))
        self.daily_posts.roll_call_due = True
        for loop in self.daily_posts.loop, self.challenge_posts.loop:
            if not loop.is_running():
                loop.start()
        self.race_posts.start()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._before_login[shard_id] = [each for each in self.guilds if each.shard_id == shard_id]

    async def on_shard_connect(self, shard_id: int) -> None:
        """A login replaces each server that it lists. discord.py would keep the others too."""
        for guild in self._before_login.pop(shard_id, ()):
            if self.get_guild(guild.id) is guild:
                internals.forget_guild(self, guild)

    async def on_shard_ready(self, shard_id: int) -> None:
        self.daily_posts.roll_call_due = True

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.daily_posts.roll_call_due = True

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.daily_posts.roll_call_due = True

    async def close(self) -> None:
        await self.admission.finish()
        await self.daily_posts.stop()
        await self.race_posts.stop()
        await self.challenge_posts.stop()
        await self.courier.finish()
        await self.daily.claims.finish()
        await self.daily.score_writer.finish()
        with suppress(StoreError):
            await self.names.save(settling=timedelta())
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
