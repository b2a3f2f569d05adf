"""What a player can do in a round: answer, take a hint, give a hand up, see their progress."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.games.daily import scoring
from bot.games.daily.score_writer import Answer
from bot.games.daily.service import Daily
from bot.jobs import Hand
from bot.services import Services
from bot.store import players, rounds
from bot.store.records import Attempt, Round
from solver import check
from solver.checking.verdicts import Verdict, recognise
from solver.sameness import fingerprint

SHORT_ANSWER = 40  # characters


@dataclass(frozen=True)
class Progress:
    round: Round
    open: bool
    hands: Sequence[Hand]
    attempts: Sequence[Attempt]
    streak: int

    @property
    def points(self) -> int:
        return sum(attempt.points for attempt in self.attempts)


@dataclass(frozen=True)
class Judged:
    level: int | None  # None if the answer uses the numbers of no hand
    verdict: Verdict
    fingerprint: str = ""  # of a correct answer
    others: bool = False  # whether other correct answers stood before it in the text


@dataclass(frozen=True)
class Outcome:
    """What became of a correct answer."""

    result: Literal["scored", "repeat", "gave_up", "closed"]
    level: int
    expression: str
    progress: Progress
    points: int = 0
    earlier: str = ""  # for a repeat, how the player wrote it the first time


async def judge(hands: Sequence[Hand], text: str, level: int | None = None) -> Judged:
    """Check `text` against the hand at `level`, or else the hand whose numbers it uses."""
    # The usual answer is one short line with just a hand's numbers. Checking it takes less of the
    # event loop's time than handing it to a thread would.
    if len(text) <= SHORT_ANSWER:
        numbers = sorted(map(int, re.findall("[0-9]+", text)))
        for each, hand in enumerate(hands):
            fits = level in (None, each) and numbers == sorted(hand.cards)
            if fits and (judged := _judge(hands, text, each)).verdict.correct:
                return judged
    return await asyncio.to_thread(_judge_the_last, hands, text, level)


def _judge_the_last(hands: Sequence[Hand], text: str, level: int | None) -> Judged:
    last = _judge(hands, text, level)
    pieces = re.split(r"[,;\n，；、。]|(?<=24) +(?=[\d(])", text) if last.fingerprint else []
    earlier = {_judge(hands, piece, None).fingerprint for piece in pieces[:-1]}
    return replace(last, others=bool(earlier - {"", last.fingerprint}))


def _judge(hands: Sequence[Hand], text: str, level: int | None) -> Judged:
    puzzles = [hand.puzzle for hand in hands]
    if level is None:
        puzzle, verdict = recognise(puzzles, text)
        if puzzle is None:
            return Judged(None, verdict)
        level = puzzles.index(puzzle)
    else:
        verdict = check(puzzles[level], text)
    found = verdict.expression if verdict.correct else None
    return Judged(level, verdict, "" if found is None else fingerprint(found, puzzles[level]))


async def submit(
    services: Services, daily: Daily, round: Round, user_id: int, judged: Judged
) -> Outcome:
    """Score a correct answer. When this returns, the answer is stored."""
    assert judged.level is not None
    level, expression = judged.level, str(judged.verdict.expression)
    if not round.is_open(services.clock()):
        return Outcome("closed", level, expression, await progress(services, daily, round, user_id))
    answer = Answer(round, user_id, level, judged.fingerprint, expression, services.clock())
    hands = await daily.hands(round.day)
    before, credit = await daily.score_writer.record(answer)
    attempts = list(before.attempts)
    if credit:
        points, attempts[level] = scoring.worth(attempts[level]), credit.attempt
        after = Progress(round, True, hands, attempts, credit.player.streak)
        return Outcome("scored", level, expression, after, points)
    streak = scoring.current_streak(before.player, before.streak_cutoff)
    same = Progress(round, True, hands, attempts, streak)
    if attempts[level].gave_up:
        return Outcome("gave_up", level, expression, same)
    earlier = before.found[level, judged.fingerprint]
    return Outcome("repeat", level, expression, same, earlier=earlier)


async def take_hint(
    services: Services, daily: Daily, round: Round, user_id: int, level: int, hint: int
) -> Progress:
    """Climb to hint number `hint`. Naming it makes a double click cost one hint, not two."""
    if round.is_open(services.clock()):
        async with services.database.write() as db:
            await players.lock_player(db, round.guild_id, user_id)
            attempt = (await players.attempts_of(db, round, user_id))[level]
            if hint == attempt.hints + 1 and not attempt.found and not attempt.gave_up:
                await players.save_attempt(db, replace(attempt, hints=hint))
    return await progress(services, daily, round, user_id)


async def give_up(services: Services, daily: Daily, round: Round, user_id: int, level: int) -> Hand:
    """The hand scores no more for this player, who keeps what it has scored so far."""
    if round.is_open(services.clock()):
        async with services.database.write() as db:
            await players.lock_player(db, round.guild_id, user_id)
            attempt = (await players.attempts_of(db, round, user_id))[level]
            await players.save_attempt(db, replace(attempt, gave_up=True))
    return (await daily.hands(round.day))[level]


async def progress(services: Services, daily: Daily, round: Round, user_id: int) -> Progress:
    hands = await daily.hands(round.day)
    async with services.database.read() as db:
        attempts = await players.attempts_of(db, round, user_id)
        player = await players.player(db, round.guild_id, user_id)
        streak = scoring.current_streak(player, await rounds.streak_cutoff(db, round.guild_id))
    return Progress(round, round.is_open(services.clock()), hands, attempts, streak)
