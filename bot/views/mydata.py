"""Exporting and deleting a player's data."""

import json
from typing import Any

from discord import ButtonStyle

from bot.views.reply import Button, Reply, Upload
from bot.views.words import _


def export(tables: dict[str, list[dict[str, Any]]]) -> Reply:
    if not any(tables.values()):
        return Reply(_("I store nothing about you."))
    # Discord's ids are too large for the numbers of many JSON readers.
    exact = {
        name: [{k: str(v) if k.endswith("_id") else v for k, v in row.items()} for row in rows]
        for name, rows in tables.items()
    }
    data = json.dumps(exact, default=str, ensure_ascii=False, indent=1).encode()
    return Reply(_("This is everything I store about you."), Upload("make24.json", data))


def ask() -> Reply:
    buttons = [
        Button(_("Delete everything"), "mydata.delete", ButtonStyle.danger),
        Button(_("Keep it"), "mydata.keep"),
    ]
    return Reply(
        _(
            "Delete your answers, scores, rating, name and settings, in every game and every "
            "server? This cannot be undone."
        ),
        buttons,
    )


def deleted() -> Reply:
    return Reply(_("Your answers, points, streaks and rating have been deleted."))


def kept() -> Reply:
    return Reply(_("Nothing was deleted."))
