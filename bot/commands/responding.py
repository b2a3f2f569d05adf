"""Gets every interaction its first response in time, and every failure a private reply."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import closing
from typing import Any, Literal, TypeAlias, cast

import aiohttp
import discord
from discord import app_commands

from bot.commands.game import Interaction, context, services
from bot.crowd.admission import DroppedError, OverloadedError, sending
from bot.crowd.budgets import ServerBudgetError, SlowDownError
from bot.games.names import Names
from bot.store.database import StoreError
from bot.views import errors, layout, verdicts
from bot.views.reply import Form, Reply
from bot.views.words import speaking
from bot.workers import WorkerDiedError

log = logging.getLogger(__name__)

Work: TypeAlias = Coroutine[Any, Any, Reply] | Callable[[], Reply]
Audience: TypeAlias = Literal["private", "public", "in place", "sitting"]

PATIENCE = 1.0  # seconds from an interaction's making until it is deferred; Discord allows three
TOO_LATE = {10062: "expired", 40060: "answered_elsewhere"}  # by Discord's code
NOT_SERVED: dict[type[BaseException], str] = {
    DroppedError: "",
    OverloadedError: "busy",
    SlowDownError: "user_budget",
    ServerBudgetError: "server_budget",
}


async def respond(interaction: Interaction, work: Work, audience: Audience = "private") -> None:
    """Send what `work` gives: at once if it is quick, else after "thinking".

    The work runs in its asker's language, or in public the server's if it has chosen one.
    "In place" replaces the message of the button. A
    "sitting" does so if that message is private, and otherwise starts a private one. A reply
    that is itself private is sent so, whatever the audience. A coroutine needs a turn, and is
    never started if it gets none.
    """
    if audience == "sitting":
        message = interaction.message
        audience = "in place" if message and message.flags.ephemeral else "private"
    admission = context(interaction).admission

    async def acknowledge() -> None:
        if not interaction.response.is_done():
            async with admission.quick_response(interaction.created_at):
                await _defer(interaction, audience)

    if callable(work):
        async with admission.quick_response(interaction.created_at):
            return await _work_and_send(interaction, work, audience, PATIENCE)
    with closing(work):
        async with admission.turn(interaction.user.id, acknowledge):
            patience = PATIENCE - admission.age(interaction.created_at)
            if patience <= 0:  # so nothing is stored for a player who would never hear of it
                await acknowledge()
            return await _work_and_send(interaction, work, audience, patience)


async def ask(interaction: Interaction, form: Form) -> None:
    _note_name(interaction)
    async with context(interaction).admission.quick_response(interaction.created_at):
        await interaction.response.send_modal(layout.to_modal(form))


async def redraw(interaction: Interaction, reply: Reply | None) -> None:
    """Replace the button's message by a reply that is ready to send, or with None leave it."""
    async with context(interaction).admission.quick_response(interaction.created_at):
        if reply:
            await _send(interaction, reply, "in place")
        else:
            await interaction.response.defer()


def typed(interaction: Interaction) -> str:
    """What was entered in a form, or as an option named `expression`."""
    if interaction.type is discord.InteractionType.component:
        return ""
    if interaction.type is not discord.InteractionType.modal_submit:
        return str(interaction.namespace.expression or "")
    rows = cast(dict[str, list[dict[str, Any]]], interaction.data)["components"]
    return next(str(row["component"]["value"]) for row in rows if "component" in row)


def guild_id(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise errors.StrangerError
    return interaction.guild_id


async def fail(interaction: Interaction, error: BaseException) -> None:
    """The one error handler, for commands, buttons and forms."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, discord.HTTPException) and error.code in TOO_LATE:
        error = DroppedError(TOO_LATE[error.code])
    admission = context(interaction).admission
    if type(error) in NOT_SERVED:
        admission.refuse(NOT_SERVED[type(error)] or str(error))
    if isinstance(error, DroppedError) or interaction.type is discord.InteractionType.autocomplete:
        return
    reply = await context(interaction).gate.for_asker(
        _apology(interaction, error), interaction.guild_id
    )
    try:
        if interaction.response.is_done():
            await _tell_privately(interaction, reply)
        else:
            async with admission.quick_response(interaction.created_at):
                await _send(interaction, reply, "private")
    except (DroppedError, discord.HTTPException, aiohttp.ClientError, OSError) as problem:
        log.warning("Could not reply to interaction %d: %r", interaction.id, problem)


def _apology(interaction: Interaction, error: BaseException) -> Reply:
    with speaking(interaction.locale):
        text = errors.explain(error)
        if text is None:
            log.error("Interaction %d failed", interaction.id, exc_info=error)
        elif isinstance(error, StoreError | WorkerDiedError):
            log.warning("Interaction %d failed: %r", interaction.id, error)
        # An answer is handed back, so that it need not be typed again.
        reply = verdicts.retry(text or errors.unexpected(), typed(interaction), "")
        if isinstance(error, errors.StrangerError) and interaction.guild_id:
            return errors.invitation(
                reply, context(interaction).gate.invite_url, interaction.guild_id
            )
        return reply


async def _work_and_send(
    interaction: Interaction, work: Work, audience: Audience, patience: float
) -> None:
    _note_name(interaction)
    on_show = interaction.message is not None and not interaction.message.flags.ephemeral
    public = audience == "public" or (audience == "in place" and on_show)
    chosen = context(interaction).gate.languages.get(interaction.guild_id or 0)
    with speaking(chosen if public and chosen else interaction.locale):
        task = asyncio.create_task(_finished(interaction, work, public))
    try:
        if not interaction.response.is_done():
            await asyncio.wait([task], timeout=patience)
            if not task.done():
                async with sending():
                    await _defer(interaction, audience)
    finally:
        reply = await task  # even if Discord has gone, an answer on its way is stored
    async with sending():
        if reply.private and audience != "private":
            await _tell_privately(interaction, reply)
        elif interaction.response.is_done():
            await interaction.edit_original_response(**layout.to_edit(reply))
        else:
            await _send(interaction, reply, audience)


def _note_name(interaction: Interaction) -> None:
    user = interaction.user
    services(interaction).one(Names).note(interaction.guild_id, user.id, user.display_name)


async def _finished(interaction: Interaction, work: Work, public: bool) -> Reply:
    reply = work() if callable(work) else await work
    return await context(interaction).gate.for_asker(reply, interaction.guild_id, public)


async def _defer(interaction: Interaction, audience: Audience) -> None:
    private, thinking = audience == "private", audience != "in place"
    await interaction.response.defer(ephemeral=private, thinking=thinking)
    interaction.extras["thinking"] = audience


async def _tell_privately(interaction: Interaction, reply: Reply) -> None:
    thinking = interaction.extras.get("thinking")
    if not interaction.response.is_done():
        await _send(interaction, reply, "private")
    elif thinking == "private":
        await interaction.edit_original_response(**layout.to_edit(reply))
    elif thinking == "public":
        # A follow-up would take the place of "thinking", in public, so that is ended first.
        await interaction.edit_original_response(content="…")
        await interaction.followup.send(**layout.to_send(reply), ephemeral=True)
        await interaction.delete_original_response()
    else:
        await interaction.followup.send(**layout.to_send(reply), ephemeral=True)


async def _send(interaction: Interaction, reply: Reply, audience: Audience) -> None:
    if audience == "in place":
        await interaction.response.edit_message(**layout.to_edit(reply))
    else:
        await interaction.response.send_message(
            **layout.to_send(reply), ephemeral=audience == "private"
        )
