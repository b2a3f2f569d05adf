"""What a player is told when something fails."""

from typing import Literal

from discord import ButtonStyle
from discord.app_commands import TransformerError

from bot.crowd.admission import OverloadedError
from bot.crowd.budgets import ServerBudgetError, SlowDownError
from bot.games.daily.service import NoRoundError
from bot.games.errors import RefusedError
from bot.store.database import StoreError
from bot.times.when import UnreadableError
from bot.times.zones import AmbiguousZoneError
from bot.views.reply import Button, Reply
from bot.views.setup import lacking, next_daily
from bot.views.words import _, moment, told, translated
from bot.workers import AlreadySearchingError, BusyError, WorkerDiedError
from solver import PuzzleError
from solver.front_end import excerpt
from solver.phrases import N_, Phrase


class UnknownActionError(Exception):
    """A button that this release did not make."""


class StrangerError(Exception):
    """The command needs the bot to be a member of the server."""


class UnpostableError(Exception):
    """The bot cannot send messages in a channel, whatever its permissions."""

    def __init__(self, reason: Literal["kind", "locked", "private"]) -> None:
        self.reason = reason


class LackingError(Exception):
    """The bot needs these permissions to send messages in a channel."""

    def __init__(self, channel_id: int, permissions: list[str]) -> None:
        self.channel_id, self.permissions = channel_id, permissions


EXPECTED: dict[type[Exception], str] = {
    AlreadySearchingError: N_("Your last search is still running. Try again once it is done."),
    BusyError: N_("I'm busy with other searches. Please try again in a moment."),
    MemoryError: N_(
        "That search needs more memory than I have here. Try fewer numbers or targets."
    ),
    NoRoundError: N_("No daily challenge is open here. Your personal one is in a DM with me."),
    OverloadedError: N_("I'm very busy, so that was not saved. Please try again in a moment."),
    SlowDownError: N_("Please slow down. That was not saved: try again in a few seconds."),
    StoreError: N_("I can't reach my database, so that was not saved. Please try again shortly."),
    StrangerError: N_("I need to be a member of this server for that. An admin can add me."),
    TimeoutError: N_("That took too long. Please try again."),
    TransformerError: N_("I can't see that channel. If it is an archived thread, reopen it first."),
    UnknownActionError: N_("I don't know that button. Please run the command again."),
    WorkerDiedError: N_("That search was interrupted. Please try again."),
}
UNPOSTABLE = {
    "kind": N_("I can't post there. Use a text channel, a thread or a voice channel's chat."),
    "locked": N_("That thread is locked, so I can't post there. Unlock it, or use another."),
    "private": N_("I'm not in that private thread. Mention me there to add me, then try again."),
}
UNREADABLE = {
    "time": N_("I can't read “{text}” as a time. Try 9, 9:30, 9pm or 21:00."),
    "timezone": N_("I don't know the time zone “{text}”. Type a city and pick from the list."),
    "days": N_("I can't read “{text}” as days. Try every day, weekdays, or mon wed fri."),
}


def explain(error: BaseException) -> str | None:
    """None for an error that should not happen."""
    if isinstance(error, RefusedError):
        return translated(error.phrase)
    if isinstance(error, PuzzleError):
        return told(error.phrase)
    if isinstance(error, AmbiguousZoneError):
        unclear = N_("“{text}” has several time zones, such as {zones}. Type a city instead.")
        return told(Phrase(unclear, text=excerpt(error.text), zones=error.zones[:3]))
    if isinstance(error, UnreadableError):
        return told(Phrase(UNREADABLE[error.option], text=excerpt(error.text)))
    if isinstance(error, ServerBudgetError):
        return _(
            "This server has done that a lot just now. Try again {when}.", when=moment(error.until)
        )
    if isinstance(error, UnpostableError):
        return _(UNPOSTABLE[error.reason])
    if isinstance(error, LackingError):
        return lacking(error.channel_id, error.permissions)
    if isinstance(error, NoRoundError) and error.next_post:
        return next_daily(error.next_post)
    return next((_(text) for kind, text in EXPECTED.items() if isinstance(error, kind)), None)


def invitation(reply: Reply, invite_url: str, guild_id: int) -> Reply:
    """The reply, with a link that adds the bot to this server."""
    link = Button(_("Add Make24"), f"{invite_url}&guild_id={guild_id}", ButtonStyle.link)
    return Reply(*reply.blocks, [link])


def unexpected() -> str:
    return _("Something went wrong on my side, and has been logged. Please try again.")
