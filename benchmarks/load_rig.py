"""What the load runs share: a running bot, players who answer, and the figures of their replies."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy import func, select

from bot.crowd.admission import MOST_FOR_ONE_USER
from bot.store import schema
from bot.store.database import Database, connect
from solver import Puzzle, solve
from tests.loopback import BotProcess, Discord, Player, game, payloads, text, until
from tests.loopback.interactions import Interaction

Row = tuple[bool, str]  # whether a target was met, and the figures
QUICK = 250  # milliseconds, for 99% of first responses
SCORED = "**+"  # how the points begin, in the reply to a right answer


class Crowd:
    """Players who each send a few correct answers, none of them twice."""

    def __init__(self, discord: Discord, guilds: Callable[[], Sequence[payloads.Guild]]) -> None:
        self.discord, self.guilds = discord, guilds
        self.chance = random.Random(24)
        self.solutions = [list(map(str, solve(Puzzle.parse(each)))) for each in game.HANDS]
        self.playing: list[tuple[Player, list[str]]] = []

    async def answer(self) -> Interaction:
        if len(self.playing) < 200:
            easy, medium, hard = self.solutions
            count = self.chance.randint(1, MOST_FOR_ONE_USER)  # they do not wait for replies
            texts = [*self.chance.sample(easy, 2), *medium, *hard][:count]
            self.playing.append((Player(self.discord, self.chance.choice(self.guilds())), texts))
        player, texts = self.playing.pop(self.chance.randrange(len(self.playing)))
        if texts[1:]:
            self.playing.append((player, texts[1:]))
        return await player.slash("answer", expression=texts[0])


@asynccontextmanager
async def running(
    url: str, folder: Path, servers: int = 100
) -> AsyncIterator[tuple[Discord, Database, BotProcess]]:
    """A bot that has posted today's round in each server, and has warmed up."""
    async with Discord(servers, schema=False) as discord, connect(url) as database:
        await game.set_up(database, discord.guilds)
        async with BotProcess(discord, folder, hurried=False, quiet=True, DATABASE_URL=url) as bot:
            await bot.ready()
            await until(lambda: all(discord.channels.history(g.channel_id) for g in discord.guilds))
            await asyncio.gather(*(game.answer(discord, guild) for guild in range(servers)))
            yield discord, database, bot


async def stream(
    send: Callable[[], Awaitable[Interaction]], rate: float, done: Callable[[], bool]
) -> list[Interaction]:
    """They go out at random times whether or not the bot keeps up, and are timed from then."""
    chance, sent, due = random.Random(rate), [], time.monotonic()
    while not done():
        due += chance.expovariate(rate)
        if (early := due - time.monotonic()) > 0:
            await asyncio.sleep(early)
        sent.append(await send())
        sent[-1].sent_at = due
    return sent


def after(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


async def settle(discord: Discord) -> None:
    """Until the bot has answered no interaction for a while."""

    def responses() -> int:
        return sum(" /channels/" not in line for _, line, _ in discord.requests)

    seen = -1
    while seen != (seen := responses()):  # noqa: ASYNC110 (another process sets no events)
        await asyncio.sleep(3)


async def watch_memory(bot: BotProcess, samples: list[float]) -> None:
    while True:
        samples.append(bot.megabytes())
        await asyncio.sleep(1)


async def stored(database: Database) -> int:
    async with database.read() as db:
        return await db.scalar(select(func.count()).select_from(schema.answers)) or 0


def says(interaction: Interaction, words: str) -> bool:
    return bool(interaction.replies) and words in text(interaction.replies[-1])


def confirmed(sent: Sequence[Interaction]) -> list[Interaction]:
    return [each for each in sent if says(each, SCORED)]


def response_times(sent: Sequence[Interaction]) -> Row:
    times = sorted(1000 * (each.seconds or float("inf")) for each in sent)
    median, most = times[len(times) // 2], times[len(times) * 99 // 100]
    figures = f"median {median:.0f} ms, 99% {most:.0f} ms ({QUICK}), slowest {times[-1]:.0f} ms"
    return most <= QUICK and times[-1] <= 3000, figures


def answers_row(name: str, sent: Sequence[Interaction], new_rows: int) -> Row:
    quick, times = response_times(sent)
    rate, told = len(sent) / (sent[-1].sent_at - sent[0].sent_at), len(confirmed(sent))
    counts = f"{len(sent)} sent at {rate:.0f}/s, {told} confirmed, {new_rows} stored"
    others = {text(each.replies[-1]) for each in sent if each.replies and not says(each, SCORED)}
    figures = f"{name}: {counts}; {times} {sorted(others)[:3] or ''}"
    return quick and len(sent) == told == new_rows, figures


def errors_row(bot: BotProcess, problems: Sequence[str] = ()) -> Row:
    lines = bot.log.splitlines()
    problems = [*problems, *(line for line in lines if " ERROR " in line)]
    return (
        not problems,
        f"errors: {len(problems)}, in {len(lines)} lines of log {problems[:3] or ''}",
    )
