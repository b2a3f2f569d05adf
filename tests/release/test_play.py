"""What a release posted, registered and left running still works, in a real process."""

import json

import pytest

from bot.store.database import _open
from tests.bot.process.watching import rows
from tests.loopback import BotProcess, buttons
from tests.release.records import lines
from tests.release.visit import Visit


@pytest.fixture
async def visit(old, discord, old_database, tmp_path):
    bot = BotProcess(discord, tmp_path, DATABASE_URL=old_database, SOLVE_TIMEOUT=60)
    async with bot, _open(old_database, None) as database:
        await bot.ready()
        yield Visit(old, discord, database, tmp_path)
    assert "Traceback" not in bot.log


async def test_every_command_button_and_form_still_works(release, old, discord, visit):
    for command in lines(release / "commands.jsonl"):
        assert_covers(discord.commands[command["name"]], command)

    steps = lines(release / "steps-at-once.jsonl")
    await visit.follow(steps)
    posted = {
        b["custom_id"]: message for message in old["messages"].values() for b in buttons(message)
    }
    assert set(map(kind, visit.pressed)) == set(map(kind, posted))
    assert {step["form"] for step in steps if "form" in step} == set(old["forms"])

    made_up = {"type": 1, "components": [{"type": 2, "style": 1, "custom_id": "made.up"}]}
    stray = old["messages"]["post"] | {"components": [made_up]}
    not_understood = await visit.press(None, stray, "made.up")
    for custom_id, message in posted.items():
        assert await visit.press(None, message, custom_id) != not_understood, custom_id


@pytest.mark.slow
async def test_what_was_running_goes_on_to_its_end(release, visit):
    await visit.follow(lines(release / "steps-in-time.jsonl"))
    for daily in lines(release / "dailies.jsonl"):
        query = f"SELECT hands, bonus FROM deals WHERE day = {daily['day']}"
        [dealt] = await rows(visit.database, query)
        assert list(map(json.loads, dealt)) == [daily["hands"], daily["bonus"]]


def kind(custom_id):
    """A button's name, and for a key of a board also the game that hosts it."""
    name, *arguments = custom_id.split("|")
    return (name, arguments[0]) if name == "tap" else name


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
    assert new.get("max_length", 6000) >= old.get("max_length", 0)
    options = {each["name"]: each for each in new.get("options") or ()}
    for option in old.get("options") or ():
        assert_covers(options.pop(option["name"]), option)
    assert not any(each.get("required") for each in options.values())
