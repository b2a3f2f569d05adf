"""What a player can do in a round: answer, take a hint, give a hand up, see their progress."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.games import scoring
from bot.games.daily import Daily
from bot.jobs import Hand
from bot.store import boards, plays, rounds
from bot.store.database import Connection
from bot.store.records import Attempt, Player, Round
from solver import check
from solver.checker import Verdict, recognise
from solver.sameness import fingerprint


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

    def work() -> Judged:
        puzzles = [hand.puzzle for hand in hands]
        if level is None:
            puzzle, verdict = recognise(puzzles, text)
        else:
            puzzle, verdict = puzzles[level], check(puzzles[level], text)
        if puzzle is None:
            return Judged(None, verdict)
        found = verdict.expression if verdict.correct else None
        key = "" if found is None else fingerprint(found, puzzle)
        return Judged(puzzles.index(puzzle), verdict, key)

    return await asyncio.to_thread(work)


async def submit(daily: Daily, round: Round, user_id: int, judged: Judged) -> Outcome:
    """Score a correct answer. When this returns, the answer is stored."""
    assert judged.level is not None
    level, expression, now = judged.level, str(judged.verdict.expression), daily.clock()
    if not daily.is_open(round):
        return Outcome("closed", level, expression, await progress(daily, round, user_id))
    hands = await daily.hands(round.day)
    async with daily.database.write() as db:
        player = await plays.lock_player(db, round.guild_id, user_id)
        attempts = await plays.attempts_of(db, round, user_id)
        binding_day = await rounds.last_binding_day(db, round.guild_id)
        attempt = attempts[level]
        before = Progress(round, True, hands, attempts, scoring.current_streak(player, binding_day))
        if attempt.gave_up:
            return Outcome("gave_up", level, expression, before)
        if earlier := await plays.add_answer(db, attempt, judged.fingerprint, expression, now):
            return Outcome("repeat", level, expression, before, earlier=earlier)
        points = scoring.worth(attempt)
        attempts[level] = replace(attempt, found=attempt.found + 1, points=attempt.points + points)
        await plays.save_attempt(db, attempts[level])
        await _add_to_totals(db, player, round.day, points)
        if not attempt.found:
            player = scoring.after_solving(player, level, round.day, binding_day)
            await plays.save_player(db, player)
            await rounds.mark_stale(db, round.guild_id, round.day)
        after = Progress(round, True, hands, attempts, player.streak)
        return Outcome("scored", level, expression, after, points)


async def take_hint(daily: Daily, round: Round, user_id: int, level: int, hint: int) -> Progress:
    """Climb to hint number `hint`. Naming it makes a double click cost one hint, not two."""
    if daily.is_open(round):
        async with daily.database.write() as db:
            await plays.lock_player(db, round.guild_id, user_id)
            attempt = (await plays.attempts_of(db, round, user_id))[level]
            if hint == attempt.hints + 1 and not attempt.found and not attempt.gave_up:
                await plays.save_attempt(db, replace(attempt, hints=hint))
    return await progress(daily, round, user_id)


async def give_up(daily: Daily, round: Round, user_id: int, level: int) -> Hand:
    """The hand scores no more for this player, who keeps what it has scored so far."""
    if daily.is_open(round):
        async with daily.database.write() as db:
            await plays.lock_player(db, round.guild_id, user_id)
            attempt = (await plays.attempts_of(db, round, user_id))[level]
            await plays.save_attempt(db, replace(attempt, gave_up=True))
    return (await daily.hands(round.day))[level]


async def progress(daily: Daily, round: Round, user_id: int) -> Progress:
    hands = await daily.hands(round.day)
    async with daily.database.read() as db:
        attempts = await plays.attempts_of(db, round, user_id)
        player = await plays.player(db, round.guild_id, user_id)
        streak = scoring.current_streak(player, await rounds.last_binding_day(db, round.guild_id))
    return Progress(round, daily.is_open(round), hands, attempts, streak)


async def _add_to_totals(db: Connection, player: Player, day: int, points: int) -> None:
    who = player.guild_id, player.user_id
    totals = await boards.totals(db, *who, scoring.keys_needed(day))
    await boards.save_totals(db, *who, scoring.totals_after(totals, day, points))
