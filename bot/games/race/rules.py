"""The rules of a race: who scores in a round, who leads, and who wins."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import lru_cache
from itertools import chain, groupby, repeat

from bot.games.dealing import Wish
from bot.games.errors import RefusedError
from bot.games.hands import assemble
from bot.store.races import Entry, Race
from bot.store.records import Place
from solver import Puzzle
from solver.phrases import Phrase

QUIET_ROUNDS = 2  # in a row end a race

# The 24 game: by the order of the right answers. The last figure is for every further one.
POINTS_BY_ORDER = (3, 2, 1)
CHASE = timedelta(seconds=10)  # is left to the others after the first right answer
# Countdown: the closest answers get the points of the first distance that they are within.
POINTS_BY_DISTANCE = {0: 10, 5: 7, 10: 5}
FARTHEST = 10**12  # that is taken as an answer; a power could be too long to store or to show


@dataclass(frozen=True)
class Format:
    sealed: bool  # the closest answer at the deadline scores; otherwise the quickest right ones
    seconds: int  # for a round, unless the starter chooses
    pause: int  # seconds to read a round's result


FORMATS = {
    "24": Format(sealed=False, seconds=60, pause=5),
    "countdown": Format(sealed=True, seconds=90, pause=12),
}


def is_sealed(race: Race) -> bool:
    return FORMATS[race.game].sealed


def has_chase(race: Race) -> bool:
    """Whether the first right answer sets a round's deadline."""
    return not (is_sealed(race) or race.full_time)


def for_a_race(wish: Wish) -> Wish:
    """Countdown's usual tiles have one large one. Raises RefusedError if it cannot be scored."""
    if not FORMATS[wish.game].sealed:
        return wish
    if wish.whole is False:
        raise RefusedError(Phrase("A Countdown race is in whole numbers. Leave `whole` out."))
    usual = (wish.large, wish.cards, wish.numbers) == (None, None, None)
    return replace(wish, whole=None, large=1 if usual else wish.large)


def wish_of(race: Race) -> Wish:
    if race.options is None:
        return older_wish(race.game, race.large, race.numbers)
    return Wish.from_code(race.game, race.options)


def older_wish(game: str, large: int, numbers: str | None) -> Wish:
    """From an earlier release's row or button, where each game had one option."""
    return Wish(game, large=large) if game == "countdown" else Wish(game, numbers=numbers or None)


def puzzle_of(race: Race) -> Puzzle:
    """That of the latest round. Before the first, it has only its rules."""
    return _puzzle(race.puzzle or "= 0", wish_of(race))


@lru_cache(maxsize=256)
def _puzzle(text: str, wish: Wish) -> Puzzle:
    *numbers, _equals, target = text.replace("−", "-").split()
    return assemble(numbers, target, wish.game, {"operators": wish.operators, "whole": wish.whole})


def cut_short(race: Race) -> bool:
    """Whether Stop came in the middle of the latest round."""
    return race.number > 0 and race.closes_at is None


def ranked(entries: Sequence[Entry], number: int) -> list[Entry]:
    """A round's valid answers: the closest first, then the earliest."""
    valid = (each for each in entries if each.number == number and each.distance is not None)
    return sorted(valid, key=lambda entry: (entry.distance, entry.interaction_id))


def scores(race: Race, entries: Sequence[Entry], number: int) -> dict[int, int]:
    """The points that a round gives, by player."""
    ranking = ranked(entries, number)
    if not ranking or (number == race.number and cut_short(race)):
        return {}
    if not is_sealed(race):
        awards = chain(POINTS_BY_ORDER, repeat(POINTS_BY_ORDER[-1]))
        return {entry.user_id: points for entry, points in zip(ranking, awards, strict=False)}
    least = ranking[0].distance or 0
    points = next((n for reach, n in POINTS_BY_DISTANCE.items() if least <= reach), 0)
    return {entry.user_id: points for entry in ranking if points and entry.distance == least}


def standings(race: Race, entries: Sequence[Entry]) -> list[Place]:
    """Of everybody who took part, with or without points."""
    total = Counter(dict.fromkeys(sorted(entry.user_id for entry in entries), 0))
    for number in range(1, race.number + 1):
        total.update(scores(race, entries, number))
    places: list[Place] = []
    for points, tied in groupby(total.most_common(), key=lambda pair: pair[1]):
        players = tuple(user_id for user_id, _ in tied)
        rank = 1 + sum(place.size for place in places)
        places.append(Place(rank, points, len(players), players))
    return places


def winners(race: Race, entries: Sequence[Entry]) -> tuple[int, ...]:
    """Those with the most points, if two or more took part and the race ran to its end."""
    places = standings(race, entries)
    if race.stopped or race.number < race.rounds or sum(place.size for place in places) < 2:
        return ()
    return places[0].user_ids if places[0].points else ()


def deserted(race: Race, entries: Sequence[Entry]) -> bool:
    return race.number - max((entry.number for entry in entries), default=0) >= QUIET_ROUNDS
