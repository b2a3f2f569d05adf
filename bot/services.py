"""What every game needs from the process around it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias

from bot.store.database import Database
from bot.workers import Workers

Clock: TypeAlias = Callable[[], datetime]


@dataclass(frozen=True)
class Services:
    database: Database
    workers: Workers
    clock: Clock
