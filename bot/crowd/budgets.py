"""How often one user may ask, and how much one server may make the bot post.

Each budget is well above what play needs. They are kept in memory, so a restart refills them.
"""

from collections import OrderedDict, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.services import Clock

MOST_KEYS = 20_000  # for each allowance; past that, whoever was quiet for longest is forgotten


@dataclass(frozen=True, eq=False)
class Allowance:
    """So many at once, and from then on one every so many seconds."""

    at_once: int
    seconds: float


# For each user.
REQUESTS = Allowance(60, 1)  # commands, forms and buttons
CHARACTERS = 100  # of an answer, which cost as much as another request
TAPS = Allowance(300, 0.1)  # on a board, and keys typed in an option that has suggestions
# For each server. Edits need none, since the scheduler edits a post at most once a pass.
RACES = Allowance(20, 30)
CHALLENGES = Allowance(20, 180)
SET_UPS = Allowance(20, 180)  # each can move the post to another channel, and ping a role there


class SlowDownError(Exception):
    """A user has spent their budget."""


class ServerBudgetError(Exception):
    """A server has spent its budget, and may go on at `until`."""

    def __init__(self, until: datetime) -> None:
        self.until = until


class Budgets:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # When each budget is whole again, in the order of their last use. A whole one has no entry.
        self._whole_at = defaultdict[Allowance, OrderedDict[int, float]](OrderedDict)

    def __len__(self) -> int:
        return sum(map(len, self._whole_at.values()))

    def has(self, allowance: Allowance, key: int = 0) -> bool:
        """Whether this user or server has anything left to spend."""
        now = self._clock().timestamp()
        owed = self._whole_at[allowance].get(key, now) - now
        return owed / allowance.seconds < allowance.at_once - 0.999  # floats add up inexactly

    def take(self, allowance: Allowance, key: int = 0, cost: float = 1) -> bool:
        """Spend from their budget, if it has anything left. A refusal costs nothing."""
        granted, now = self.has(allowance, key), self._clock().timestamp()
        whole_at = self._whole_at[allowance]
        whole_at[key] = max(whole_at.pop(key, now), now) + granted * cost * allowance.seconds
        while len(whole_at) > MOST_KEYS or next(iter(whole_at.values())) < now:
            whole_at.popitem(last=False)
        return granted

    def charge(self, allowance: Allowance, guild_id: int) -> None:
        """Call it just before doing what makes the bot post in a server."""
        if not self.take(allowance, guild_id):
            raise ServerBudgetError(self._clock() + timedelta(seconds=allowance.seconds))
