"""What a view returns: a message or a form, as plain values. `layout` turns them into Discord's.

A button keeps its state in its id, and nothing is held in memory for it, so it outlives the
process. The ids on messages already posted must keep their meaning.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias, TypeVar

from discord import ButtonStyle

from bot.games.spoilers import Shown

T = TypeVar("T")

SEPARATOR = "|"
LONGEST_ACTION = 100
MOST_PINGS = 100


def action(name: str, *arguments: object) -> str:
    """The id of a button or form. A game maps the name to a handler."""
    return SEPARATOR.join(map(str, (name, *arguments)))


@dataclass(frozen=True)
class Button:
    label: str
    action: str  # for a link, its address
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


@dataclass(frozen=True)
class Beside:
    """Text with a button to its right."""

    text: str
    button: Button


@dataclass(frozen=True)
class Upload:
    """A PNG is shown, and any other file is offered for download."""

    name: str
    data: bytes
    description: str | None = None


@dataclass(frozen=True)
class Divider:
    """A thin line."""


@dataclass(frozen=True, init=False)
class Panel:
    """Blocks in a box. It cannot hold another panel."""

    blocks: tuple["Block", ...]

    def __init__(self, *blocks: "Block | None") -> None:
        object.__setattr__(self, "blocks", tuple(filter(None, blocks)))


# A text is a paragraph, and a list of buttons is a row, which wraps after five.
Block: TypeAlias = str | list[Button] | Beside | Upload | Divider | Panel


@dataclass(frozen=True, init=False)
class Reply:
    """A message, from top to bottom. Empty blocks are left out, and other replies taken in whole.

    A mention notifies only if it is in `pings`. Any other of a player is shown as their name.
    """

    blocks: tuple[Block, ...]
    pings: tuple[str, ...]
    private: bool  # even if it was asked for in public
    plain: bool  # only text and buttons, sent in the one way that shows on a lock screen
    shows: Mapping[str, Shown]  # for the spoiler guard: its arithmetic, by the text that shows it

    def __init__(
        self,
        *parts: "Block | Reply | None",
        pings: Sequence[str] = (),
        private: bool = False,
        plain: bool = False,
        shows: Mapping[str, Shown] | None = None,
    ) -> None:
        blocks, shows = list[Block](), dict(shows or {})
        for part in filter(None, parts):
            if isinstance(part, Reply):
                pings = (*pings, *part.pings)
                private, plain = private or part.private, plain or part.plain
                shows |= part.shows
            blocks += part.blocks if isinstance(part, Reply) else [part]
        pings = tuple(pings)[:MOST_PINGS]
        vars(self).update(
            blocks=tuple(blocks), pings=pings, private=private, plain=plain, shows=shows
        )

    def flat(self) -> Iterator[Block]:
        """The blocks, with each panel's own in its place."""
        for block in self.blocks:
            yield from block.blocks if isinstance(block, Panel) else [block]

    def texts(self) -> list[str]:
        blocks = (each.text if isinstance(each, Beside) else each for each in self.flat())
        return [each for each in blocks if isinstance(each, str)]

    def actions(self) -> list[str]:
        rows = ([each.button] if isinstance(each, Beside) else each for each in self.flat())
        return [button.action for row in rows if isinstance(row, list) for button in row]

    def reworded(self, change: Callable[[str], str]) -> "Reply":
        def reword(block: Block) -> Block:
            if isinstance(block, Panel):
                return Panel(*map(reword, block.blocks))
            if isinstance(block, Beside):
                return replace(block, text=change(block.text))
            return change(block) if isinstance(block, str) else block

        rest = {name: value for name, value in vars(self).items() if name != "blocks"}
        return Reply(*map(reword, self.blocks), **rest)


@dataclass(frozen=True)
class Form:
    """Asks for an answer. It shows the puzzle, because on a phone it covers the message."""

    title: str
    action: str  # at most 94 characters, since `layout` adds to it
    puzzle: str
    typed: str = ""
    game: str = "24"  # or a kind of bonus; chooses the example


def divided(*blocks: T | None) -> list[T | Divider]:
    """With a line between each two."""
    pairs: list[tuple[Divider, T]] = [(Divider(), block) for block in blocks if block]
    return [each for pair in pairs for each in pair][1:]


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def spaced(numbers: Sequence[object]) -> str:
    return " ".join(map(str, numbers))
