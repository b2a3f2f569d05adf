"""People in a channel, and what they see."""

import json
import re
from dataclasses import dataclass
from datetime import timedelta

from bot.client import Make24
from bot.games.daily.service import Daily
from bot.games.names import Names
from bot.games.race.service import Races
from tests.loopback.payloads import walk


def parts(message):
    return list(walk([each.to_dict() for each in message.components]))


def text(message):
    """What a message says. A clickable command reads as `/name`."""
    texts = [part["content"] for part in parts(message) if "content" in part]
    said = "\n".join(texts) or message.content
    return re.sub(r"</([a-z ]+):\d+>", r"`/\1`", said)


def labels(message):
    return [part["label"] for part in parts(message) if "label" in part]


def pictures(message):
    """The description of each picture that it shows."""
    return [part["description"] for part in parts(message) if "media" in part]


class Seen:
    """What an interaction left on the screen."""

    def __init__(self, result):
        assert result.acknowledged
        self.result, self.form = result, result.modal
        if not self.form:
            last = (result.followups or [result.response])[-1]
            self.message, self.private = last.message, last.ephemeral
            self.text, self.buttons = text(self.message), labels(self.message)


@dataclass
class Person:
    actor: object
    channel: object
    name: str

    @property
    def mention(self):
        return self.actor.mention

    async def slash(self, name, /, **options):
        return Seen(await self.actor.slash(self.channel, name, **options))

    async def press(self, where, label):
        message = where.message if isinstance(where, Seen) else where
        return Seen(await self.actor.click(message, label=label))

    async def export(self):
        """What `/mydata export` gives."""
        [file] = [
            p["file"] for p in parts((await self.slash("mydata export")).message) if "file" in p
        ]
        return json.loads(self.actor._env.backend.cdn.get(file["url"]))

    async def play(self, where, level):
        """Press the button beside a hand."""
        message = where.message if isinstance(where, Seen) else where
        ids = [part["accessory"]["custom_id"] for part in parts(message) if "accessory" in part]
        return Seen(await self.actor.click(message, custom_id=ids[level]))

    async def tap_out(self, seen, keys):
        """Tap keys such as "8 ÷ 3" on a board. Of equal keys, the first."""
        for key in keys.split():
            custom_id = next(p["custom_id"] for p in parts(seen.message) if p.get("label") == key)
            seen = Seen(await self.actor.click(seen.message, custom_id=custom_id))
        return seen

    async def submit(self, opened, answer):
        return Seen(await self.actor.submit_modal(opened.result, {"answer": answer}))

    async def answer(self, where, answer, label="Type it"):
        return await self.submit(await self.press(where, label), answer)


class Scene:
    expected_errors = 0

    def __init__(self, env, guild, channel):
        self.env, self.guild, self.channel = env, guild, channel

    def join(self, name, *roles):
        member = self.guild.add_member(self.env.create_user(name), roles=roles)
        return Person(member, self.channel, name)

    @property
    def bot(self):
        return self.env.bot

    @property
    def daily(self):
        return self.bot.services.one(Daily)

    @property
    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    @property
    def post(self):
        return [message for message in self.public if "## Make24 #" in text(message)][-1]

    @property
    def hands(self):
        return self.daily.in_play(self.guild.id)[1]

    def solution(self, level, index=0):
        return str([*self.hands[level].solutions.values()][index])

    def cards(self, level):
        return " ".join(map(str, self.hands[level].cards))

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def skip(self, seconds):
        """Like `wait`, with one turn of the scheduler at the end in place of one a second."""
        await self.bot.scheduler.stop()
        self.env.backend.advance_clock(seconds)
        self.bot.scheduler.loop._current_loop = 1  # a turn of the urgent posts alone
        with self.env._bot_scope():  # so that settling waits for it
            self.bot.scheduler.loop.start()
        await self.env.settle()

    async def restart(self, after=0):
        """Replace the process, which stays down for `after` seconds."""
        old = self.bot
        await old.scheduler.stop()
        await old.services.one(Names).save(settling=timedelta())
        await self.env.settle()
        self.env.backend.advance_clock(after)
        new = Make24(old.services.database, old.services.workers, shard_count=1, clock=self.env.now)
        await self.env.restart_bot(new)

    async def next_day(self):
        closes_at = self.daily.in_play(self.guild.id)[0].closes_at
        await self.restart(after=(closes_at - self.env.now()).total_seconds() + 1)
        await self.wait(11)


async def until(scene, words):
    """Skip from one step of the channel's race to the next, until its last message has these."""
    for _ in range(30):
        if words in text(last := scene.public[-1]):
            return last
        race = scene.bot.services.one(Races).running.get(scene.channel.id)
        await scene.skip(max(0, (race.due_at - scene.env.now()).total_seconds()) if race else 1)
    raise AssertionError(f"never saw {words!r}, only {text(last)!r}")
