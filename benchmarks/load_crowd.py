"""One bot in 10,000 servers: a minute of answers, then every post due at once amid more answers."""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import func, select

from bot.games.daily import schedule
from bot.games.hands import study
from bot.store import deals, schema
from bot.store.database import Database, connect, put
from bot.store.records import Deal, Post, Round, Server
from solver import Puzzle
from tests.loopback import BotProcess, Discord, Player, payloads, text
from tests.loopback.game import HANDS, HOPELESS
from tests.loopback.interactions import Interaction

SERVERS, SHARDS, CHANNELS, ROLES = 10_000, 4, 10, 5
ANSWERS_A_SECOND, SECONDS = 100, 60
LATENCY = 0.25  # seconds that Discord takes over a post
START_UP = 40  # seconds allowed for it; shards log in five seconds apart
LONGEST_POSTING = 900  # seconds
SEARCHERS = 4  # as many as one worker's queue holds


class Crowd:
    """Players who each send a few correct answers, none of them twice."""

    def __init__(self, discord: Discord) -> None:
        self.discord = discord
        self.chance = random.Random(24)
        self.solutions = [
            list(study(Puzzle.parse(str(cards))).solutions.values()) for cards in HANDS
        ]
        self.playing: list[tuple[Player, list[str]]] = []

    async def answer(self, guilds: Sequence[payloads.Guild]) -> Interaction:
        if len(self.playing) < 200:
            easy, medium, hard = self.solutions
            texts = [*self.chance.sample(easy, 2), *medium, *hard][: self.chance.randint(1, 4)]
            self.playing.append((Player(self.discord, self.chance.choice(guilds)), texts))
        player, texts = self.playing.pop(self.chance.randrange(len(self.playing)))
        if texts[1:]:
            self.playing.append((player, texts[1:]))
        return await player.slash("answer", expression=texts[0])

    async def stream(
        self, guilds: Callable[[], Sequence[payloads.Guild]], done: Callable[[], bool]
    ) -> list[Interaction]:
        """Answers go out on time whether or not the bot keeps up, and are timed from then."""
        self.playing.clear()
        sent, due = [], time.monotonic()
        while not done():
            due += self.chance.expovariate(ANSWERS_A_SECOND)
            await asyncio.sleep(due - time.monotonic())
            sent.append(await self.answer(guilds()))
            sent[-1].sent_at = due
        await asyncio.sleep(5)
        return sent


async def run(url: str, folder: Path) -> AsyncIterator[tuple[bool, str]]:
    discord = Discord(SERVERS, shards=SHARDS, requests_per_second=50, schema=False)
    discord.latency = LATENCY
    for guild in discord.guilds:
        guild.other_channels, guild.other_roles = CHANNELS - 1, ROLES - 1
    async with discord, connect(url) as database:
        closes_at = datetime.now(UTC) + timedelta(seconds=START_UP + SECONDS + 10)
        await _open_rounds(discord, database, closes_at)
        async with BotProcess(discord, folder, hurried=False, quiet=True, DATABASE_URL=url) as bot:
            await bot.ready()
            memory: list[float] = []
            beside = [_watch_memory(bot, memory), *(_search(discord) for _ in range(SEARCHERS))]
            tasks = [asyncio.create_task(each) for each in beside]
            crowd, end = Crowd(discord), time.monotonic() + SECONDS
            first = await crowd.stream(lambda: discord.guilds, lambda: time.monotonic() > end)
            yield _answers("answers", first, await _stored(database))

            await asyncio.sleep((closes_at - datetime.now(UTC)).total_seconds())
            posted, mark = _Posted(discord), len(discord.requests)
            end = time.monotonic() + LONGEST_POSTING
            while not posted() and time.monotonic() < end:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            second = await crowd.stream(
                posted, lambda: len(posted()) == SERVERS or time.monotonic() > end
            )
            yield _posts(discord, discord.requests[mark:])
            yield _answers("answers amid posts", second, await _stored(database) - len(first))
            yield _memory(memory)
            problems = discord.violations + [x for x in bot.log.splitlines() if " ERROR " in x]
            problems += [f"a search: {task.exception()!r}" for task in tasks if not task.cancel()]
            yield not problems, f"errors: {len(problems)} {problems[:3] or ''}"


