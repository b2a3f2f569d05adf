"""The tables that games share, and the daily's. Any other game's stand beside its queries.

A change needs a migration, and a test compares the two.
"""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
    true,
)


class Moment(TypeDecorator[datetime]):
    """An aware time in UTC. SQLite by itself would forget the zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.astimezone(UTC) if value else None

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value and not value.tzinfo else value


def key(name: str, kind: Any, index: bool = False) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False, index=index)


def required(name: str, kind: Any, index: bool = False, default: Any = None) -> Column[Any]:
    return Column(name, kind, nullable=False, index=index, server_default=default)


metadata = MetaData()

# Every server with data in any other table has a row here, so that its data can expire.
servers = Table(
    "servers",
    metadata,
    key("guild_id", BigInteger),
    Column("channel_id", BigInteger),
    Column("role_id", BigInteger),
    required("minute", Integer),
    required("zone", Text),
    required("weekdays", Integer),
    required("paused", Boolean),
    Column("trouble", Text),
    Column("due_at", Moment, index=True),
    Column("claimed_until", Moment),
    Column("left_at", Moment, index=True),
    Column("language", Text),
    required("bonus", Boolean, default=true()),
    Column("changed_at", Moment),
)

deals = Table(
    "deals", metadata, key("day", Integer), required("hands", Text), Column("bonus", Text)
)

rounds = Table(
    "rounds",
    metadata,
    key("guild_id", BigInteger),
    key("day", Integer),
    required("opens_at", Moment, index=True),
    required("closes_at", Moment),
    Column("binding", Boolean, key="breaks_streaks"),
    required("streak", Integer),
    required("bonus", Boolean, default=false()),
    Column("names_week", Text),
)

posts = Table(
    "posts",
    metadata,
    key("guild_id", BigInteger),
    key("day", Integer),
    key("kind", Text),
    required("channel_id", BigInteger),
    required("tried_at", Moment),
    Column("message_id", BigInteger),
    required("stale", Boolean, index=True),
)

players = Table(
    "players",
    metadata,
    key("guild_id", BigInteger),
    key("user_id", BigInteger, index=True),
    required("streak", Integer),
    required("best_streak", Integer),
    Column("last_day", Integer),
    required("easy", Integer),
    required("medium", Integer),
    required("hard", Integer),
    required("race_wins", Integer),
    required("bonus", Integer, default="0"),
    required("remind", Boolean, default=false()),
    Column("name", Text),
    Column("zone", Text),
    Index("ix_players_remind", "guild_id", "remind"),
)

attempts = Table(
    "attempts",
    metadata,
    key("guild_id", BigInteger),
    key("day", Integer),
    key("user_id", BigInteger, index=True),
    key("level", Integer),
    required("hints", Integer),
    required("gave_up", Boolean),
    required("found", Integer),
    required("points", Integer),
)

answers = Table(
    "answers",
    metadata,
    key("guild_id", BigInteger),
    key("day", Integer),
    key("user_id", BigInteger, index=True),
    key("level", Integer),
    key("fingerprint", Text),
    required("expression", Text),
    required("answered_at", Moment),
)

# Running totals, so that no leaderboard reads the answers.
scores = Table(
    "scores",
    metadata,
    key("guild_id", BigInteger),
    key("period", Text),
    key("user_id", BigInteger, index=True),
    required("points", Integer),
    Index("ix_scores_board", "guild_id", "period", "points", "user_id"),
)

# Each week's top three, as they stood when they were named.
champions = Table(
    "champions",
    metadata,
    key("guild_id", BigInteger),
    key("week", Text),
    key("user_id", BigInteger, index=True),
    required("rank", Integer),
    required("points", Integer),
)
shares = Table(
    "shares",
    metadata,
    key("guild_id", BigInteger),
    key("day", Integer),
    key("user_id", BigInteger, index=True),
    required("solved", Integer),
    Column("channel_id", BigInteger),
    Column("message_id", BigInteger),
)
exclusions = Table(
    "exclusions", metadata, key("guild_id", BigInteger), key("user_id", BigInteger, index=True)
)

uptime = Table(
    "uptime",
    metadata,
    key("shard_count", Integer),
    key("shard_id", Integer),
    key("since", Moment),
    required("until", Moment, index=True),
)
