"""Runs races. A race is a row, so a restart or a second process carries on where it stands."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.games import retrying
from bot.games.errors import RefusedError
from bot.games.exclusion import refuse_excluded
from bot.games.race import dealer, rules, timeline
from bot.services import Services
from bot.store import players, posts, races, servers
from bot.store.database import Connection
from bot.store.races import Entry, Race
from bot.workers import BusyError
from solver import Puzzle, Verdict
from solver.phrases import Phrase

ROUNDS_KEPT = 1000  # of all servers, to tell a late answer that it is right
RUNNING = Phrase("A race is already running in this channel. Join in!")


class RaceOverError(RefusedError):
    """The race that a button belongs to has ended."""

    def __init__(self) -> None:
        super().__init__(Phrase("That race is over. Start another with `/race`."))


@dataclass(frozen=True)
class Scoreboard:
    """A race, and every player's entries in it so far."""

    race: Race
    entries: Sequence[Entry]


@dataclass(frozen=True)
class Submission:
    """An answer that was handed in, and what became of it."""

    ruling: timeline.Ruling
    race: Race
    best: Entry  # the player's, in that round
    points: int  # for that entry, as the round stands


class Races:
    def __init__(self, services: Services) -> None:
        self._services, self._database = services, services.database
        self.running: dict[int, Race] = {}  # by channel; a copy, for what must not wait
        self._past: deque[Race] = deque(maxlen=ROUNDS_KEPT)  # as each was when it left a round

    async def refresh(self) -> None:
        before = dict(self.running)
        async with self._database.read() as db:
            stored = {race.channel_id: race for race in await races.running(db)}
        for channel_id in before.keys() | stored.keys():
            if self.running.get(channel_id) is before.get(channel_id):  # else ours is newer
                self._remember(channel_id, stored.get(channel_id))

    def in_server(self, guild_id: int | None) -> list[Race]:
        return [race for race in self.running.values() if race.guild_id == guild_id]

    def find(self, guild_id: int | None, race_id: int) -> Race | None:
        return next((race for race in self.in_server(guild_id) if race.race_id == race_id), None)

    def puzzles(self, guild_id: int | None) -> list[Puzzle]:
        """What is being raced in a server."""
        return list(map(rules.puzzle_of, filter(timeline.in_a_round, self.in_server(guild_id))))

    def rounds_in(self, guild_id: int | None) -> list[Race]:
        """A server's races as they stood in each round that this process has seen, latest first."""
        past = [race for race in reversed(self._past) if race.guild_id == guild_id]
        return [race for race in self.in_server(guild_id) if race.number] + past

    async def wins(self, guild_id: int, user_id: int) -> int:
        async with self._database.read() as db:
            return (await players.player(db, guild_id, user_id)).race_wins

    async def admit(self, race: Race, playing: Sequence[Puzzle]) -> None:
        """Raises RefusedError if its channel is taken, its starter excluded or its hands few."""
        if race.channel_id in self.running:
            raise RefusedError(RUNNING)
        async with self._database.read() as db:
            await refuse_excluded(db, race.guild_id, race.starter_id)
        await dealer.need_hands(self._services, race, self._not_raced(race, playing))

    async def start(self, race: Race) -> Race:
        async with self._database.write() as db:
            await servers.lock(db, race.guild_id)  # so that the wins expire with the server
            race = replace(race, due_at=self._services.clock() + timeline.LEAD_IN)
            if not await races.begin(db, race):
                raise RefusedError(RUNNING)
        self._remember(race.channel_id, race)
        return race

    async def note_opening(self, seen: Race, message_id: int) -> None:
        async with self._database.write() as db:
            race = replace(await _locked(db, seen), opening_id=message_id)
            await races.save(db, race)
        self._remember(race.channel_id, race)

    async def stop(self, seen: Race) -> None:
        async with self._database.write() as db:
            race = timeline.stopped(await _locked(db, seen), self._services.clock())
            if race is None:
                raise RaceOverError
            await races.save(db, race)
        self._remember(race.channel_id, race)

    async def join(self, seen: Race, user_id: int, interaction_id: int) -> Entry:
        """Count a player in, for the round that `seen` shows. Gives their best entry in it."""
        async with self._database.write() as db:
            await _locked(db, seen)
            return await _take_part(db, seen, _blank(seen, seen.number, user_id, interaction_id))

    async def enter(
        self, seen: Race, number: int, user_id: int, interaction_id: int, verdict: Verdict
    ) -> Submission:
        """Record an answer to a round, by the interaction's own time."""
        tried, points = _blank(seen, number, user_id, interaction_id), 0
        async with self._database.write() as db:
            race = await _locked(db, seen)
            ruling, best = timeline.weigh(race, await _take_part(db, race, tried), tried, verdict)
            if ruling == "entered":
                await races.save_entry(db, best)
            if ruling == "entered" and not rules.is_sealed(race):
                entries = await races.entries_of(db, race)
                points = rules.scores(race, entries, number)[user_id]
                await races.save(db, race := timeline.with_deadline(race, entries))
        self._remember(race.channel_id, race)
        return Submission(ruling, race, best, points)

    async def scoreboard(self, race: Race) -> Scoreboard:
        async with self._database.read() as db:
            return Scoreboard(race, await races.entries_of(db, race))

    async def advance(self, seen: Race, playing: Sequence[Puzzle] = ()) -> Scoreboard | None:
        """Enter the phase that is due, and hold the race for the message that it then owes."""
        dealt, owed = None, None
        if seen.phase == "waiting" and timeline.has_more_rounds(seen):
            barred = self._not_raced(seen, playing)
            try:
                dealt = await dealer.next_round(self._services, seen, barred)
            except BusyError:
                return None  # it stays due
        async with self._database.write() as db:
            race, now = await races.lock(db, seen.channel_id), self._services.clock()
            if race and race == seen and race.due_at <= now:
                entries = await races.entries_of(db, race)
                race = timeline.next_phase(race, entries, dealt, now)
                await races.save(db, race := replace(race, due_at=now + retrying.LIVE_CLAIM))
                owed = Scoreboard(race, entries)
        self._remember(seen.channel_id, race)
        return owed

    async def delivered(self, seen: Race, message_id: int | None) -> None:
        """The message that the race owed is out. With no id it never can be, which ends it."""
        async with self._database.write() as db:
            race, now = await races.lock(db, seen.channel_id), self._services.clock()
            if race and timeline.stage(race) == timeline.stage(seen):  # else another process did it
                entries = await races.entries_of(db, race)
                if message_id is None or race.phase == "finishing":
                    await _finish(db, race, entries)
                    race = None
                else:
                    race = timeline.after_sending(race, entries, message_id, now)
                    await races.save(db, race)
        self._remember(seen.channel_id, race)

    def _not_raced(self, race: Race, playing: Sequence[Puzzle]) -> set[Puzzle]:
        """What is in play is not dealt, though two channels may race the same hand."""
        return set(playing) - set(self.puzzles(race.guild_id))

    def _remember(self, channel_id: int, race: Race | None) -> None:
        old = self.running.get(channel_id)
        if old and old.number and not (race and race.puzzle == old.puzzle):
            self._past.append(old)
        if race:
            self.running[channel_id] = race
        else:
            self.running.pop(channel_id, None)


def post_prefix(race: Race) -> str:
    """The start of the kind under which each of the race's messages is recorded."""
    return f"race {race.race_id} "


def _blank(race: Race, number: int, user_id: int, interaction_id: int) -> Entry:
    return Entry(race.guild_id, race.race_id, number, user_id, interaction_id)


async def _locked(db: Connection, seen: Race) -> Race:
    race = await races.lock(db, seen.channel_id)
    if race is None or race.race_id != seen.race_id or race.phase == "finishing":
        raise RaceOverError
    return race


async def _take_part(db: Connection, race: Race, blank: Entry) -> Entry:
    """The player's entry for the round, which is stored blank if they have none."""
    await refuse_excluded(db, race.guild_id, blank.user_id)
    await players.lock_player(db, race.guild_id, blank.user_id)  # their name is kept in that row
    return await races.entry_or(db, blank)


async def _finish(db: Connection, race: Race, entries: Sequence[Entry]) -> None:
    for user_id in rules.winners(race, entries) if race.phase == "finishing" else ():
        player = await players.lock_player(db, race.guild_id, user_id)
        await players.save_player(db, replace(player, race_wins=player.race_wins + 1))
    await races.remove(db, race)
    await posts.forget(db, race.guild_id, post_prefix(race))
