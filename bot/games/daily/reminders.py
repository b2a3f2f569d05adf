"""Remind me: one message, shortly before a round closes, for those about to lose a streak."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.games.daily import schedule, scoring
from bot.services import Services
from bot.store import exclusions, players, reminders, rounds, schedules, servers
from bot.store.records import Post, Round
from bot.store.schedules import ServerSchedule


@dataclass(frozen=True)
class Reminder:
    post: Post
    round: Round
    user_ids: Sequence[int]  # the longest streak first


@dataclass(frozen=True)
class Setting:
    on: bool
    excluded: bool  # and so never pinged


async def switch(services: Services, guild_id: int, user_id: int, on: bool) -> Setting:
    """Turn a player's reminders on or off."""
    async with services.database.write() as db:
        server = await servers.lock(db, guild_id)
        player = await players.lock_player(db, guild_id, user_id)
        first = on and not await reminders.wanted_in(db, [guild_id])
        if on != player.remind:
            await players.save_player(db, replace(player, remind=on))
        if first:  # the scheduler wakes for a reminder only where somebody had asked
            [state] = await schedules.read(db, [guild_id])
            if (at := next_time(state)) and server.due_at and services.clock() < at < server.due_at:
                await servers.save(db, replace(server, due_at=at))
        return Setting(on, await exclusions.is_excluded(db, guild_id, user_id))


def next_time(state: ServerSchedule) -> datetime | None:
    """When the open round's reminder is due. None if it is sent, or nobody here wants one."""
    round = state.last
    if not state.reminds or round is None or round.settled or state.posted(round, "reminder"):
        return None
    at, post = schedule.reminder_time(round), state.posted(round, Post.DAILY)
    return at if post and post.tried_at < at else None  # a later post is its own reminder


async def due(services: Services, state: ServerSchedule) -> Reminder | None:
    """What to send now. None if it is too early, or no streak is at stake."""
    round, channel_id, now = state.last, state.server.channel_id, services.clock()
    if not (round and channel_id and (at := next_time(state)) and at <= now):
        return None
    async with services.database.read() as db:
        absent = await reminders.yet_to_play(db, round.guild_id, round.day)
        cutoff = await rounds.streak_cutoff(db, round.guild_id) if absent else None
    at_stake = [player for player in absent if scoring.current_streak(player, cutoff)]
    at_stake.sort(key=lambda player: (-player.streak, player.user_id))
    post = Post(round.guild_id, round.day, "reminder", channel_id, now)
    return Reminder(post, round, [player.user_id for player in at_stake]) if at_stake else None
