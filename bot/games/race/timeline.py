"""How a race moves on, as functions of its row and the time.

    waiting -> asking -> open -> telling -> waiting ... -> finishing

Asking, telling and finishing each owe the channel a message. They are stored before it is sent,
and come due again until it has been.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from bot.games.race import rules
from bot.store.races import Entry, Race
from solver.checking.verdicts import Verdict

LEAD_IN = timedelta(seconds=5)
GRACE = timedelta(seconds=3)  # for answers given in time that are still on their way
RETRY = timedelta(seconds=15)
ABANDONED = timedelta(minutes=3)  # after an outage this long, the players have left


@dataclass(frozen=True)
class Result:
    kind: Literal["entered", "no_better", "beaten", "wrong", "late"]
    entry: Entry  # the player's best


def sent_at(snowflake: int) -> datetime:
    """When Discord made an interaction or a message."""
    return datetime(2015, 1, 1, tzinfo=UTC) + timedelta(milliseconds=snowflake >> 22)


def step_of(race: Race) -> tuple[int, int, str]:
    return race.race_id, race.number, race.phase


def takes_answers(race: Race, race_id: int, number: int) -> bool:
    return step_of(race) in ((race_id, number, "asking"), (race_id, number, "open"))


def stepped(
    race: Race, entries: Sequence[Entry], dealt: tuple[str, str] | None, now: datetime
) -> Race:
    """A race that has come due, in the phase whose message is to be sent now."""
    race = replace(race, stopped=race.stopped or now - race.due_at > ABANDONED)
    over = race.stopped or (race.closes_at and race.closes_at <= now)
    if race.phase == "open" or (race.phase == "asking" and over):
        return replace(race, phase="telling")
    if race.phase != "waiting":
        return race
    if dealt is None or race.stopped or rules.deserted(race, entries):
        return replace(race, phase="finishing")
    return replace(
        race,
        phase="asking",
        number=race.number + 1,
        puzzle=dealt[0],
        best=dealt[1],
        closes_at=now + timedelta(seconds=race.seconds),
        message_id=None,
    )


def after_sending(race: Race, message_id: int, now: datetime) -> Race:
    assert race.closes_at
    if race.phase == "asking":
        due_at = now if race.stopped else race.closes_at + GRACE
        return replace(race, phase="open", message_id=message_id, due_at=due_at)
    last = race.stopped or race.number == race.rounds
    pause = timedelta(seconds=0 if last else rules.FORMATS[race.game].pause)
    return replace(race, phase="waiting", due_at=now + pause)


def judge(
    race: Race, earlier: Entry | None, user_id: int, interaction_id: int, verdict: Verdict
) -> Result:
    assert race.closes_at
    at, sealed = sent_at(interaction_id), rules.FORMATS[race.game].sealed
    length = timedelta(seconds=race.seconds)
    posted = sent_at(race.message_id) if race.message_id else race.closes_at - length
    elapsed = max(0, (at - posted) // timedelta(milliseconds=1))
    tried = Entry(race.guild_id, race.race_id, race.number, user_id, interaction_id, elapsed)
    best = earlier or tried
    if verdict.expression is None or not (sealed or verdict.correct):
        return Result("wrong", best)

    value = verdict.expression.value
    distance = int(abs(value - rules.puzzle_of(race).target))
    shown = f"{verdict.expression} = {value}"
    if best.distance is not None and (best.distance, best.interaction_id) <= (
        distance,
        interaction_id,
    ):
        return Result("no_better", best)
    if at > race.closes_at:
        # Without sealing, a round that closed before its time was won by somebody.
        won = not sealed and race.closes_at < posted + length - GRACE
        return Result("beaten" if won else "late", best)
    return Result("entered", replace(tried, expression=shown, distance=distance))
