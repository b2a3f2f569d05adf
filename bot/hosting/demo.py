"""The real bot in simcord's simulated Discord, served to a browser on this machine only."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord
from discord import app_commands
from discord.app_commands import Range
from simcord.preview import Preview

from bot.client import Make24
from bot.commands.game import Interaction
from bot.commands.responding import guild_id, respond
from bot.config import Settings
from bot.games.daily import admin
from bot.games.daily.uptime import LONGEST_BEAT
from bot.store.database import connect
from bot.views.reply import Reply
from bot.workers import Workers

SETTLE_TIMEOUT = 90  # seconds; longer than any search
MOST_DAYS = 14
STEP = LONGEST_BEAT - timedelta(minutes=5)  # the bot takes a longer jump for an outage
WELCOME = """
Make24 is running in a simulated Discord. Open this address:

    {url}

The daily challenge is posted. Press Play beside a hand and tap it out on the board,
then try the bonus. For a command, type it, press Tab, and fill it in if need be.
Enter sends it, or the arrow while a list of options is open:
    /solve 3 3 8 8      the solver
    /challenge          pose a puzzle of your own
    /play, /sprint      a rated hand, and three minutes against the clock
    /race               a live match
    /stats              your streak and calendar
    /nextday            skip to the next post and the recap (only in the demo);
                        with days: 7, past the week's end and its champions

Switch between Ada (an admin) and Ben with the viewer menu. Nothing is kept. Ctrl-C stops it.
"""


async def run(settings: Settings) -> None:
    with (
        TemporaryDirectory() as folder,
        Workers(settings.solve_workers, settings.solve_timeout) as workers,
    ):
        async with connect(f"sqlite:///{Path(folder, 'demo.db')}") as database:
            bot = Make24(database, workers, shard_count=1)

            @bot.tree.command(description="Skip to the next daily challenge")
            @app_commands.describe(days="How many to skip (default: 1)")
            async def nextday(interaction: Interaction, days: Range[int, 1, MOST_DAYS] = 1) -> None:
                await _next_day(env, interaction, days)

            async with simcord.run(bot, settle_timeout=SETTLE_TIMEOUT) as env:
                async with _scheduler_stopped(bot):
                    env.backend.advance_clock(time.time() - env.now().timestamp())
                await _serve(env)


@asynccontextmanager
async def _scheduler_stopped(bot: Make24) -> AsyncIterator[None]:
    """For moving the clock. A running loop would replay every turn that it had missed."""
    await bot.scheduler.stop()
    try:
        yield
    finally:
        bot.scheduler.loop.start()


async def _next_day(env: simcord.Env, interaction: Interaction, days: int) -> None:
    bot, server = interaction.client, guild_id(interaction)
    due = await _next_post(bot, server)
    await respond(interaction, lambda: Reply("⏩" if due else "Paused. Try `/setup daily`."))
    await skip_days(env, bot, server, days)


async def skip_days(env: simcord.Env, bot: Make24, server: int, days: int) -> None:
    """Live through the next posts in quick steps, so that streaks break and reminders come."""
    async with _scheduler_stopped(bot):
        for _ in range(days):
            due = await _next_post(bot, server)
            while due and env.now() <= due:
                step = min(STEP, due - env.now() + timedelta(seconds=1))
                env.backend.advance_clock(step.total_seconds())
                await bot.scheduler.run_once()


async def _next_post(bot: Make24, server: int) -> datetime | None:
    status = await admin.status(bot.services, server)
    return status.next_post or (status.open_round.closes_at if status.open_round else None)


async def _serve(env: simcord.Env) -> None:
    env.backend.bot_user.name = "Make24"
    guild = env.create_guild("Make24 demo")
    channel = guild.create_text_channel("daily-24")
    admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    ada = guild.add_member(env.create_user("Ada"), roles=[admins])
    ben = guild.add_member(env.create_user("Ben"))
    await ada.slash(channel, "setup daily")
    async with env.preview(channel, viewers=[ada, ben], layout="channel") as preview:
        print(WELCOME.format(url=preview.url), flush=True)
        closed = asyncio.ensure_future(preview.wait_closed())
        then, shown = time.monotonic(), len(env.http_requests)
        turn = _queue_clicks(preview)
        while not closed.done():
            await asyncio.wait([closed], timeout=1)
            async with turn:
                with suppress(simcord.SetupError):  # it is busy, so the clock catches up later
                    now = time.monotonic()
                    await env.advance_time(now - then)
                    then = now
                    if shown != len(env.http_requests):
                        await preview.refresh()
                        shown = len(env.http_requests)


def _queue_clicks(preview: Preview) -> asyncio.Lock:
    """The preview drops a click that comes while the clock moves, or just after a refresh.

    Make it wait for this lock instead, and count as a click on the latest page.
    """
    turn, act = asyncio.Lock(), preview._action

    async def in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with turn:
            if page := preview._pages.get(context_id or ""):
                body = {**body, "published_revision": page.revision}
            return await act(context_id, body)

    preview._action = in_turn  # type: ignore[method-assign]
    return turn
