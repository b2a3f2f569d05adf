"""Runs races. A race is a row, so a restart or a second process carries on where it stands."""

import secrets
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, replace

from bot.games import practice
from bot.games.race import rules, timeline
from bot.games.race.timeline import Result
from bot.jobs import Cards
from bot.services import Services
from bot.store import players, races, servers
from bot.store.database import Connection
from bot.store.races import Entry, Race
from solver import Puzzle
from solver.checking.verdicts import Verdict


class ExcludedError(Exception):
    """An admin has taken this player out of the races."""


class RoundOverError(Exception):
    """The round that a button belongs to takes no more answers."""


@dataclass(frozen=True)
class Announcement:
    """A race that owes its channel a message."""

    race: Race
    entries: Sequence[Entry]


class Races:
    def __init__(
        self, services: Services, barred: Callable[[], Awaitable[Collection[Cards]]]
    ) -> None:
        self.database, self.workers, self.clock = (
            services.database,
            services.workers,
            services.clock,
        )
        self._barred = barred
        self.running: dict[int, Race] = {}  # by channel; a copy, for what must not wait

    async def refresh(self) -> None:
        before = dict(self.running)
        async with self.database.read() as db:
            stored = {race.channel_id: race for race in await races.running(db)}
        for channel_id in before.keys() | stored.keys():
            if self.running.get(channel_id) is before.get(channel_id):  # else ours is newer
                self._note(channel_id, stored.get(channel_id))

    def open_round(self, channel_id: int, race_id: int, number: int) -> Race:
        race = self.running.get(channel_id)
        if not (race and timeline.takes_answers(race, race_id, number)):
            raise RoundOverError
        return race

    def puzzles(self, guild_id: int | None) -> list[Puzzle]:
        """What is being raced in a server."""
        here = (race for race in self.running.values() if race.guild_id == guild_id)
        return [rules.puzzle_of(race) for race in here if race.phase in ("asking", "open")]

    async def start(self, race: Race) -> Race:
        """Gives the channel's race, which is another if one was running."""
        async with self.database.write() as db:
            await _admit(db, race, race.starter_id)
            await servers.lock(db, race.guild_id)  # so that the wins expire with the server
            await races.begin(db, race)
            race = await races.lock(db, race.channel_id) or race
        self._note(race.channel_id, race)
        return race

    async def stop(self, channel_id: int, race_id: int) -> None:
        async with self.database.write() as db:
            race = await races.lock(db, channel_id)
            if race and race.race_id == race_id:
                due_at = self.clock() if race.phase in ("waiting", "open") else race.due_at
                await races.save(db, race := replace(race, stopped=True, due_at=due_at))
        self._note(channel_id, race)

    async def enter(
        self, seen: Race, user_id: int, interaction_id: int, verdict: Verdict
    ) -> Result:
        """Record an answer to the round that `seen` shows, by the interaction's own time."""
        async with self.database.write() as db:
            race = await races.lock(db, seen.channel_id)
            if not (race and timeline.takes_answers(race, seen.race_id, seen.number)):
                raise RoundOverError
            await _admit(db, race, user_id)
            earlier = await races.entry_of(db, race, user_id)
            result = timeline.judge(race, earlier, user_id, interaction_id, verdict)
            if result.kind != "late":
                await races.save_entry(db, result.entry)
            if result.kind == "entered" and not rules.FORMATS[race.game].sealed:
                # The round ends here, unless an answer sent even earlier is still on its way.
                race = replace(race, closes_at=timeline.sent_at(interaction_id))
                race = replace(race, due_at=min(race.due_at, self.clock() + timeline.GRACE))
                await races.save(db, race)
        self._note(race.channel_id, race)
        return result

    async def advance(self, seen: Race) -> Announcement | None:
        """Take the step that is due, and hold the race for the message that it then owes."""
        dealt = await self._deal(seen) if seen.phase == "waiting" else None
        news = None
        async with self.database.write() as db:
            race, now = await races.lock(db, seen.channel_id), self.clock()
            if race and race == seen and race.due_at <= now:
                entries = await races.entries_of(db, race)
                race = replace(
                    timeline.stepped(race, entries, dealt, now), due_at=now + timeline.RETRY
                )
                await races.save(db, race)
                news = Announcement(race, entries)
        self._note(seen.channel_id, race)
        return news

    async def delivered(self, news: Announcement, message_id: int | None) -> None:
        """The announcement is out. With no id it never can be, which ends the race."""
        async with self.database.write() as db:
            race, now = await races.lock(db, news.race.channel_id), self.clock()
            if not race or timeline.step_of(race) != timeline.step_of(news.race):
                pass  # another process got there first
            elif message_id is None or race.phase == "finishing":
                await _finish(db, race)
                race = None
            else:
                await races.save(db, race := timeline.after_sending(race, message_id, now))
        self._note(news.race.channel_id, race)

    async def _deal(self, race: Race) -> tuple[str, str] | None:
        if race.stopped or race.number == race.rounds:
            return None
        wish, barred = practice.Wish(race.game, large=race.large), await self._barred()
        return await self.workers.chore(practice.deal_round, wish, barred, secrets.randbits(64))

    def _note(self, channel_id: int, race: Race | None) -> None:
        if race:
            self.running[channel_id] = race
        else:
            self.running.pop(channel_id, None)


async def _admit(db: Connection, race: Race, user_id: int) -> None:
    if user_id in await servers.excluded(db, race.guild_id):
        raise ExcludedError


async def _finish(db: Connection, race: Race) -> None:
    for user_id in rules.winners(race, await races.entries_of(db, race)):
        player = await players.lock_player(db, race.guild_id, user_id)
        await players.save_player(db, replace(player, race_wins=player.race_wins + 1))
    await races.remove(db, race)
