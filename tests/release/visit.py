"""Players come back to what a release left, and follow a list of steps. The README has its keys."""

from tests.bot.process.watching import all_quiet, racing_until
from tests.loopback import Player, payloads, skip, text
from tests.loopback.interactions import FORM


class Visit:
    def __init__(self, old, discord, database, folder):
        self.old, self.discord, self.database, self.folder = old, discord, database, folder
        self.pressed = set()  # custom ids
        self._read = {message["id"] for message in old["messages"].values()}  # of public posts

    async def follow(self, steps):
        for step in steps:
            shown = await (self._act(step) if "who" in step else self._wait(step))
            missing = [each for each in self._words(step, "sees") if each not in shown]
            unwanted = [each for each in self._words(step, "lacks") if each in shown]
            assert (missing, unwanted) == ([], []), f"{step}\n{shown}"

    async def press(self, name, message, which):
        """What the button brings up. A `name` of None is a stranger."""
        player = self._player(name, message["channel_id"])
        pressed = await player.press(dict(message), which)  # so that the record stays as it is
        self.pressed.add(pressed.payload["data"]["custom_id"])
        first = await pressed.response()
        if first["type"] == FORM:
            return "\n".join(payloads.words(first["data"]))
        return text(await pressed.reply())

    async def _act(self, step):
        if "press" in step:
            message, label = step["press"]
            return await self.press(step["who"], self.old["messages"][message], label)
        player = self._player(step["who"], self._channel_id(step))
        if "form" in step:
            asked = await player.send_form(*self.old["forms"][step["form"]].values())
        else:
            asked = await player.slash(step["slash"], **step.get("options", {}))
        return text(await asked.reply())

    async def _wait(self, step):
        """The text of the next public message that has what the step `sees`."""

        def posted():
            for message in self.discord.channels.history(self._channel_id(step)):
                shown = text(message)
                fits = all(each in shown for each in self._words(step, "sees"))
                if fits and message["id"] not in self._read:
                    self._read.add(message["id"])
                    return shown
            return None

        if "skip" in step:
            await all_quiet(self.database)
            skip(self.folder, **step["skip"])
        return await racing_until(posted, self.database, self.folder)

    def _words(self, step, key):
        return [each.format(**self.old["players"]) for each in step.get(key, ())]

    def _channel_id(self, step):
        place = step.get("in", 0)
        return None if place == "dm" else self.old["channels"][place]

    def _player(self, name, channel_id):
        guild = next((each for each in self.discord.guilds if each.channel_id == channel_id), None)
        player = Player(self.discord, guild, name=(name or "stranger").title(), admin=name == "ada")
        player.user["id"] = self.old["players"].get(name, player.user["id"])
        player.channel["id"] = channel_id or player.channel["id"]
        return player
