"""What every game needs from the process around it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeAlias, TypeVar, cast

from bot.store.database import Database
from bot.workers import Workers

T = TypeVar("T")
Clock: TypeAlias = Callable[[], datetime]


@dataclass(frozen=True)
class Services:
    database: Database
    workers: Workers
    clock: Clock
    _made: dict[object, Any] = field(default_factory=dict, init=False)

    def one(self, kind: Callable[["Services"], T]) -> T:
        """This process's one of a kind, such as a game's service. It is made at its first use."""
        if kind not in self._made:
            self._made[kind] = kind(self)
        return cast(T, self._made[kind])
