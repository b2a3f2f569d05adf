"""What the first release stored, posted and registered still works."""

import json
from pathlib import Path

import pytest
from sqlalchemy import MetaData, select

from bot.store.database import _open, connect
from tests.bot.store.test_database import differences_from_schema
from tests.loopback import BotProcess, Player, payloads, skip, text, until
from tests.loopback.game import ask
from tests.loopback.interactions import FORM

COMMANDS = Path(__file__).with_name("commands.jsonl").read_text("utf-8").splitlines()


@pytest.fixture
async def bot(discord, old_database, tmp_path):
    async with BotProcess(discord, tmp_path, DATABASE_URL=old_database, SOLVE_TIMEOUT=60) as bot:
        await bot.ready()
        yield bot
    assert "Traceback" not in bot.log


async def test_every_stored_value_survives_the_migrations(old_database):
    async def contents(database):
        async with database.read() as db:
            if not old.tables:
                await db.run_sync(old.reflect, only=lambda name, _: name != "alembic_version")
            return {name: set(await db.execute(select(t))) for name, t in old.tables.items()}

    old = MetaData()
    async with _open(old_database, None) as database:
        before = await contents(database)
    async with connect(old_database) as database:
        assert await contents(database) == before
        assert await differences_from_schema(database) == []
    assert all(before.values())


async def test_the_old_process_can_still_write_its_rows_after_the_migrations(old_database):
    """It names only the columns that it knows, so a new one needs a default."""
    old = MetaData()
    async with _open(old_database, None) as database, database.read() as db:
        await db.run_sync(old.reflect)
    async with connect(old_database) as database, database.write() as db:
        for table in old.tables.values():
            rows = [dict(row) for row in (await db.execute(select(table))).mappings()]
            await db.execute(table.delete())
            await db.execute(table.insert(), rows)
            assert len((await db.execute(select(table))).all()) == len(rows)


async def test_the_game_goes_on_where_it_was(bot, discord, old, players):
    ada, ben, cy = players
    assert "already found" in await ask(ada, "answer", expression=old["scored"])
    board = await ask(ada, "leaderboard", period="all")
    assert ("120 points" in board, "30 points" in board, "🥉" in board) == (True, True, False)
    stats = await ask(ada, "stats")
    assert all(each in stats for each in ("120 points", "Streak: 4 (best 4)", "Races won: 1"))
    assert cy.user["id"] in await ask(ada, "setup show")
    assert "worth 24 points" in await ask(ben, "daily")
    assert "唯一の解" in await ask(Player(discord, discord.guilds[1]), "solve", puzzle="3 3 8 8")


async def test_every_button_is_still_understood(bot, old, players):
    ada, ben, cy = players

    async def press(who, message, label):
        pressed = await who.press(dict(old["messages"][message]), label)
        untried.discard(pressed.payload["data"]["custom_id"].split("|")[0])
        first = await pressed.response()
        return str(first) if first["type"] == FORM else text(await pressed.reply())

    parts = payloads.walk(old["messages"])
    untried = {part["custom_id"].split("|")[0] for part in parts if "custom_id" in part}
    for who, message, label, expected in (
        (ben, "post", "Answer", "6 7 10 12"),
        (ben, "wrong answer", "Try again", "6+7+10+12"),
        (ben, "closed post", "Hints", "3 12 12 12"),
        (ben, "post", "Leaderboard", "120 points"),
        (ben, "last recap", "ランキング", "120 points"),
        (ada, "right answer", "Share", "30 points"),
        (ben, "progress", "★★★ Hard: hint 2 costs 9 points", "Worth 15 points"),
        (ben, "offer to give up", "Give up and show solutions", "12 × 7 − 10 × 6"),
        (ada, "solutions, komachi", "Show steps", "= 100"),
        (ada, "solutions, second page", "Back", "8 ÷ (3 − 8 ÷ 3)"),
        (ada, "practice", "Answer", "3 5 7 13"),
        (ada, "practice", "Show solutions", "(13 × 5 + 7) ÷ 3"),
        (ada, "practice", "Hint", "💡"),
        (ada, "practice, solved", "Next", "no fractions"),
        (ada, "practice, countdown", "Next", "Countdown"),
        (ben, "race round", "Answer", "Round 2 of 3"),
        (ben, "race standings", "Rematch", "already running"),
        (ada, "race opening", "Stop", "stopped the race"),
        (cy, "deletion", "Keep it", "Nothing was deleted"),
        (cy, "deletion", "Delete everything", "have been deleted"),
    ):
        assert expected in await press(who, message, label), (message, label)
    assert untried == set()


async def test_a_page_of_solutions_keeps_its_rules(bot, old, players):
    for message, solutions in old["second pages"].items():
        page = text(await (await players[0].press(old["messages"][message], "More")).reply())
        assert all(f" {solution}\n" in page for solution in solutions), page


async def test_a_form_left_open_is_still_taken(bot, old, players):
    for name, expected in ("race", "Correct"), ("daily", "+20 points"), ("practice", "✅"):
        form, answer = old["forms"][name].values()
        assert expected in text(await (await players[1].send_form(form, answer)).reply())


async def test_a_running_race_goes_on_to_its_end(bot, discord, old, players, tmp_path):
    ben, channel = players[1], old["messages"]["race round"]["channel_id"]

    async def posted(words):
        def look():
            found = [each for each in discord.channels.history(channel) if words in text(each)]
            if not found:
                skip(tmp_path, seconds=0.5)
            return found

        return (await until(look))[-1]

    await (await ben.send_form(*old["forms"]["race"].values())).reply()
    assert "**+3**" in text(await posted("Result of round 2"))
    assert "🏆" in text(await posted("Result of round 3"))


async def test_every_command_and_option_is_still_there(bot, discord):
    for command in map(json.loads, COMMANDS):
        assert_covers(discord.commands[command["name"]], command)


def assert_covers(new, old):
    """Whatever could be typed before can be typed now."""
    assert (new["type"], new.get("default_member_permissions")) == (
        old["type"],
        old.get("default_member_permissions"),
    )
    assert old.get("required") or not new.get("required")
    for name in "contexts", "integration_types", "channel_types":
        assert set(old.get(name) or ()) <= set(new.get(name) or ()), (old["name"], name)
    values = [{each["value"] for each in option.get("choices") or ()} for option in (old, new)]
    assert values[0] <= values[1]
    assert new.get("min_value", 0) <= old.get("min_value", 0)
    assert new.get("max_value", 0) >= old.get("max_value", 0)
    options = {each["name"]: each for each in new.get("options") or ()}
    for option in old.get("options") or ():
        assert_covers(options.pop(option["name"]), option)
    assert not any(each.get("required") for each in options.values())
