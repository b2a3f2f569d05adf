"""What every message passes on its way out: the spoiler guard, and then names and links."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import discord

from bot.games import spoilers
from bot.games.names import Names
from bot.services import Services
from bot.views import mentions
from bot.views.reply import Reply
from bot.views.words import _
from solver import Puzzle

CROWD = 50  # players; writing more names than this is too slow for the event loop


@dataclass(frozen=True)
class InPlay:
    """A puzzle that no public message may give away."""

    puzzle: Puzzle
    why_private: str  # a template, for a reply that would have
    withheld: Callable[[], Reply] | None = None  # in place of its solutions, even in private


class Gate:
    def __init__(
        self,
        client: discord.Client,
        services: Services,
        in_play: Callable[[int | None], Sequence[InPlay]],
    ) -> None:
        self._client, self._names = client, services.one(Names)
        self.in_play = in_play  # in a server. Like all below, it never waits for the database.
        self.languages: dict[int, str] = {}  # those that servers have chosen
        self.commands: dict[str, int] = {}  # the id of each that can be run, such as "setup daily"
        self.invite_url = ""

    def puzzles(self, guild_id: int | None) -> list[Puzzle]:
        return [each.puzzle for each in self.in_play(guild_id)]

    def language_of(self, guild_id: int) -> str:
        """For a message that nobody has asked for."""
        guild = self._client.get_guild(guild_id)
        return self.languages.get(guild_id) or str(guild.preferred_locale if guild else "en")

    async def for_asker(self, reply: Reply, guild_id: int | None, public: bool = False) -> Reply:
        """A public reply that would give something away turns private, and says why."""
        if public and (spoiled := await self._spoilers(reply, guild_id)):
            why = _(next(iter(spoiled.values())).why_private)
            reply = Reply(reply, f"-# 🤫 {why}", private=True)
        return await self._resolved(reply, guild_id)

    async def for_channel(self, post: Reply, guild_id: int) -> Reply:
        """A post cannot turn private, so whatever would give something away is held back."""
        spoiled = sorted(await self._spoilers(post, guild_id), key=len, reverse=True)

        def without_them(text: str) -> str:
            for each in spoiled:
                text = text.replace(each, "🤫 " + _("Held back: it gives away an open puzzle"))
            return text

        return await self._resolved(post.reworded(without_them), guild_id)

    async def _spoilers(self, reply: Reply, guild_id: int | None) -> dict[str, InPlay]:
        """Each text of the message that gives something away, with what that is."""
        if not reply.shows:
            return {}
        playing = self.in_play(guild_id)
        found = (
            (text, each)
            for each in playing
            for text, shown in reply.shows.items()
            if spoilers.gives_away(shown, each.puzzle)
        )
        return await asyncio.to_thread(lambda: dict(found))

    async def _resolved(self, reply: Reply, guild_id: int | None) -> Reply:
        players = mentions.players_in(reply)
        names = await self._names.of(guild_id, players)
        if len(players) > CROWD:
            return await asyncio.to_thread(mentions.resolved, reply, names, self.commands)
        return mentions.resolved(reply, names, self.commands)
