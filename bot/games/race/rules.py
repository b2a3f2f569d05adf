"""The rules of a race: who takes a round, and who leads."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.store.races import Entry, Race
from bot.store.records import Place
from bot.store.scores import LARGE_TIE
from solver import Puzzle

QUIET_ROUNDS = 2


@dataclass(frozen=True)
class Format:
    sealed: bool  # all answer until the deadline; otherwise the first correct answer ends it
    awards: tuple[tuple[int, int], ...]  # the points for each greatest distance from the target
    seconds: int  # for a round, unless the starter chooses
    pause: int  # seconds to read a round's result


FORMATS = {
    "24": Format(sealed=False, awards=((0, 1),), seconds=60, pause=5),
    "countdown": Format(sealed=True, awards=((0, 10), (5, 7), (10, 5)), seconds=90, pause=12),
}


def puzzle_of(race: Race) -> Puzzle:
    return Puzzle.parse(race.puzzle, race.game)


def ranked(entries: Sequence[Entry], number: int) -> list[Entry]:
    """A round's valid answers: the closest first, then the earliest."""
    valid = (each for each in entries if each.number == number and each.distance is not None)
    return sorted(valid, key=lambda entry: (entry.distance, entry.interaction_id))


def scores(race: Race, ranking: Sequence[Entry]) -> dict[int, int]:
    """The points that a round gives, by player. Sealed answers that tie all score."""
    rules = FORMATS[race.game]
    best = [entry for entry in ranking if entry.distance == ranking[0].distance]
    for reach, points in rules.awards:
        if best and (best[0].distance or 0) <= reach:
            return {entry.user_id: points for entry in (best if rules.sealed else best[:1])}
    return {}


def totals(race: Race, entries: Sequence[Entry]) -> Counter[int]:
    total: Counter[int] = Counter()
    for number in range(1, race.number + 1):
        total.update(scores(race, ranked(entries, number)))
    return total


def standings(race: Race, entries: Sequence[Entry]) -> list[Place]:
    places: list[Place] = []
    for points, tied in groupby(totals(race, entries).most_common(), key=lambda pair: pair[1]):
        players = tuple(user_id for user_id, _ in tied)
        rank = 1 + sum(place.size for place in places)
        places.append(Place(rank, points, len(players), players * (len(players) <= LARGE_TIE)))
    return places


def winners(race: Race, entries: Sequence[Entry]) -> list[int]:
    """Those with the most points, if at least two people answered."""
    if len({entry.user_id for entry in entries}) < 2:
        return []
    total = totals(race, entries)
    return sorted(user_id for user_id, points in total.items() if points == max(total.values()))


def deserted(race: Race, entries: Sequence[Entry]) -> bool:
    return race.number - max((entry.number for entry in entries), default=0) >= QUIET_ROUNDS
