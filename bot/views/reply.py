"""What a view returns: a message or a form, as plain values.

A button keeps its state in its id, and nothing is held in memory for it, so it outlives the
process. The ids on messages already posted must keep their meaning.
"""

import asyncio
import io
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.views import cards
from bot.views.words import _
from solver.limits import MAX_ANSWER_LENGTH

SEPARATOR = "|"
FELT = discord.Colour.from_str(cards.FELT)
EMBED_LIMIT = 4096

_picture = lru_cache(maxsize=64)(cards.picture)
# One thread, or the first posts of a day would all draw the same picture, at 15 MB each.
_easel = ThreadPoolExecutor(1)


def action(name: str, *arguments: object) -> str:
    """The id of a button or form. `bot.commands` maps the name to a handler."""
    return SEPARATOR.join(map(str, (name, *arguments)))


@dataclass(frozen=True)
class Button:
    label: str
    action: str
    style: ButtonStyle = ButtonStyle.secondary
    row: int = 0


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    description: str | None = None


@dataclass(frozen=True)
class Reply:
    content: str = ""
    buttons: Sequence[Button] = ()
    embed: discord.Embed | None = None
    upload: Upload | None = None

    def to_send(self) -> dict[str, Any]:
        return self._parts() | {"files": self._files()}

    def to_edit(self) -> dict[str, Any]:
        """A message keeps its picture unless this brings another."""
        return self._parts() | ({"attachments": self._files()} if self.upload else {})

    def _parts(self) -> dict[str, Any]:
        view = ui.View(timeout=None)
        for each in self.buttons:
            view.add_item(
                ui.Button(label=each.label, custom_id=each.action, style=each.style, row=each.row)
            )
        view.stop()  # or discord.py would keep it
        embeds = [self.embed] if self.embed else []
        return {"content": self.content or None, "embeds": embeds, "view": view}

    def _files(self) -> list[discord.File]:
        if not (upload := self.upload):
            return []
        return [discord.File(io.BytesIO(upload.data), upload.name, description=upload.description)]


@dataclass(frozen=True)
class Form:
    """Asks for an answer. It shows the puzzle, because on a phone it covers the message."""

    title: str
    action: str
    puzzle: str
    typed: str = ""

    def to_modal(self) -> ui.Modal:
        modal = ui.Modal(title=self.title, custom_id=self.action)
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id="answer",
            style=discord.TextStyle.paragraph if "\n" in self.typed else discord.TextStyle.short,
            default=self.typed or None,
            max_length=MAX_ANSWER_LENGTH,
        )
        example = _("For example (1+3)*(2+4), or in steps: 1+3=4, 2+4=6, 4*6=24")
        modal.add_item(ui.TextDisplay(self.puzzle))
        modal.add_item(ui.Label(text=_("Your answer"), description=example, component=box))
        modal.stop()
        return modal


def answer_button(action: str) -> Button:
    return Button(_("Answer"), action, ButtonStyle.primary)


def panel(*paragraphs: str) -> discord.Embed:
    text = "\n\n".join(filter(None, paragraphs))
    clipped = text if len(text) <= EMBED_LIMIT else text[: EMBED_LIMIT - 1] + "…"
    return discord.Embed(description=clipped, colour=FELT)


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def spaced(numbers: Sequence[object]) -> str:
    return " ".join(map(str, numbers))


async def picture(*hands: tuple[int, ...]) -> Upload:
    alt = _("Playing cards: {hands}", hands=tuple(map(spaced, hands)))
    return Upload("cards.png", await asyncio.wrap_future(_easel.submit(_picture, hands)), alt)
