"""Runs challenges. Each is a row, so a restart or a second process carries on where it stands."""

import json
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.games import hands, retrying, spoilers
from bot.games.challenge.proving import Proof
from bot.games.errors import RefusedError
from bot.games.exclusion import refuse_excluded
from bot.games.judging import Judged
from bot.services import Services
from bot.store import challenges, players, posts, servers
from bot.store.challenges import Challenge, Find
from bot.store.database import Connection
from bot.store.records import Finders
from solver import Puzzle
from solver.phrases import Phrase

MOST_OPEN = 5  # in a server
ENDED_KEPT = 500  # in all servers, to tell a late answer that it is right
GIVE_UP = timedelta(days=7)  # after its end, on a reveal that Discord refuses
IN_PLAY = Phrase("That puzzle is being played here already. Pose another.")


@dataclass(frozen=True)
class Hunt:
    """A challenge, and what has been found: by everybody, or by one player."""

    challenge: Challenge
    puzzle: Puzzle
    finds: Sequence[Find] = ()  # the earliest first

    @property
    def solutions(self) -> dict[str, str]:
        """By fingerprint. Those that were found are written as their first finders did."""
        listed: dict[str, str] = json.loads(self.challenge.solutions)
        return listed | {find.fingerprint: find.expression for find in self.finds[::-1]}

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
        self._ended: deque[Hunt] = deque(maxlen=ENDED_KEPT)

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

    def closed_in(self, guild_id: int | None) -> list[Hunt]:
        """Those that this process has seen close."""
        ended = [hunt for hunt in self._ended if hunt.challenge.guild_id == guild_id]
        known = self._known.get(guild_id or 0, {}).values()
        return ended + [hunt for hunt in known if hunt not in self.open_in(guild_id)]

    def get(self, guild_id: int | None, challenge_id: int) -> Hunt:
        for hunt in self.open_in(guild_id):
            if hunt.challenge.challenge_id == challenge_id:
                return hunt
        raise _ended()

    async def admit(self, guild_id: int, user_id: int, puzzle: Puzzle) -> None:
        """Refuses someone who may not pose one now, before a search is spent on it."""
        async with self._services.database.read() as db:
            await self._admit(db, guild_id, user_id, puzzle)

    async def pose(
        self, ids: tuple[int, int, int, int], puzzle: Puzzle, proof: Proof, hours: int
    ) -> Challenge:
        """`ids` are those of the interaction, the server, the channel and the member."""
        now = self._services.clock()
        total = len(proof.solutions) if proof.status == "complete" else None
        stored = hands.to_json(puzzle), json.dumps(proof.solutions)
        challenge = Challenge(*ids, *stored, total, now + timedelta(hours=hours), due_at=now)
        async with self._services.database.write() as db:
            await servers.lock(db, challenge.guild_id)  # so that two at once are counted in turn
            await self._admit(db, challenge.guild_id, challenge.starter_id, puzzle)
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
            await refuse_excluded(db, challenge.guild_id, user_id)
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
            if not (
                challenge and retrying.is_claimable(challenge.due_at, challenge.claimed_until, now)
            ):
                return None
            await challenges.save(db, replace(challenge, claimed_until=now + retrying.CLAIM))
            hunt = replace(_hunt(challenge), finds=await challenges.finds_of(db, challenge))
        return hunt, challenge.closes_at <= now

    async def release(
        self, claimed: Challenge, closed: bool, sent: int | None, trouble: str | None
    ) -> None:
        """After a try to send what it owed. One that has been revealed is then removed."""
        now = self._services.clock()
        hopeless = trouble != retrying.PASSING and now - claimed.closes_at > GIVE_UP
        done = closed and (hopeless or not trouble)
        async with self._services.database.write() as db:
            if done:
                await challenges.remove(db, claimed)
                await posts.forget(db, claimed.guild_id, post_kind(claimed))
            elif stored := await challenges.lock(db, claimed.challenge_id):
                # A different time means that an answer or an early end came in between.
                due_at = stored.due_at if stored.due_at != claimed.due_at else claimed.closes_at
                due_at = now + retrying.wait_after(trouble) if trouble else due_at
                stored = replace(stored, due_at=due_at, claimed_until=None)
                await challenges.save(db, replace(stored, message_id=stored.message_id or sent))
        if done:
            self._forget(claimed)

    async def _admit(self, db: Connection, guild_id: int, user_id: int, puzzle: Puzzle) -> None:
        await refuse_excluded(db, guild_id, user_id)
        others = await challenges.open_in(db, guild_id, self._services.clock())
        if any(each.starter_id == user_id for each in others):
            raise RefusedError(
                Phrase("You have a challenge open here. End it, or wait for its end.")
            )
        if any(spoilers.is_same(puzzle, hands.from_json(each.puzzle)) for each in others):
            raise RefusedError(IN_PLAY)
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
        if hunt := known.pop(challenge.challenge_id, None):
            self._ended.append(hunt)
        if not known:
            self._known.pop(challenge.guild_id, None)


def _hunt(challenge: Challenge) -> Hunt:
    return Hunt(challenge, hands.from_json(challenge.puzzle))


def _ended() -> RefusedError:
    return RefusedError(Phrase("That challenge has ended. Pose your own with `/challenge`."))
