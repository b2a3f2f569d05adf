"""The one loop that asks each game what is due, and has it served. No error ends it."""

import asyncio
import logging
import math
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, cast

from discord.ext import tasks

from bot import internals
from bot.delivery import pacing
from bot.delivery.courier import Courier
from bot.games.names import Names
from bot.store.database import StoreError
from bot.views.words import speaking

log = logging.getLogger(__name__)
T = TypeVar("T", bound="Posts")

TURNS_A_PASS = 10  # of a second each; so also between two edits of a post's counts
LATELY = 60  # seconds, for the health check


class Job(NamedTuple):
    """`serve(subject)` is owed to a server. It claims the work in the database before doing it."""

    guild_id: int
    serve: Callable[[Any], Awaitable[None]]
    subject: Hashable


class Posts:
    """What one game sends unasked."""

    urgent = False  # whether it is asked every second, and its requests go before the others

    def __init__(self, courier: Courier) -> None:
        self.courier, self.services = courier, courier.services

    async def start(self) -> None:
        """Learn what is stored, before the first interaction."""

    async def due(self) -> Iterable[Job]:
        """One pass. It must be safe to repeat, and to run in two processes at once."""
        return ()

    async def finish(self) -> None:
        """Store what is still on its way, as the process stops."""


class _Upkeep(Posts):
    async def due(self) -> Iterable[Job]:
        internals.forget_lapsed_limits(self.courier.client.http)
        await self.services.one(Names).save()
        return ()


@dataclass
class _Line:
    """One game's jobs, which never wait for another game's."""

    posts: Posts
    waiting: deque[Job] = field(default_factory=deque)
    taken_on: set[Job] = field(default_factory=set)  # waiting or under way
    serving: int = 0
    asking: bool = False
    passed_at: float = -math.inf
    failed_at: float = -math.inf


class Scheduler:
    def __init__(self, courier: Courier, kinds: Iterable[type[Posts]], rate: float) -> None:
        """`rate` is this process's share of the requests that Discord allows in a second."""
        self._courier = courier
        # Two seconds' worth of posts under way keep the pace up while Discord is slow.
        self._at_once = math.ceil(2 * rate) + 1
        every: list[type[Posts]] = [_Upkeep, *kinds]
        self._lines = {kind: _Line(kind(courier)) for kind in every}
        self._tasks: set[asyncio.Task[None]] = set()
        self.errors: Counter[str] = Counter()  # that should not happen, by the name of the posts

    def __getitem__(self, kind: type[T]) -> T:
        return cast(T, self._lines[kind].posts)

    def __iter__(self) -> Iterator[Posts]:
        return (line.posts for line in self._lines.values())

    @property
    def waiting(self) -> int:
        return sum(len(line.taken_on) for line in self._lines.values())

    @property
    def well(self) -> bool:
        """Whether every game has lately got through a pass, and met no unexpected error."""
        since = self._now() - LATELY
        return all(line.failed_at < since < line.passed_at for line in self._lines.values())

    @tasks.loop(seconds=1)
    async def loop(self) -> None:
        for kind, line in self._lines.items():
            if not line.asking and (kind.urgent or self.loop.current_loop % TURNS_A_PASS == 0):
                self.ask(kind)

    def ask(self, kind: type[Posts]) -> None:
        """Start a pass now."""
        self._lines[kind].asking = True
        with nullcontext() if kind.urgent else pacing.in_bulk():
            self._spawn(self._pass(self._lines[kind]))

    async def run_once(self) -> None:
        """A pass of every game, with all its jobs."""
        for kind in self._lines:
            self.ask(kind)
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def serve(self, job: Job) -> None:
        """Unless the server is another process's, or Discord is having an outage there."""
        guild = self._courier.client.get_guild(job.guild_id)
        if guild and not guild.unavailable and guild.shard_id in self._courier.live_shards():
            with speaking(self._courier.gate.language_of(job.guild_id)):
                await job.serve(job.subject)

    async def stop(self) -> None:
        running = list(filter(None, [self.loop.get_task(), *self._tasks]))
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
        self._lines = {kind: _Line(line.posts) for kind, line in self._lines.items()}

    async def _pass(self, line: _Line) -> None:
        with self._supervised(line):
            jobs = [job for job in await line.posts.due() if job not in line.taken_on]
            line.passed_at = self._now()
            line.waiting += jobs
            line.taken_on.update(jobs)
        line.asking = False
        for _ in range(min(len(line.waiting), self._at_once - line.serving)):
            line.serving += 1
            self._spawn(self._serve_all(line))

    async def _serve_all(self, line: _Line) -> None:
        while line.waiting:
            job = line.waiting.popleft()
            with self._supervised(line):
                await self.serve(job)
            line.taken_on.discard(job)
        line.serving -= 1

    @contextmanager
    def _supervised(self, line: _Line) -> Iterator[None]:
        name = type(line.posts).__name__
        try:
            yield
        except StoreError as error:
            log.warning("The scheduler cannot use the database, and will try again: %s", error)
            line.taken_on.difference_update(line.waiting)  # they would fail too, and stay due
            line.waiting.clear()
        except Exception:
            log.exception("Scheduled work of %s failed, and will be repeated", name)
            self.errors[name] += 1
            line.failed_at = self._now()

    def _now(self) -> float:
        return self._courier.services.clock().timestamp()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
