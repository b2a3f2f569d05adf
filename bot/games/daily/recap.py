"""How a round went."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.daily import scoring
from bot.games.daily.service import Daily
from bot.games.hands import Studied
from bot.services import Services
from bot.store import scores
from bot.store.records import Finders, Place, Round

RANKS = 3


@dataclass(frozen=True)
class Recap:
    round: Round
    hands: Sequence[Studied]
    top: Sequence[Place]


async def recap(services: Services, daily: Daily, round: Round) -> Recap:
    hands, key = await daily.hands(round), scoring.period_key("today", round.day)
    async with services.database.read() as db:
        return Recap(round, hands, await scores.top(db, round.guild_id, key, RANKS))


async def finders(services: Services, round: Round) -> dict[tuple[int, str], Finders]:
    """Who found each solution, by level and fingerprint."""
    async with services.database.read() as db:
        return await scores.finders(db, round)
