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
    finders: dict[tuple[int, str], Finders]  # by level and fingerprint
    top: Sequence[Place]

    def finders_of(self, level: int) -> dict[str, Finders]:
        return {key: found for (at, key), found in self.finders.items() if at == level}


async def recap(services: Services, daily: Daily, round: Round) -> Recap:
    hands, key = await daily.hands(round), scoring.period_key("today", round.day)
    async with services.database.read() as db:
        finders = await scores.finders(db, round)
        top = await scores.top(db, round.guild_id, key, RANKS) if finders else []
    return Recap(round, hands, finders, top)
