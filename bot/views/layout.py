"""Replies as Components V2 and back, within Discord's limits."""

import io
import secrets
from collections.abc import Iterable, Iterator
from typing import Any

import discord
from discord import ButtonStyle, ComponentType, ui

from bot.internals import RawLayout
from bot.views import cards
from bot.views.reply import Beside, Block, Button, Divider, Form, Panel, Reply, Upload, lines
from bot.views.words import _
from solver.front_end import MAX_ANSWER_LENGTH
from solver.phrases import N_

Json = dict[str, Any]

MOST_TEXT, MOST_PLAIN_TEXT = 4000, 2000  # in a whole message
MOST_COMPONENTS = 40
LONGEST_LABEL, LONGEST_TITLE = 80, 45
BUTTONS_A_ROW = 5
FRESH = "~"  # in a form's id, what follows this means nothing
FELT = discord.Colour.from_str(cards.FELT).value
# None of these solves a puzzle that is ever dealt.
EXAMPLES = {
    "24": N_("For example (1+3)*(2+4), or in steps: 1+3=4, 2+4=6, 4*6=24"),
    "countdown": N_("For example 4*25=100, 100-3=97, or as one expression: 4*25-3"),
    "komachi": N_("For example 12+345-6+78-9"),
    "fours": N_("For example 44/.4+sqrt(4), or 4!*4*4-4"),
    "year": N_("For example 27+2+0!, or 7!!/(2+0!)-2"),
    "square": N_("For example (3^2-4)*2+1, where ^2 squares"),
}


def fits(reply: Reply) -> bool:
    """Most emoji count twice, to be safe however Discord counts them."""
    length = len(lines(*reply.texts()).encode("utf-16-le", "replace")) // 2
    return length <= (MOST_PLAIN_TEXT if reply.plain else MOST_TEXT)


def to_send(reply: Reply) -> Json:
    """The arguments of discord.py's ways to send a message."""
    uploads = (each for each in reply.flat() if isinstance(each, Upload))
    files = [discord.File(io.BytesIO(each.data), each.name) for each in uploads]
    parts: Json = {"files": files, "allowed_mentions": _pinged(reply)}
    if not reply.plain:
        return parts | {"view": RawLayout(_fitted(reply))}
    rows = _fitted(Reply(*(each for each in reply.blocks if isinstance(each, list))))
    return parts | {"content": lines(*reply.texts()), "view": RawLayout(rows, v2=False)}


def to_edit(reply: Reply) -> Json:
    """The same for an edit. It replaces everything, so it also converts a message with content."""
    parts = to_send(reply)
    parts["attachments"] = parts.pop("files")
    return {"content": None, "embeds": []} | parts


def to_modal(form: Form) -> ui.Modal:
    # Phones remember a form's text by its id, and would show that in place of `typed`.
    fresh_id = f"{form.action}{FRESH}{secrets.token_urlsafe(3)}"
    modal = ui.Modal(title=_clipped(form.title, LONGEST_TITLE), custom_id=fresh_id)
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="answer",
        style=discord.TextStyle.paragraph if "\n" in form.typed else discord.TextStyle.short,
        default=form.typed or None,
        max_length=MAX_ANSWER_LENGTH,
    )
    example = _(EXAMPLES.get(form.game, EXAMPLES["24"]))
    modal.add_item(ui.TextDisplay(form.puzzle))
    modal.add_item(ui.Label(text=_("Your answer"), description=example, component=box))
    modal.stop()  # or discord.py would keep it
    return modal


def read(message: discord.Message | discord.MessageSnapshot | None) -> Reply:
    """A posted message's text and buttons, whether or not it has Components V2."""
    if message is None:
        return Reply()
    embedded = (embed.description for embed in message.embeds)
    return Reply(message.content, *embedded, *map(_block, message.components))


def _block(part: Any) -> Block | None:
    match part.type:
        case ComponentType.text_display:
            return str(part.content)
        case ComponentType.action_row:
            return [_button(each) for each in part.children if each.type is ComponentType.button]
        case ComponentType.section if part.accessory.type is ComponentType.button:
            return Beside(part.children[0].content, _button(part.accessory))
        case ComponentType.separator:
            return Divider()
        case ComponentType.container:
            return Panel(*map(_block, part.children))
    return None


def _button(part: Any) -> Button:
    return Button(part.label, part.custom_id or part.url, part.style, part.disabled)


def _fitted(reply: Reply) -> list[Json]:
    """Too many blocks are cut from the end."""
    components = [part for block in reply.blocks for part in _components(block)]
    while _count(components) > MOST_COMPONENTS:
        is_panel = components[-1]["type"] == ComponentType.container.value
        inside = components[-1]["components"] if is_panel else []
        (inside if len(inside) > 1 else components).pop()
    return components


def _components(block: Block) -> Iterator[Json]:
    match block:
        case str():
            yield _part(ComponentType.text_display, content=block)
        case list():
            for start in range(0, len(block), BUTTONS_A_ROW):
                row = block[start : start + BUTTONS_A_ROW]
                yield _part(ComponentType.action_row, components=list(map(_button_json, row)))
        case Beside(text, button):
            texts = list(_components(text))
            yield _part(ComponentType.section, components=texts, accessory=_button_json(button))
        case Upload(name, _, description):
            media = {"url": f"attachment://{name}"}
            if name.endswith(".png"):
                item = {"media": media, "description": description}
                yield _part(ComponentType.media_gallery, items=[item])
            else:
                yield _part(ComponentType.file, file=media)
        case Divider():
            yield _part(ComponentType.separator)
        case Panel():
            inside = [part for each in block.blocks for part in _components(each)]
            yield _part(ComponentType.container, components=inside, accent_color=FELT)


def _button_json(button: Button) -> Json:
    target = {"url" if button.style is ButtonStyle.link else "custom_id": button.action}
    label, style = _clipped(button.label, LONGEST_LABEL), button.style.value
    return _part(ComponentType.button, label=label, style=style, disabled=button.disabled, **target)


def _part(kind: ComponentType, **fields: object) -> Json:
    return {"type": kind.value, **fields}


def _count(components: Iterable[Json]) -> int:
    return sum(
        1 + ("accessory" in each) + _count(each.get("components", ())) for each in components
    )


def _pinged(reply: Reply) -> discord.AllowedMentions:
    roles = [discord.Object(each[3:-1]) for each in reply.pings if each.startswith("<@&")]
    users = [discord.Object(each[2:-1]) for each in reply.pings if not each.startswith("<@&")]
    return discord.AllowedMentions(everyone=False, users=users or False, roles=roles or False)


def _clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"
