"""The week's end: the first post of a week names the top three of the week played before it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.daily.scoring import period_key
from bot.store import champions
from bot.store.database import Connection
from bot.store.records import Post
from bot.store.schedules import ServerSchedule


async def crown(db: Connection, opened: Sequence[ServerSchedule]) -> None:
    """Give each newly opened round the week that its post is to name, if there is one.

    This shares a transaction with the opening, so a week is crowned exactly once.
    """
    followers = [(each, each.rounds[0], each.rounds[1]) for each in opened if each.rounds[1:]]
    finished = {
        new.guild_id: period_key("week", old.day)
        for _, new, old in followers
        if period_key("week", old.day) != period_key("week", new.day)
    }
    crowned = await champions.record_leaders(db, finished)
    for state, new, old in followers:
        if new.guild_id in crowned:
            state.rounds[0] = replace(new, names_week=finished[new.guild_id])
        elif not state.posted(old, Post.DAILY):  # nobody has seen whom that post was to name
            state.rounds[0] = replace(new, names_week=old.names_week)
    podiums = await champions.podiums(db, [state.rounds[0] for state in opened])
    for state in opened:
        state.podium = podiums.get(state.server.guild_id, [])
