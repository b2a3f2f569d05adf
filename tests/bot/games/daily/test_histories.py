"""The schedule's promises, over random histories of settings, pauses, outages and clock jumps.

Many histories run on the pure rules, and a few on the database with the real claims and recovery.
"""

import random
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.games.daily import admin, posting, recovery, schedule
from bot.games.daily.schedule import date_of
from bot.store import rounds, servers
from bot.store.records import Server
from tests.bot.games.world import CLUB

ZONES = "UTC Asia/Tokyo America/New_York Pacific/Kiritimati Pacific/Pago_Pago Australia/Lord_Howe"
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
LARGEST_SHIFT = 50 * HOUR  # by which a new time and zone together can move a day's post


class InMemory:
    def __init__(self, clock):
        self.clock, self.server, self.kept = clock, Server(CLUB), []

    @property
    def last(self):
        return self.kept[-1] if self.kept else None

    async def configure(self, changes):
        before, now = self.server, self.clock()
        self.server = replace(before, **changes, paused=False, changed_at=now)
        if first := schedule.starting_round(before, self.server, self.last, now):
            self.kept.append(first)
        elif self.last:
            self.kept[-1] = schedule.rescheduled(self.last, before, self.server, now)

    async def pause(self):
        self.server = replace(self.server, paused=True)

    async def tick(self):
        now = self.clock()
        for index, round in enumerate(self.kept[:-1]):
            if round.opens_at <= now < round.closes_at:  # a later post has recapped it
                self.kept[index] = replace(round, closes_at=now)
        for wrong in schedule.misdated(self.server, self.kept, now):
            self.kept.remove(wrong)
        if round := schedule.due_round(self.server, self.last, now):
            self.kept.append(round)
        return self.kept, schedule.next_post(self.server, self.last, now)


class InDatabase:
    def __init__(self, world):
        self.world, self.clock = world, world.clock

    async def configure(self, changes):
        await admin.configure(self.world.services, CLUB, changes)

    async def pause(self):
        await admin.pause(self.world.services, CLUB)

    async def tick(self):
        world = self.world
        await recovery.repair(world.services)  # each pass is the first after a start
        if await posting.due(world.services) and (state := await world.daily.claims.claim(CLUB)):
            await world.daily.claims.release(state.server, None, None)
        async with world.database.read() as db:
            due_at = (await servers.get(db, CLUB)).due_at
            return await rounds.from_day(db, CLUB, 0), due_at


class History:
    """Does things at random, and checks the rounds that open by a calendar of its own."""

    def __init__(self, bot, seed):
        self.bot, self.clock, self.random = bot, bot.clock, random.Random(seed)
        self.clock.advance(minutes=self.random.randrange(365 * 24 * 60))
        self.settings = {"channel_id": 1, "minute": 0, "zone": "UTC", "weekdays": 127}
        self.paused, self.dates, self.opened = False, [], {}
        self.changed = self.retimed = self.clock()

    async def play(self, events):
        await self.change()
        happenings = self.change, self.pause, self.outage, self.jump, self.wait
        for happen in self.random.choices(happenings, (4, 1, 1, 1, 6), k=events):
            await happen()

    async def change(self):
        choices = {
            "minute": self.random.choice([0, 150, 1439, self.random.randrange(1440)]),
            "zone": self.random.choice(ZONES.split()),
            "weekdays": self.random.choice([127, 31, 1, self.random.randrange(1, 128)]),
        }
        changes = {key: value for key, value in choices.items() if self.random.random() < 0.4}
        self.settings |= changes
        self.paused, self.changed = False, self.clock()
        if changes.keys() - {"weekdays"}:
            self.retimed = self.clock()
        await self.bot.configure(self.settings)
        await self.tick()

    async def pause(self):
        self.paused = True
        await self.bot.pause()
        await self.tick()

    async def outage(self):
        self.clock.advance(minutes=self.random.randrange(5 * 24 * 60))
        await self.tick()

    async def jump(self):
        """One pass with the clock ahead. Only what follows it is held to the promises."""
        right = self.clock()
        self.clock.advance(hours=self.random.choice([3, 20, 30, 80, 30 * 24, 400 * 24]))
        for round in (await self.bot.tick())[0]:
            self.opened.setdefault((round.day, round.opens_at), right)
        self.clock.now = right
        await self.tick()

    async def wait(self):
        start = self.clock()
        end = start + timedelta(minutes=self.random.randrange(8 * 24 * 60))
        while self.clock() < end:
            now = self.clock()
            early = any(round.opens_at > now for round in self.rounds)
            self.clock.now = min(
                end, self.due_at or end, now + timedelta(hours=1) if early else end
            )
            assert self.clock() > now
            await self.tick()
        if not self.paused:
            self.check_silence(start, end)

    async def tick(self):
        self.rounds, self.due_at = await self.bot.tick()
        for round in self.rounds:
            if (round.day, round.opens_at) not in self.opened:
                self.opened[round.day, round.opens_at] = self.clock()
                self.check_opening(date_of(round.day))

    def check_opening(self, date):
        today = self.local(self.clock())
        assert not self.paused
        assert self.plays(date), "a day off was posted"
        assert self.plays(today), "something was posted on a day off"
        assert date not in self.dates, "a date came twice"
        assert date <= today, "it is dated ahead"
        assert date >= max(today - DAY, self.local(self.changed)), "its date had passed"
        self.dates.append(date)

    def check_silence(self, start, end):
        """Each day's time brings its round, unless a new time or zone explains why not."""
        hour, zone = time(*divmod(self.settings["minute"], 60)), ZoneInfo(self.settings["zone"])
        for offset in range((end - start).days + 2):
            date = self.local(start) + offset * DAY
            at = datetime.combine(date, hour, zone).astimezone(UTC)
            if self.plays(date) and start < at <= end:
                explained = (self.accounts_for(round, date, at) for round in self.rounds)
                assert any(explained), f"nothing explains the silence on {date}"

    def accounts_for(self, round, date, at):
        opened = self.opened[round.day, round.opens_at]
        if date_of(round.day) == date and opened <= at:
            return True
        dated_further_east = 0 < (date_of(round.day) - date).days <= 2
        keeps_its_close = at < round.closes_at <= at + LARGEST_SHIFT
        return opened <= self.retimed and (dated_further_east or keeps_its_close)

    def local(self, moment):
        return moment.astimezone(ZoneInfo(self.settings["zone"])).date()

    def plays(self, date):
        return self.settings["weekdays"] >> date.weekday() & 1


async def test_the_rules(clock):
    opened, start = 0, clock()
    for seed in range(300):
        clock.now = start
        history = History(InMemory(clock), seed)
        await history.play(40)
        opened += len(history.dates)
    assert opened > 300 * 20


@pytest.mark.parametrize("seed", range(5))
async def test_the_scheduler(world, seed):
    history = History(InDatabase(world), seed)
    await history.play(40)
    assert len(history.dates) > 5
