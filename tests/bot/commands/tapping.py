"""Playing on the board, by the labels of its buttons."""

from discord import ButtonStyle

from tests.bot.commands.scene import Seen, parts


def selected(seen):
    """The labels of the buttons that have the primary style."""
    primary = ButtonStyle.primary.value
    return [part["label"] for part in parts(seen.message) if part.get("style") == primary]


async def tap(person, seen, taps):
    """Press the buttons whose labels `taps` lists. Of two equal numbers, one not selected."""
    for label in taps.split():
        found = (part for part in parts(seen.message) if part.get("label") == label)
        button = max(found, key=lambda part: part["style"] != ButtonStyle.primary.value)
        seen = Seen(await person.actor.click(seen.message, custom_id=button["custom_id"]))
    return seen
