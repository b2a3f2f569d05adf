"""What a player can do in a round: answer, take a hint, give a hand up, share, look back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.games.coaching import Review
from bot.games.daily import personal, scoring
from bot.games.daily.score_writer import Answer
from bot.games.daily.service import Daily
from bot.games.errors import RefusedError
from bot.games.exclusion import refuse_excluded
from bot.games.hands import Studied
from bot.games.judging import Judged
from bot.services import Services
from bot.store import exclusions, players, rounds
from bot.store.records import PERSONAL, Attempt, Round, Share
from solver import explain
from solver.phrases import Phrase


@dataclass(frozen=True)
class Progress:
    round: Round
    open: bool
    hands: Sequence[Studied]
    attempts: Sequence[Attempt]  # one for each hand
    streak: int
    excluded: bool

    @property
    def points(self) -> int:
        return sum(attempt.points for attempt in self.attempts)


@dataclass(frozen=True)
class Scored:
    """What became of a correct answer."""

    result: Literal["scored", "repeat", "gave_up", "closed"]
    level: int
    expression: str
    review: Review
    progress: Progress
    points: int = 0
    earlier: str = ""  # for a repeat, how the player wrote it the first time


async def submit(
    services: Services, daily: Daily, round: Round, user_id: int, level: int, judged: Judged
) -> Scored:
    """Score a correct answer. When this returns, the answer is stored."""
    expression = str(judged.verdict.expression)
    hands = await daily.hands(round)
    ideas = hands[level].ideas
    idea = (
        ideas.get(judged.fingerprints[0])
        or explain(hands[level].puzzle, judged.verdict.expression).idea
    )
    review = Review(idea, any(each != idea for each in ideas.values()))
    if not round.is_open(now := services.clock()):
        return Scored(
            "closed", level, expression, review, await progress(services, daily, round, user_id)
        )
    answer = Answer(round, user_id, level, judged.fingerprints, expression, now)
    before, credit = await daily.score_writer.record(answer)
    attempts = list(before.attempts)
    streak = scoring.current_streak(before.player, before.streak_cutoff)
    after = Progress(round, True, hands, attempts, streak, before.excluded)
    if credit:
        points, attempts[level] = scoring.worth(attempts[level]), credit.attempt
        after = replace(after, attempts=attempts, streak=credit.player.streak)
        return Scored("scored", level, expression, review, after, points)
    if earlier := before.wrote(level, judged.fingerprints):
        return Scored("repeat", level, expression, review, after, earlier=earlier)
    return Scored("gave_up", level, expression, review, after)


async def take_hint(services: Services, round: Round, user_id: int, level: int, hint: int) -> None:
    """Climb to hint number `hint`. Naming it makes a double click cost one hint, not two."""

    def climb(attempt: Attempt) -> Attempt:
        return replace(attempt, hints=hint) if hint == scoring.next_hint(attempt) else attempt

    await _change_attempt(services, round, user_id, level, climb)


async def give_up(services: Services, round: Round, user_id: int, level: int) -> None:
    """The hand scores no more for this player, who keeps what it has scored so far."""
    await _change_attempt(services, round, user_id, level, lambda a: replace(a, gave_up=True))


async def claim_share(
    services: Services, now: Progress, guild_id: int | None, user_id: int
) -> Share | None:
    """A player has one share a round. Gives the earlier one, if this is not the first."""
    solved = sum(attempt.found > 0 for attempt in now.attempts)
    if not solved:
        raise RefusedError(Phrase("Solve a hand first. Then there is something to share."))
    async with services.database.write() as db:
        await refuse_excluded(db, guild_id, user_id)
        return await players.add_share(
            db, Share(now.round.guild_id, now.round.day, user_id, solved)
        )


async def note_share(
    services: Services, round: Round, user_id: int, where: tuple[int, int]
) -> None:
    """`where` is its channel and its message."""
    async with services.database.write() as db:
        await players.place_share(db, round, user_id, *where)


async def progress(services: Services, daily: Daily, round: Round, user_id: int) -> Progress:
    hands, now = await daily.hands(round), services.clock()
    async with services.database.read() as db:
        attempts = await players.attempts_of(db, round, user_id)
        player = await players.player(db, round.guild_id, user_id)
        if round.guild_id == PERSONAL:
            cutoff: int | None = personal.streak_cutoff(personal.round_of(player, now).day)
        else:
            cutoff = await rounds.streak_cutoff(db, round.guild_id)
        excluded = await exclusions.is_excluded(db, round.guild_id, user_id)
    streak = scoring.current_streak(player, cutoff)
    return Progress(round, round.is_open(now), hands, attempts, streak, excluded)


async def _change_attempt(
    services: Services, round: Round, user_id: int, level: int, change: Callable[[Attempt], Attempt]
) -> None:
    if round.is_open(services.clock()):
        async with services.database.write() as db:
            await players.lock_player(db, round.guild_id, user_id)
            attempt = (await players.attempts_of(db, round, user_id))[level]
            if (changed := change(attempt)) != attempt:
                await players.save_attempt(db, changed)
