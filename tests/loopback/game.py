"""A game for the bot to find in its database when it starts."""

import json
import random
from collections import defaultdict
from datetime import UTC, datetime
from itertools import product

from bot.games.daily import schedule, scoring
from bot.games.hands import study
from bot.store import deals, records, schema
from bot.store.database import put
from bot.store.records import Attempt, Deal, Round, Server
from solver import Puzzle

from .payloads import text
from .players import Player

HANDS = (2, 4, 6, 8), (1, 4, 4, 10), (1, 3, 4, 6)
HARD_ANSWER = "6/(1-3/4)"  # worth 30 points
FIRST_USER = 1000  # of those that `populate` makes
HOPELESS = "101 103 107 109 113 127 131 137 139 149 151 157 = 999999999989/999999999961"


async def deal_ahead(database):
    """Store HANDS for the coming days, which spares a starting bot the ranking of every hand."""
    today = schedule.today(Server(0), datetime.now(UTC))
    async with database.write() as db:
        for day in range(today - 1, today + 12):
            await deals.keep_first(db, Deal(day, json.dumps(HANDS)))


async def set_up(database, guilds):
    """Open a round of a day's length in each guild, as `/setup daily` would, not yet posted."""
    now = datetime.now(UTC)
    minute, day = now.hour * 60 + now.minute, schedule.today(Server(0), now)
    servers = [Server(int(g.id), int(g.channel_id), minute=minute, due_at=now) for g in guilds]
    closes_at = schedule.slot(servers[0], day + 1)
    opened = [Round(each.guild_id, day, now, closes_at, bonus=True) for each in servers]
    await deal_ahead(database)
    async with database.write() as db:
        await put(db, schema.servers, *map(vars, servers))
        await put(db, schema.rounds, *map(vars, opened))
    return opened


async def populate(database, rounds, count, remind=False):
    """In each round, so many named players have solved the easy hand, and some the hard one."""
    chance, rows = random.Random(count), defaultdict(list)
    known = [
        [(key, str(each)) for key, each in study(Puzzle.parse(cards)).solutions.items()]
        for cards in HANDS
    ]
    for round, user_id in product(rounds, range(FIRST_USER, FIRST_USER + count)):
        who, total = {"guild_id": round.guild_id, "user_id": user_id}, 0
        for level in (0, 2)[: chance.randint(1, 2)]:
            hints, (fingerprint, solution) = chance.randrange(4), chance.choice(known[level])
            total += (points := scoring.first_solution(level, hints))
            key = who | {"day": round.day, "level": level}
            rows[schema.attempts].append(vars(Attempt(**key, hints=hints, found=1, points=points)))
            rows[schema.answers].append(
                key
                | {
                    "fingerprint": fingerprint,
                    "expression": solution,
                    "answered_at": round.opens_at,
                }
            )
        for period, points in scoring.totals_after({}, round.day, total).items():
            rows[schema.scores].append(who | {"period": period, "points": points})
        figures = {"streak": 1, "best_streak": 1, "last_day": round.day, "remind": remind}
        rows[schema.players].append(
            vars(records.Player(**who, **figures, name=f"Player {user_id}"))
        )
    async with database.write() as db:
        for table, filling in rows.items():
            for start in range(0, len(filling), 10_000):  # a statement has a time limit
                await put(db, table, *filling[start : start + 10_000])
        if db.dialect.name == "postgresql":
            await db.exec_driver_sql("ANALYZE")  # as its autovacuum would, within a minute


async def ask(who, command, /, **options):
    """The text of the reply to a command."""
    return text(await (await who.slash(command, **options)).reply())


async def answer(discord, guild=0):
    """What a new player is told on solving the hard hand."""
    return await ask(Player(discord, discord.guilds[guild]), "answer", expression=HARD_ANSWER)
