"""Work that arrives during one transaction shares the next.

A transaction costs much the same for one item as for thirty, so a rush makes the batches larger
and not the queue longer.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from time import monotonic
from typing import Generic, NamedTuple, TypeVar

from bot.store.database import StoreError

Item = TypeVar("Item")
Result = TypeVar("Result")

LARGEST_BATCH = 64


class _Waiting(NamedTuple, Generic[Item]):
    key: Hashable
    item: Item
    since: float


class Batcher(Generic[Item, Result]):
    def __init__(
        self, write: Callable[[Sequence[Item]], Awaitable[Sequence[Result]]], rest: float = 0
    ) -> None:
        """`rest` is the seconds between two batches of a rush. A lone item never waits."""
        self._write = write
        self._rest = rest
        self._waiting: dict[asyncio.Future[Result], _Waiting[Item]] = {}
        self._writer: asyncio.Task[None] | None = None

    @property
    def longest_wait(self) -> float:
        """Seconds since the oldest item that is not yet written was submitted."""
        return next((monotonic() - each.since for each in self._waiting.values()), 0)

    async def submit(self, key: Hashable, item: Item) -> Result:
        """Items with one key go in separate batches, in order. Cancelling withdraws nothing."""
        future: asyncio.Future[Result] = asyncio.Future()
        self._waiting[future] = _Waiting(key, item, monotonic())
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        return await asyncio.shield(future)

    async def wait_for(self, chosen: Callable[[Item], bool]) -> None:
        """Until these, of the items submitted so far, have been written or have failed."""
        if futures := [future for future, each in self._waiting.items() if chosen(each.item)]:
            await asyncio.wait(futures)

    async def finish(self) -> None:
        if self._writer:
            await self._writer

    async def _write_all(self) -> None:
        try:
            while batch := self._next_batch():
                await self._write_batch(batch)
                if self._waiting:
                    await asyncio.sleep(self._rest)
        except StoreError as error:
            # Those behind the batch are told too, or an outage would keep each waiting longer.
            for future in self._waiting:
                future.set_exception(error)
            self._waiting.clear()

    def _next_batch(self) -> list[asyncio.Future[Result]]:
        batch: dict[Hashable, asyncio.Future[Result]] = {}
        for future, each in self._waiting.items():
            batch.setdefault(each.key, future)
            if len(batch) == LARGEST_BATCH:
                break
        return list(batch.values())

    async def _write_batch(self, batch: Sequence[asyncio.Future[Result]]) -> None:
        try:
            results = await self._write([self._waiting[future].item for future in batch])
        except StoreError:
            raise
        except Exception as error:
            if len(batch) == 1:
                batch[0].set_exception(error)
                del self._waiting[batch[0]]
            else:  # an item that meets a bug must not take the others with it
                for future in batch:
                    await self._write_batch([future])
        else:
            for future, result in zip(batch, results, strict=True):
                future.set_result(result)
                del self._waiting[future]
