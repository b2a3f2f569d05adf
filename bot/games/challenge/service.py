"""Runs challenges. Each is a row, so a restart or a second process carries on where it stands."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.games import hands
from bot.games.challenge.proving import Proof
from bot.games.errors import RefusedError
from bot.games.hands import Hand
from bot.games.judging import Judged
from bot.services import Services
from bot.store import challenges, exclusions, players, posts, servers
from bot.store.challenges import Challenge, Find
from bot.store.database import Connection
from bot.store.records import Finders
from solver import Puzzle
from solver.phrases import Phrase

MOST_OPEN = 5  # in a server
CLAIM = timedelta(minutes=2)
RETRY = timedelta(minutes=1)
RETRY_LATER = timedelta(minutes=30)  # when an admin has to act first
GIVE_UP = timedelta(days=7)  # after its end, on a reveal that Discord refuses


@dataclass(frozen=True)
class Hunt:
    """A challenge, and what has been found: by everybody, or by one player."""

    challenge: Challenge
    hand: Hand
    finds: Sequence[Find] = ()  # the earliest first

    @property
    def solvers(self) -> list[int]:
        return list(dict.fromkeys(find.user_id for find in self.finds))

    @property
    def finders(self) -> dict[str, Finders]:
        """For each solution, how many found it, and who did first."""
        finders: dict[str, Finders] = {}
        for find in self.finds:
            so_far = finders.get(find.fingerprint, Finders(0, find.user_id))
            finders[find.fingerprint] = replace(so_far, count=so_far.count + 1)
        return finders


def post_kind(challenge: Challenge, which: str = "") -> str:
    return f"posed:{challenge.challenge_id}:{which}"


class Challenges:
    def __init__(self, services: Services) -> None:
        self._services = services
        # By server and id; a copy, for what must not wait for the database.
        self._known: dict[int, dict[int, Hunt]] = {}

    async def refresh(self) -> None:
        """Learn of what was posed or revealed before a restart, or by another process."""
        before = {id: hunt for server in self._known.values() for id, hunt in server.items()}
        async with self._services.database.read() as db:
            stored = await challenges.ids(db)
            new = await challenges.with_ids(db, stored - before.keys())
        for challenge in new:
            self._note(challenge)
        for id in before.keys() - stored:
            self._forget(before[id].challenge)

    def open_in(self, guild_id: int | None) -> list[Hunt]:
        now, known = self._services.clock(), self._known.get(guild_id or 0, {})
        return [hunt for hunt in known.values() if now < hunt.challenge.closes_at]

    def get(self, guild_id: int | None, challenge_id: int) -> Hunt:
        for hunt in self.open_in(guild_id):
            if hunt.challenge.challenge_id == challenge_id:
                return hunt
        raise _ended()

    async def admit(self, guild_id: int, user_id: int) -> None:
        """Refuses someone who may not pose one now, before a search is spent on it."""
        async with self._services.database.read() as db:
            await self._admit(db, guild_id, user_id)

    async def pose(
        self, ids: tuple[int, int, int, int], puzzle: Puzzle, proof: Proof, hours: int
    ) -> Challenge:
        """`ids` are those of the interaction, the server, the channel and the member."""
        now, total = self._services.clock(), len(proof.solutions) if proof.complete else None
        stored = hands.to_json(puzzle), json.dumps(proof.solutions)
        challenge = Challenge(*ids, *stored, total, now + timedelta(hours=hours), due_at=now)
        async with self._services.database.write() as db:
            await servers.lock(db, challenge.guild_id)  # so that two at once are counted in turn
            await self._admit(db, challenge.guild_id, challenge.starter_id)
            await players.lock_player(db, challenge.guild_id, challenge.starter_id)
            await challenges.save(db, challenge)
        self._note(challenge)
        return challenge

    async def progress(self, hunt: Hunt, user_id: int) -> Hunt:
        async with self._services.database.read() as db:
            return replace(hunt, finds=await challenges.finds_of(db, hunt.challenge, user_id))

    async def submit(self, hunt: Hunt, user_id: int, judged: Judged) -> tuple[Hunt, Find | None]:
        """Store a correct answer. Gives the player's finds, and the one that it repeats."""
        async with self._services.database.write() as db:
            challenge, now = await self._lock_open(db, hunt.challenge)
            await _refuse_excluded(db, challenge.guild_id, user_id)
            await players.lock_player(db, challenge.guild_id, user_id)
            own = await challenges.finds_of(db, challenge, user_id)
            earlier = next((each for each in own if each.fingerprint in judged.fingerprints), None)
            if earlier is None:
                solution = judged.fingerprints[0], str(judged.verdict.expression)
                own.append(
                    Find(challenge.guild_id, challenge.challenge_id, user_id, *solution, now)
                )
                await challenges.add_find(db, own[-1])
                await challenges.save(db, replace(challenge, due_at=now))
        return replace(hunt, finds=own), earlier

    async def end(self, seen: Challenge) -> None:
        async with self._services.database.write() as db:
            challenge, now = await self._lock_open(db, seen)
            await challenges.save(db, challenge := replace(challenge, closes_at=now, due_at=now))
        self._note(challenge)

    async def due(self) -> list[Challenge]:
        async with self._services.database.read() as db:
            return await challenges.due(db, self._services.clock())

    async def claim(self, challenge_id: int) -> tuple[Hunt, bool] | None:
        """Everybody's finds, and whether it has closed. None if another process has it."""
        async with self._services.database.write() as db:
            challenge, now = await challenges.lock(db, challenge_id), self._services.clock()
            if not challenge or now < max(challenge.due_at, challenge.claimed_until or now):
                return None
            await challenges.save(db, replace(challenge, claimed_until=now + CLAIM))
            hunt = replace(_hunt(challenge), finds=await challenges.finds_of(db, challenge))
        return hunt, challenge.closes_at <= now

    async def release(
        self, claimed: Challenge, message_id: int | None, retry: timedelta | None = None
    ) -> None:
        async with self._services.database.write() as db:
            if challenge := await challenges.lock(db, claimed.challenge_id):
                # A different time means that an answer or an early end came in between.
                due_at = (
                    challenge.due_at if challenge.due_at != claimed.due_at else claimed.closes_at
                )
                due_at = self._services.clock() + retry if retry else due_at
                changes = replace(challenge, due_at=due_at, claimed_until=None)
                await challenges.save(db, replace(changes, message_id=message_id))

    async def finish(self, challenge: Challenge) -> None:
        async with self._services.database.write() as db:
            await challenges.remove(db, challenge)
            await posts.forget(db, challenge.guild_id, post_kind(challenge))
        self._forget(challenge)

    async def _admit(self, db: Connection, guild_id: int, user_id: int) -> None:
        await _refuse_excluded(db, guild_id, user_id)
        others = await challenges.open_in(db, guild_id, self._services.clock())
        if any(each.starter_id == user_id for each in others):
            raise RefusedError(
                Phrase("You have a challenge open here. End it, or wait for its end.")
            )
        if len(others) >= MOST_OPEN:
            raise RefusedError(
                Phrase("This server has {count} challenges open, the most it can.", count=MOST_OPEN)
            )

    async def _lock_open(self, db: Connection, seen: Challenge) -> tuple[Challenge, datetime]:
        challenge, now = await challenges.lock(db, seen.challenge_id), self._services.clock()
        if challenge is None or challenge.closes_at <= now:
            raise _ended()
        return challenge, now

    def _note(self, challenge: Challenge) -> None:
        self._known.setdefault(challenge.guild_id, {})[challenge.challenge_id] = _hunt(challenge)

    def _forget(self, challenge: Challenge) -> None:
        known = self._known.get(challenge.guild_id, {})
        known.pop(challenge.challenge_id, None)
        if not known:
            self._known.pop(challenge.guild_id, None)


def _hunt(challenge: Challenge) -> Hunt:
    return Hunt(challenge, Hand(hands.from_json(challenge.puzzle), json.loads(challenge.solutions)))


def _ended() -> RefusedError:
    return RefusedError(Phrase("That challenge has ended. Pose your own with `/challenge`."))


async def _refuse_excluded(db: Connection, guild_id: int, user_id: int) -> None:
    if await exclusions.is_excluded(db, guild_id, user_id):
        raise RefusedError(Phrase("An admin has taken you out of this server's challenges."))
