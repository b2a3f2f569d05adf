"""/leaderboard and /stats in a server with a million stored answers, and in one with a tenth."""

import random
import statistics
from collections import Counter
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import insert

from bot.games.daily import schedule, scoring
from bot.store import schema
from bot.store.database import Database, connect
from bot.store.records import Attempt, Player, Server
from tests import loopback
from tests.loopback import BotProcess, Discord, game, text

SIZES = 100_000, 1_000_000  # answers
DAYS, LEVELS = 100, (0, 0, 1, 2)  # the hands that a player answers on each of their days
PLAYS_ONE_DAY_IN = 8
REPEATS = 20
COMMANDS = [("leaderboard", {"period": each}) for each in ("today", "week", "month", "all")]
COMMANDS.append(("stats", {}))


async def run(url: str, folder: Path) -> AsyncIterator[tuple[bool, str]]:
    async with Discord(len(SIZES), schema=False) as discord, connect(url) as database:
        await game.set_up(database, discord.guilds)
        for guild, size in zip(discord.guilds, SIZES, strict=True):
            await _fill(database, int(guild.id), size)
        async with BotProcess(discord, folder, hurried=False, quiet=True, DATABASE_URL=url) as bot:
            await bot.ready()
            await loopback.until(lambda: discord.channels.history(discord.guilds[-1].channel_id))
            for guild, size in zip(discord.guilds, SIZES, strict=True):
                for command, options in COMMANDS:
                    # With ten points, a newcomer ranks last, which is the slowest rank to count.
                    asker = loopback.Player(discord, guild, name="Newcomer")
                    await game.ask(asker, "answer", expression="6*8/(4-2)")
                    times = [await _time(asker, command, options) for _ in range(REPEATS)]
                    figures = f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f}"
                    name = " ".join([command, *options.values()])
                    yield max(times) <= 100, f"{size:,} answers, /{name}: {figures} ms (100)"


async def _time(asker: loopback.Player, command: str, options: dict[str, str]) -> float:
    asked = await asker.slash(command, **options)
    assert asker.user["global_name"] in text(await asked.reply())
    return 1000 * asked.seconds


async def _fill(database: Database, guild_id: int, size: int) -> None:
    """Write the rows that a hundred days of play would have left."""
    chance, now = random.Random(size), datetime.now(UTC)
    today, each_day = schedule.today(Server(guild_id), now), size // DAYS // len(LEVELS)
    users = range(1, each_day * PLAYS_ONE_DAY_IN + 1)
    totals: Counter[tuple[str, int]] = Counter()
    for day in range(today - DAYS + 1, today + 1):
        answers, attempts = [], []
        periods = [scoring.period_key(each, day) for each in ("today", "week", "month", "all")]
        for user in sorted(chance.sample(users, each_day)):
            key = {"guild_id": guild_id, "day": day, "user_id": user}
            found = key | {"expression": "6 × 8 ÷ (4 − 2)", "answered_at": now}
            answers += [found | {"level": n, "fingerprint": str(i)} for i, n in enumerate(LEVELS)]
            for level, count in Counter(LEVELS).items():
                hints = chance.randrange(4)
                points = scoring.first_solution(level, hints) + 2 * (count - 1)
                attempts.append(
                    vars(Attempt(guild_id, day, user, level, hints, False, count, points))
                )
                totals.update({(period, user): points for period in periods})
        async with database.write() as db:
            await db.execute(insert(schema.answers), answers)
            await db.execute(insert(schema.attempts), attempts)
    scores = [
        {"guild_id": guild_id, "period": period, "user_id": user, "points": points}
        for (period, user), points in totals.items()
    ]
    players = [vars(Player(guild_id, user)) for user in users]
    for table, rows in (schema.scores, scores), (schema.players, players):
        for start in range(0, len(rows), 10_000):
            async with database.write() as db:
                await db.execute(insert(table), rows[start : start + 10_000])
