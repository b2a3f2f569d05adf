"""The first schema."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, DateTime, Integer, Text

revision = "0001"
down_revision = None

MOMENT = DateTime(timezone=True)


def key(name: str, kind: Any, index: bool = False) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False, index=index)


def required(name: str, kind: Any, index: bool = False) -> Column[Any]:
    return Column(name, kind, nullable=False, index=index)


def upgrade() -> None:
    op.create_table(
        "servers",
        key("guild_id", BigInteger),
        Column("channel_id", BigInteger),
        Column("role_id", BigInteger),
        required("minute", Integer),
        required("zone", Text),
        required("weekdays", Integer),
        required("paused", Boolean),
        Column("trouble", Text),
        Column("due_at", MOMENT, index=True),
        Column("claimed_until", MOMENT),
        Column("left_at", MOMENT, index=True),
        Column("language", Text),
    )
    op.create_table("deals", key("day", Integer), required("hands", Text))
    op.create_table(
        "rounds",
        key("guild_id", BigInteger),
        key("day", Integer),
        required("opens_at", MOMENT, index=True),
        required("closes_at", MOMENT),
        Column("binding", Boolean),
        required("streak", Integer),
    )
    op.create_table(
        "posts",
        key("guild_id", BigInteger),
        key("day", Integer),
        key("kind", Text),
        required("channel_id", BigInteger),
        required("tried_at", MOMENT),
        Column("message_id", BigInteger),
        required("stale", Boolean, index=True),
    )
    op.create_table(
        "players",
        key("guild_id", BigInteger),
        key("user_id", BigInteger, index=True),
        required("streak", Integer),
        required("best_streak", Integer),
        Column("last_day", Integer),
        required("easy", Integer),
        required("medium", Integer),
        required("hard", Integer),
        required("race_wins", Integer),
    )
    op.create_table(
        "attempts",
        key("guild_id", BigInteger),
        key("day", Integer),
        key("user_id", BigInteger, index=True),
        key("level", Integer),
        required("hints", Integer),
        required("gave_up", Boolean),
        required("found", Integer),
        required("points", Integer),
    )
    op.create_table(
        "answers",
        key("guild_id", BigInteger),
        key("day", Integer),
        key("user_id", BigInteger, index=True),
        key("level", Integer),
        key("fingerprint", Text),
        required("expression", Text),
        required("answered_at", MOMENT),
    )
    op.create_table(
        "scores",
        key("guild_id", BigInteger),
        key("period", Text),
        key("user_id", BigInteger, index=True),
        required("points", Integer),
    )
    op.create_table(
        "exclusions", key("guild_id", BigInteger), key("user_id", BigInteger, index=True)
    )
    op.create_table(
        "uptime",
        key("shard_count", Integer),
        key("shard_id", Integer),
        key("since", MOMENT),
        required("until", MOMENT, index=True),
    )
    op.create_table(
        "races",
        key("channel_id", BigInteger),
        required("guild_id", BigInteger),
        required("race_id", BigInteger),
        required("starter_id", BigInteger),
        required("game", Text),
        required("rounds", Integer),
        required("seconds", Integer),
        required("large", Integer),
        required("due_at", MOMENT),
        required("phase", Text),
        required("number", Integer),
        required("puzzle", Text),
        required("best", Text),
        Column("closes_at", MOMENT),
        Column("message_id", BigInteger),
        required("stopped", Boolean),
    )
    op.create_table(
        "entries",
        key("guild_id", BigInteger),
        key("race_id", BigInteger),
        key("number", Integer),
        key("user_id", BigInteger, index=True),
        required("interaction_id", BigInteger),
        required("milliseconds", Integer),
        required("expression", Text),
        Column("distance", BigInteger),
    )
    op.create_index("ix_scores_board", "scores", ["guild_id", "period", "points", "user_id"])
