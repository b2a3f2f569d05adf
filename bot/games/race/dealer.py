"""Has a race's hands dealt by a worker, in the lane and the time that a search would get."""

import secrets
from collections.abc import Iterable

from bot.games.daily.deals import Deals
from bot.games.dealing import deal
from bot.games.errors import RefusedError
from bot.games.race import dealing, rules
from bot.services import Services
from bot.store.races import Race
from bot.workers import WorkerDiedError
from solver import Puzzle
from solver.dealing import none_dealt
from solver.phrases import Phrase

_SECRET = secrets.randbits(64)  # so that nobody can work out the next hand


async def need_hands(services: Services, race: Race, playing: Iterable[Puzzle]) -> None:
    """Deals the whole race as a trial. Raises RefusedError unless each round gets a hand."""
    wish = rules.wish_of(race)
    if not wish.code or dealing.as_on_the_show(wish):
        return
    job = deal, wish, services.one(Deals).barred(playing), _seed(race), race.rounds
    found, in_time = await services.workers.run(race.starter_id, wish.quick, *job)
    if len(found) < race.rounds:
        too_few = Phrase(
            "I found {count}, and need {rounds}. Try fewer rounds, or other options.",
            count=len(found),
            rounds=race.rounds,
        )
        why = too_few if found else none_dealt(proved=in_time)
        raise RefusedError(Phrase("Too few hands for a race. {why}", why=why))


async def next_round(
    services: Services, race: Race, playing: Iterable[Puzzle]
) -> dealing.NextRound | None:
    """None if no hand comes. Raises BusyError if it is worth asking again."""
    wish, barred = rules.wish_of(race), services.one(Deals).barred(playing)
    job = dealing.next_round, wish, barred, _seed(race), race.number + 1
    try:  # in the race's own name, so that its starter is still free to search
        return await services.workers.run(race.race_id, wish.quick, *job)
    except (TimeoutError, MemoryError, WorkerDiedError):
        return None


def _seed(race: Race) -> int:
    return _SECRET + race.race_id