async def _open_rounds(discord: Discord, database: Database, closes_at: datetime) -> None:
    """Every server has a posted round that closes, and so has its next post, at `closes_at`."""
    opens_at = closes_at - timedelta(days=1)
    model = Server(0, minute=closes_at.hour * 60 + closes_at.minute, due_at=closes_at)
    day, servers, opened, posts = schedule.today(model, opens_at), [], [], []
    for guild in discord.guilds:
        ids = int(guild.id), int(guild.channel_id)
        message = discord.channels.add(guild.channel_id, {"content": "Yesterday", "files": []})
        servers.append(vars(replace(model, guild_id=ids[0], channel_id=ids[1])))
        opened.append(vars(Round(ids[0], day, opens_at, closes_at)))
        posts.append(vars(Post(ids[0], day, "challenge", ids[1], opens_at, int(message["id"]))))
    async with database.write() as db:
        for dealt in day, day + 1:
            await deals.keep_first(db, Deal(dealt, json.dumps(HANDS)))
        await put(db, schema.servers, *servers)
        await put(db, schema.rounds, *opened)
        await put(db, schema.posts, *posts)


class _Posted:
    """Gives the servers whose new post has arrived."""

    def __init__(self, discord: Discord) -> None:
        self.requests, self.seen = discord.requests, len(discord.requests)
        self.waiting = {f"POST /channels/{g.channel_id}/messages": g for g in discord.guilds}
        self.guilds: list[payloads.Guild] = []

    def __call__(self) -> list[payloads.Guild]:
        for _, line, status in self.requests[self.seen :]:
            if status == 200 and line in self.waiting:
                self.guilds.append(self.waiting.pop(line))
        self.seen = len(self.requests)
        return self.guilds


async def _search(discord: Discord) -> None:
    player = Player(discord)
    while True:
        await (await player.slash("solve", puzzle=HOPELESS)).reply()


async def _watch_memory(bot: BotProcess, samples: list[float]) -> None:
    while True:
        samples.append(bot.megabytes())
        await asyncio.sleep(1)


async def _stored(database: Database) -> int:
    async with database.read() as db:
        return await db.scalar(select(func.count()).select_from(schema.answers)) or 0


def _answers(name: str, sent: list[Interaction], stored: int) -> tuple[bool, str]:
    times = sorted(1000 * (each.seconds or float("inf")) for each in sent)
    confirmed = sum(bool(each.replies) and "**+" in text(each.replies[-1]) for each in sent)
    median, p99, rate = times[len(times) // 2], times[len(times) * 99 // 100], len(sent)
    rate /= sent[-1].sent_at - sent[0].sent_at
    return p99 <= 250 and times[-1] <= 3000 and len(sent) == confirmed == stored, (
        f"{name}: {len(sent)} sent at {rate:.0f}/s, {confirmed} confirmed, {stored} stored; "
        f"median {median:.0f} ms, 99% {p99:.0f} ms (250), slowest {times[-1]:.0f} ms (3000)"
    )


def _posts(discord: Discord, requests: list[tuple[float, str, int]]) -> tuple[bool, str]:
    limited = [each for each in requests if " /channels/" in each[1]]
    sent = [at for at, line, status in limited if line.startswith("POST") and status == 200]
    counts = Counter(len(discord.channels.history(g.channel_id)) - 1 for g in discord.guilds)
    refused = 100 * sum(status == 429 for _, _, status in limited) / len(limited)
    rate = len(sent) / (sent[-1] - sent[0])
    return counts[1] == len(sent) == SERVERS and rate >= 40 and refused < 1, (
        f"posts: {counts[1]} servers got exactly one, in {sent[-1] - sent[0]:.0f} s; "
        f"{rate:.1f} a second (40), {refused:.2f}% refused (1%)"
    )


def _memory(samples: list[float]) -> tuple[bool, str]:
    """Level means that the second half of the run adds less than 5%."""
    marks = [samples[(len(samples) - 1) * quarter // 4] for quarter in range(5)]
    course = ", ".join(f"{mark:.0f}" for mark in marks)
    passed = max(samples) <= 250 and marks[4] < 1.05 * marks[2]
    return passed, f"memory: peak {max(samples):.0f} MB (250); by quarter of the run {course}"
