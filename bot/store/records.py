"""The rows of `schema`, as values."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

PERSONAL = 0  # stands for the server in the rows of a personal daily


@dataclass(frozen=True)
class Server:
    guild_id: int
    channel_id: int | None = None  # None until the daily challenge is set up
    role_id: int | None = None
    minute: int = 0  # of the local day
    zone: str = "UTC"
    weekdays: int = 0b1111111  # bit 0 is Monday
    paused: bool = False
    trouble: str | None = None  # "channel", "forbidden", "discord" or missing permissions
    due_at: datetime | None = None
    claimed_until: datetime | None = None
    left_at: datetime | None = None
    language: str | None = None  # None follows the server's own setting in Discord
    bonus: bool = True  # whether new rounds have it
    changed_at: datetime | None = None  # when an admin last ran `/setup daily`


@dataclass(frozen=True)
class Deal:
    day: int
    hands: str  # JSON: the cards of the easy, medium and hard hand
    bonus: str | None = None  # JSON: its puzzle and its kind

    @property
    def cards(self) -> list[tuple[int, ...]]:
        return list(map(tuple, json.loads(self.hands)))


@dataclass(frozen=True)
class Round:
    guild_id: int
    day: int
    opens_at: datetime
    closes_at: datetime
    breaks_streaks: bool | None = None  # of those who missed it; None until it is settled
    streak: int = 0  # the server's, which includes this round once it is settled
    bonus: bool = False
    names_week: str | None = None  # the finished week whose top three its post names

    @property
    def levels(self) -> int:
        return 3 + self.bonus

    @property
    def settled(self) -> bool:
        return self.breaks_streaks is not None

    def is_open(self, now: datetime) -> bool:
        return now < self.closes_at


@dataclass(frozen=True)
class Post:
    """A message that the bot sends unasked."""

    NO_DAY: ClassVar[int] = 0  # for one that belongs to no round
    DAILY: ClassVar[str] = "challenge"  # the stored kind of a round's own post

    guild_id: int
    day: int
    kind: str  # in a round: `DAILY`, "reminder", or "recap" for the last before a pause
    channel_id: int
    tried_at: datetime
    message_id: int | None = None  # None while it is not known to have arrived
    stale: bool = False  # it needs to be drawn again

    @property
    def key(self) -> tuple[int, int, str]:
        return self.guild_id, self.day, self.kind


@dataclass(frozen=True)
class Player:
    guild_id: int
    user_id: int
    streak: int = 0  # as it stood on `last_day`
    best_streak: int = 0
    last_day: int | None = None
    easy: int = 0
    medium: int = 0
    hard: int = 0
    race_wins: int = 0
    bonus: int = 0
    remind: bool = False
    name: str | None = None  # as last seen in this server
    zone: str | None = None  # of the personal daily


@dataclass(frozen=True)
class Attempt:
    """One player's progress with one hand of a round."""

    guild_id: int
    day: int
    user_id: int
    level: int  # 0 easy, 1 medium, 2 hard, 3 the bonus
    hints: int = 0
    gave_up: bool = False
    found: int = 0
    points: int = 0


@dataclass(frozen=True)
class Share:
    """A player's one public message about a round."""

    guild_id: int
    day: int
    user_id: int
    solved: int  # hands, when it was posted
    channel_id: int | None = None
    message_id: int | None = None


@dataclass(frozen=True)
class Finders:
    count: int
    user_id: int  # one of them


@dataclass(frozen=True)
class Place:
    """A rank on a leaderboard, and those who share it."""

    rank: int
    points: int
    size: int
    user_ids: tuple[int, ...]  # empty for a large tie
