"""What a player does costs the database the same in a large server as in a small one.

Each statement is run again by itself, and its work is counted, not timed.
"""

import sqlite3
from contextlib import closing, contextmanager
from datetime import timedelta

from sqlalchemy import event

from bot.games.challenge.proving import prove
from bot.games.challenge.service import Challenges
from bot.games.daily import playing, reminders, standings
from bot.games.judging import judge
from bot.games.names import Names
from bot.store import privacy
from solver import Puzzle
from tests.bot.games.world import ADA, CLUB, HARD, MEDIUM, World
from tests.loopback import game

PLAYERS = 5000
RANKING = "count(*) AS count_1 \nFROM scores"  # reads those ahead, or tied. `make load` times it.


async def test_no_query_on_a_players_path_reads_the_other_players(database, workers, clock):
    world = World(database, workers, clock)
    await world.set_up()
    services, round = world.services, await world.daily.round(CLUB)
    await game.populate(database, [round], PLAYERS, remind=True)
    challenges, names, puzzle = Challenges(services), Names(services), Puzzle.parse("1 5 5 5")

    with _statements(database) as statements:
        await playing.take_hint(services, round, ADA, HARD, 1)
        await world.answer(ADA, HARD)
        await world.answer(ADA, HARD)
        await playing.give_up(services, round, ADA, MEDIUM)
        progress = await playing.progress(services, world.daily, round, ADA)
        await playing.claim_share(services, progress, CLUB, ADA)
        await reminders.switch(services, CLUB, ADA, True)
        await world.stats(ADA)
        await world.board("week")
        await standings.personal_stats(services, ADA)
        await challenges.pose((1, CLUB, 2, ADA), puzzle, prove(puzzle, 60), hours=1)
        [hunt] = challenges.open_in(CLUB)
        await challenges.submit(hunt, ADA, *judge([hunt.puzzle], "5*(5-1/5)"))
        await names.of(CLUB, [ADA])
        names.note(CLUB, ADA, "Ada")
        await names.save(timedelta())
        async with database.write() as db:
            await privacy.export_user(db, ADA)
            await privacy.erase_user(db, ADA)

    measure = _sqlite_steps if database.engine.dialect.name == "sqlite" else _postgresql_rows
    work = {sql: await measure(database, sql, values) for sql, values in statements.items()}
    heavy = [sql for sql, amount in work.items() if amount > PLAYERS / 4]
    assert len(work) > 30
    assert heavy  # so the count can tell
    assert [sql for sql in heavy if RANKING not in sql] == []


@contextmanager
def _statements(database):
    """The SQL that reads or changes rows, with one set of its values."""
    seen = {}

    def note(_connection, _cursor, sql, values, _context, many):
        if sql.startswith(("SELECT", "UPDATE", "DELETE")):
            seen[sql] = values[0] if many else values

    event.listen(database.engine.sync_engine, "before_cursor_execute", note)
    yield seen
    event.remove(database.engine.sync_engine, "before_cursor_execute", note)


async def _sqlite_steps(database, sql, values):
    steps = []
    with closing(sqlite3.connect(database.engine.url.database)) as db:
        db.execute(f"EXPLAIN {sql}", values)  # reading the schema is not its work
        db.set_progress_handler(lambda: steps.append(1), 1)
        db.execute(sql, values).fetchall()
    return len(steps)


async def _postgresql_rows(database, sql, values):
    def rows(node):
        read = node["Actual Rows"] + node.get("Rows Removed by Filter", 0)
        return read * node["Actual Loops"] + sum(map(rows, node.get("Plans", ())))

    async with database.read() as db:  # which is rolled back
        [plan] = (
            await db.exec_driver_sql(f"EXPLAIN (ANALYZE, FORMAT JSON) {sql}", values)
        ).scalar()
    return rows(plan["Plan"])
