"""All that scoring reads and writes, for many players in the same few statements."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import insert, select

from bot.store import rounds
from bot.store.database import Connection, add, among, put, record
from bot.store.records import Attempt, Player, Round
from bot.store.schema import answers, attempts, exclusions, players, scores
from bot.store.schema import rounds as round_rows
from bot.store.scores import totals as totals_of


@dataclass(frozen=True)
class PlayerRound:
    """Where one player stands in a round."""

    player: Player
    streak_cutoff: int | None  # before this round
    attempts: Sequence[Attempt]
    found: dict[tuple[int, str], str]  # how each solution was written, by level and fingerprint
    totals: dict[str, int]
    excluded: bool

    def wrote(self, level: int, fingerprints: Sequence[str]) -> str:
        """How the player wrote one of these solutions, if they have any of them."""
        return next(
            (self.found[level, key] for key in fingerprints if (level, key) in self.found), ""
        )


@dataclass(frozen=True)
class Credit:
    """A new solution, with the rows that it changes."""

    fingerprint: str
    expression: str
    answered_at: datetime
    player: Player
    attempt: Attempt
    totals: dict[str, int]


_earlier = round_rows.alias()
_STREAK_CUTOFFS = select(
    round_rows.c.guild_id,
    round_rows.c.day,
    select(_earlier.c.day)
    .filter_by(guild_id=round_rows.c.guild_id, breaks_streaks=True)
    .where(_earlier.c.day < round_rows.c.day)
    .order_by(_earlier.c.day.desc())
    .limit(1)
    .scalar_subquery(),
).where(among(round_rows, "guild_id", "day"))
_PLAYERS = (
    select(players)
    .where(among(players, "guild_id", "user_id"))
    .order_by(*players.primary_key)  # one order for everyone's locks, or two could deadlock
    .with_for_update()
)
_ATTEMPTS = select(attempts).where(among(attempts, "guild_id", "day", "user_id"))
_ANSWERS = select(answers).where(among(answers, "guild_id", "day", "user_id"))
_EXCLUDED = select(exclusions).where(among(exclusions, "guild_id", "user_id"))
_ADD_ANSWERS = insert(answers)


async def lock(
    db: Connection, wanted: Sequence[tuple[Round, int]], periods: Collection[str]
) -> list[PlayerRound]:
    """Each player's state in their round, held until the transaction ends."""
    keys = [(round.guild_id, round.day, user_id) for round, user_id in wanted]
    guilds, days, users = (list(set(column)) for column in zip(*keys, strict=True))
    where = {"guild_id": guilds, "day": days, "user_id": users}

    held: dict[tuple[int, int], Player] = {}
    while missing := sorted({(guild, user) for guild, _, user in keys} - held.keys()):
        # This repeats only if a player erases their data between the two statements.
        await add(db, players, *(vars(Player(*who)) for who in missing))
        held = {
            (row.guild_id, row.user_id): record(Player, row)
            for row in await db.execute(_PLAYERS, where)
        }
    cutoffs = {(guild, day): last for guild, day, last in await db.execute(_STREAK_CUTOFFS, where)}
    tried = {
        (row.guild_id, row.day, row.user_id, row.level): record(Attempt, row)
        for row in await db.execute(_ATTEMPTS, where)
    }
    found: dict[tuple[int, ...], dict[tuple[int, str], str]] = defaultdict(dict)
    if tried:  # no answer is stored without its attempt
        for row in await db.execute(_ANSWERS, where):
            found[row.guild_id, row.day, row.user_id][row.level, row.fingerprint] = row.expression
    totals = await totals_of(db, guilds, users, list(periods))
    excluded = {(row.guild_id, row.user_id) for row in await db.execute(_EXCLUDED, where)}
    return [
        PlayerRound(
            held[guild, user],
            cutoffs.get((guild, day)),
            [
                tried.get((guild, day, user, n)) or Attempt(guild, day, user, n)
                for n in range(round.levels)
            ],
            found[guild, day, user],
            totals[guild, user],
            (guild, user) in excluded,
        )
        for (guild, day, user), (round, _) in zip(keys, wanted, strict=True)
    ]


async def save(db: Connection, credits: Sequence[Credit]) -> None:
    if not credits:
        return
    known = [vars(each.attempt) | vars(each) for each in credits]
    await db.execute(_ADD_ANSWERS, [{c.name: row[c.name] for c in answers.c} for row in known])
    await put(db, attempts, *(vars(each.attempt) for each in credits))
    rows: list[dict[str, object]] = [
        {"guild_id": who.guild_id, "period": period, "user_id": who.user_id, "points": points}
        for who, totals in ((each.player, each.totals) for each in credits)
        for period, points in totals.items()
    ]
    await put(db, scores, *rows)
    if firsts := [each for each in credits if each.attempt.found == 1]:
        await put(db, players, *(vars(each.player) for each in firsts))
        await rounds.mark_stale(db, *{(each.attempt.guild_id, each.attempt.day) for each in firsts})
