"""One bot in 10,000 servers: a minute of answers, then every post due at once amid more answers."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks import load_rig as rig
from benchmarks.load_rig import Crowd, Row, stored
from bot.games.daily import schedule
from bot.store import deals, schema
from bot.store.database import Database, connect, put
from bot.store.records import Deal, Post, Round, Server
from tests.loopback import BotProcess, Discord, Player, game, payloads, text, until
from tests.loopback.game import HANDS, HOPELESS

SERVERS, SHARDS, CHANNELS, ROLES = 10_000, 4, 10, 5
ANSWERS_A_SECOND, SECONDS = 100, 60
LATENCY = 0.25  # seconds that Discord takes over a post
PLAYERS = 10  # in each server, the day before; all have names, and have asked for reminders
START_UP = 150  # seconds allowed for it and the rows; shards log in five seconds apart
LONGEST_POSTING = 1200  # seconds
SEARCHERS = 4  # as many as one worker's queue holds


async def run(url: str, folder: Path) -> AsyncIterator[Row]:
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
            beside = [rig.watch_memory(bot, memory), *(_search(discord) for _ in range(SEARCHERS))]
            tasks = [asyncio.create_task(each) for each in beside]

            async def answers(name: str, crowd: Crowd, done: Callable[[], bool]) -> Row:
                before = await stored(database)
                sent = await rig.stream(crowd.answer, ANSWERS_A_SECOND, done)
                await asyncio.sleep(5)
                return rig.answers_row(name, sent, await stored(database) - before)

            everywhere = Crowd(discord, lambda: discord.guilds)
            yield await answers("answers", everywhere, rig.after(SECONDS))

            posted, mark = _Posted(discord), len(discord.requests)
            await asyncio.sleep((closes_at - datetime.now(UTC)).total_seconds())
            await until(posted)
            too_long = rig.after(LONGEST_POSTING)
            yield await answers(
                "answers amid posts",
                Crowd(discord, posted),
                lambda: len(posted()) == SERVERS or too_long(),
            )
            yield _posts(discord, discord.requests[mark:])
            yield _memory(memory)
            failed = [f"a search: {task.exception()!r}" for task in tasks if not task.cancel()]
            yield rig.errors_row(bot, discord.violations + failed)


async def _open_rounds(discord: Discord, database: Database, closes_at: datetime) -> None:
    """Every server has a posted round that closes, and so has its next post, at `closes_at`."""
    opens_at = closes_at - timedelta(days=1)
    model = Server(0, minute=closes_at.hour * 60 + closes_at.minute, due_at=closes_at)
    day, servers, opened, posts = schedule.today(model, opens_at), [], [], []
    for guild in discord.guilds:
        ids = int(guild.id), int(guild.channel_id)
        yesterday = {"content": "Yesterday", "files": [payloads.attachment("cards.png", 1)]}
        message = discord.channels.add(guild.channel_id, yesterday)
        servers.append(vars(replace(model, guild_id=ids[0], channel_id=ids[1])))
        opened.append(Round(ids[0], day, opens_at, closes_at, bonus=True))
        posts.append(vars(Post(ids[0], day, "challenge", ids[1], opens_at, int(message["id"]))))
    async with database.write() as db:
        for dealt in day, day + 1:
            await deals.keep_first(db, Deal(dealt, json.dumps(HANDS)))
        await put(db, schema.servers, *servers)
        await put(db, schema.rounds, *map(vars, opened))
        await put(db, schema.posts, *posts)
    await game.populate(database, opened, PLAYERS, remind=True)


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


def _posts(discord: Discord, requests: list[tuple[float, str, int]]) -> Row:
    limited = [each for each in requests if " /channels/" in each[1]]
    sent = [at for at, line, status in limited if line.startswith("POST") and status == 200]
    histories = [discord.channels.history(guild.channel_id)[1:] for guild in discord.guilds]
    counts = Counter(len(new) for new in histories if new and " went" in text(new[0]))
    refused = 100 * sum(status == 429 for _, _, status in limited) / len(limited)
    rate = len(sent) / (sent[-1] - sent[0])
    return counts[1] == len(sent) == SERVERS and rate >= 40 and refused < 1, (
        f"posts: {counts[1]} servers got exactly one, with a recap, in {sent[-1] - sent[0]:.0f} s; "
        f"{rate:.1f} a second (40), {refused:.2f}% refused (1%)"
    )


def _memory(samples: list[float]) -> Row:
    """Level means that the second half of the run adds less than 5%."""
    marks = [samples[(len(samples) - 1) * quarter // 4] for quarter in range(5)]
    course = ", ".join(f"{mark:.0f}" for mark in marks)
    passed = max(samples) <= 250 and marks[4] < 1.05 * marks[2]
    return passed, f"memory: peak {max(samples):.0f} MB (250); by quarter of the run {course}"
