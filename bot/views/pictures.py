"""Pictures as uploads, drawn off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from bot.views import cards
from bot.views.reply import Upload, spaced
from bot.views.words import _

_cards = lru_cache(maxsize=64)(cards.picture)
# One thread, or the first posts of a day would all draw the same picture, at 15 MB each.
_easel = ThreadPoolExecutor(1)


async def drawn(draw: Callable[..., bytes], *arguments: object) -> bytes:
    return await asyncio.wrap_future(_easel.submit(draw, *arguments))


async def picture(*hands: tuple[int, ...]) -> Upload:
    alt = _("Playing cards: {hands}", hands=tuple(map(spaced, hands)))
    return Upload("cards.png", await drawn(_cards, hands), alt)
