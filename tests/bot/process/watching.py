"""Ways to see what a running bot has done."""

import asyncio
import json
from datetime import UTC, datetime

import aiohttp

from bot.games.hands import from_json
from solver import Puzzle, solve
from tests.loopback import payloads, skip, text
from tests.loopback.process import PATIENCE

POSTS = "POST /channels/*/messages"


def posts(discord, guild=0):
    """The daily posts in a guild's channel."""
    history = discord.channels.history(discord.guilds[guild].channel_id)
    return [message for message in history if "## Make24 #" in text(message)]


def posts_to(discord, guild):
    return f"POST /channels/{discord.guilds[guild].channel_id}/messages"


async def eventually(check):
    """Like `until`, for a condition that has to be awaited."""
    async with asyncio.timeout(PATIENCE):
        while not (result := await check()):  # noqa: ASYNC110 (other processes set no events)
            await asyncio.sleep(0.05)
    return result


async def rows(database, query):
    async with database.read() as db:
        return (await db.exec_driver_sql(query)).all()


async def recorded(database, count):
    """Wait until the bot knows of this many posts, after which it sends none of them again."""

    async def check():
        return len(await rows(database, "SELECT 1 FROM posts WHERE message_id > 0")) == count

    await eventually(check)


async def all_quiet(database):
    """Wait until nothing is claimed or due."""

    async def check():
        now = payloads.utcnow()
        query = "SELECT due_at, claimed_until FROM "
        jobs = await rows(database, f"{query} servers UNION {query} challenges")
        return all(not claimed and (not due or _aware(due) > now) for due, claimed in jobs)

    await eventually(check)


def _aware(moment):
    return datetime.fromisoformat(str(moment)).replace(tzinfo=UTC)


async def racing_until(condition, database, folder):
    """Like `until`, skipping each wait of a race, but never the time that the bot needs to act."""

    async def check():
        races = await rows(database, "SELECT due_at, phase FROM races")
        result = condition()
        if not result and races and all(phase in ("waiting", "open") for _, phase in races):
            wait = min(_aware(due) for due, _ in races) - payloads.utcnow()
            if wait.total_seconds() > 0:
                skip(folder, seconds=wait.total_seconds())
        return result

    return await eventually(check)


async def solution(database, day, level):
    """Of a hand that the bot has dealt by itself. Level 3 is the bonus."""
    [(cards, bonus)] = await rows(database, f"SELECT hands, bonus FROM deals WHERE day = {day}")
    return str(next(solve([*map(Puzzle.parse, json.loads(cards)), from_json(bonus)][level])))


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def health(port, status):
    """Wait for /healthz to give this status."""

    async def check():
        return (await get(port, "/healthz"))[0] == status

    await eventually(check)
