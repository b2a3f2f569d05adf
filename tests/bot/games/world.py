"""The daily game with no Discord: a scheduler to run, players to play, and the posts it made."""

from collections import defaultdict
from dataclasses import replace
from datetime import timedelta

from bot.games.daily import admin, playing, posting, recovery, schedule, standings, uptime
from bot.games.daily.reminders import Reminder
from bot.games.daily.service import Daily
from bot.games.judging import judge
from bot.services import Services
from bot.store import posts

EASY, MEDIUM, HARD, BONUS = range(4)
ADA, BOB, CAM = 101, 102, 103
CLUB, SCHOOL = 1 << 22, 2 << 22  # with two shards, one on each


class World:
    def __init__(self, database, workers, clock):
        self.database, self.workers, self.clock = database, workers, clock
        self.posts = defaultdict(list)  # what each server's channel holds
        self.reminders = []
        self.faults = {}  # what sending to a server raises
        self.tries = []
        self.restart()

    def restart(self):
        """Forget all that is not in the database."""
        self.services = Services(self.database, self.workers, self.clock)
        self.daily = Daily(self.services)
        self.uptime = uptime.Uptime(self.database, self.clock)

    async def set_up(self, guild=CLUB, **settings):
        await admin.configure(self.services, guild, {"channel_id": guild + 1} | settings)
        await self.tick()

    async def tick(self):
        await self.uptime.beat(1, [0])
        for guild in await posting.due(self.services):
            await posting.advance(self.services, self.daily, guild, self.deliver)

    async def run(self, step=timedelta(hours=1), **span):
        end = self.clock() + timedelta(**span)
        while self.clock() < end:
            self.clock.now = min(end, self.clock() + step)
            await self.tick()

    async def stay_down(self, **span):
        self.clock.advance(**span)
        self.restart()
        await recovery.repair(self.services)
        await self.daily.refresh()
        await self.tick()

    async def deliver(self, delivery):
        post = delivery.post
        self.tries.append(post)
        if fault := self.faults.get(post.guild_id):
            raise fault
        sent = replace(post, message_id=len(self.tries))
        async with self.database.write() as db:
            await posts.save(db, [sent])
        kept = self.reminders if isinstance(delivery, Reminder) else self.posts[post.guild_id]
        kept.append(delivery)
        return sent

    def dates(self, guild=CLUB):
        """The date of each challenge posted, as "06-01"."""
        posts = [each.post for each in self.posts[guild] if each.open_round]
        return [f"{schedule.date_of(post.day):%m-%d}" for post in posts]

    def times(self, guild=CLUB):
        """When each post was sent, in UTC."""
        return [f"{each.post.tried_at:%m-%d %H:%M}" for each in self.posts[guild]]

    async def answer(self, user, level=EASY, guild=CLUB, day=None, solution=0):
        round = await self.daily.round(guild, day)
        hands = await self.daily.hands(round)
        [judged] = judge([hands[level].puzzle], str([*hands[level].solutions.values()][solution]))
        return await playing.submit(self.services, self.daily, round, user, level, judged)

    async def stats(self, user, guild=CLUB):
        return await standings.stats(self.services, guild, user)

    async def board(self, period, guild=CLUB):
        board = await standings.leaderboard(self.services, guild, ADA, period)
        return [(place.rank, place.points, *place.user_ids) for place in board.places]
