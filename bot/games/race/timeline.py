"""How a race moves on, as functions of its row and the time.

    waiting -> asking -> open -> telling -> waiting -> ... -> open -> finishing

Three phases owe the channel a message: asking the round's puzzle, telling its result, and
finishing the standings. Each is stored before its message is sent, and comes due until it has been.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from bot.games.race import rules
from bot.games.race.dealing import NextRound
from bot.store.races import Entry, Race
from solver import Verdict
from solver.front_end import number

LEAD_IN = timedelta(seconds=5)
GRACE = timedelta(seconds=3)  # for answers given in time that are still on their way
ABANDONED = timedelta(minutes=3)  # after an outage this long, the players have left

Ruling = Literal["entered", "no_better", "wrong", "late"]


def sent_at(snowflake: int) -> datetime:
    """When Discord made an interaction or a message."""
    return datetime(2015, 1, 1, tzinfo=UTC) + timedelta(milliseconds=snowflake >> 22)


def stage(race: Race) -> tuple[int, int, str]:
    """Which race this is, and how far it has come."""
    return race.race_id, race.number, race.phase


def in_a_round(race: Race) -> bool:
    """Also while asking, since the message may be up before the bot hears so."""
    return race.phase in ("asking", "open")


def takes_answers(race: Race, number: int, at: datetime) -> bool:
    in_time = race.closes_at is not None and at <= race.closes_at
    return in_a_round(race) and race.number == number and in_time


def has_more_rounds(race: Race) -> bool:
    return not race.stopped and race.number < race.rounds and race.phase != "finishing"


def stopped(race: Race, now: datetime) -> Race | None:
    """The race after Stop. None if nothing is left of it to stop."""
    if takes_answers(race, race.number, now):
        race = replace(race, closes_at=None)
    elif not has_more_rounds(race):
        return None
    return replace(
        race, stopped=True, due_at=now if race.phase in ("waiting", "open") else race.due_at
    )


def next_phase(
    race: Race, entries: Sequence[Entry], dealt: NextRound | None, now: datetime
) -> Race:
    """A race that has come due, in the phase whose message is to be sent now."""
    if race.phase != "finishing" and now - race.due_at > ABANDONED:
        race = replace(race, stopped=True)
    goes_on = has_more_rounds(race) and not rules.deserted(race, entries)
    if race.phase == "open":
        return replace(race, phase="telling" if goes_on else "finishing")
    if race.phase == "waiting":
        if not (goes_on and dealt):
            return replace(race, phase="finishing")
        race = replace(
            race, phase="asking", number=race.number + 1, message_id=None, **dealt._asdict()
        )
    if race.phase == "asking" and not race.stopped:  # each try gives the round its full time
        return replace(race, closes_at=now + timedelta(seconds=race.seconds))
    return race


def after_sending(race: Race, entries: Sequence[Entry], message_id: int, now: datetime) -> Race:
    if race.phase == "asking":
        race = replace(race, phase="open", message_id=message_id, due_at=now)
        return race if race.stopped else with_deadline(race, entries)
    pause = timedelta(seconds=0 if race.stopped else rules.FORMATS[race.game].pause)
    return replace(race, phase="waiting", message_id=None, due_at=now + pause)


def with_deadline(race: Race, entries: Sequence[Entry]) -> Race:
    """An open round's time counts from its message, or else from the first right answer."""
    if race.phase != "open" or race.stopped:
        return race
    closes_at = _opened_at(race) + timedelta(seconds=race.seconds)
    if rules.has_chase(race) and (right := rules.ranked(entries, race.number)):
        closes_at = sent_at(right[0].interaction_id) + rules.CHASE
    return replace(race, closes_at=closes_at, due_at=closes_at + GRACE)


def in_the_chase(race: Race) -> bool:
    """Whether a right answer has moved the open round's deadline."""
    usual = _opened_at(race) + timedelta(seconds=race.seconds)
    return rules.has_chase(race) and race.closes_at != usual


def weigh(race: Race, best: Entry, tried: Entry, verdict: Verdict) -> tuple[Ruling, Entry]:
    """What becomes of an answer, and the player's best entry after it."""
    sent = sent_at(tried.interaction_id)
    if not takes_answers(race, tried.number, sent):
        return "late", best
    if verdict.expression is None or not (rules.is_sealed(race) or verdict.correct):
        return "wrong", best
    value = verdict.expression.value
    distance = int(abs(value - rules.puzzle_of(race).target))
    if distance > rules.FARTHEST:
        return "wrong", best
    standing = best.distance, best.interaction_id
    if best.distance is not None and standing <= (distance, tried.interaction_id):
        return "no_better", best
    return "entered", replace(
        tried,
        milliseconds=max(0, (sent - _opened_at(race)) // timedelta(milliseconds=1)),
        expression=f"{verdict.expression} = {number(value)}",
        distance=distance,
    )


def _opened_at(race: Race) -> datetime:
    if race.message_id:
        return sent_at(race.message_id)
    assert race.closes_at
    return race.closes_at - timedelta(seconds=race.seconds)
