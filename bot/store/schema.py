"""The tables. A change here needs a migration, and a test compares the two."""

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


def _key(name: str, kind: Any, index: bool = False) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False, index=index)


def _required(name: str, kind: Any, index: bool = False, default: Any = None) -> Column[Any]:
    return Column(name, kind, nullable=False, index=index, server_default=default)


metadata = MetaData()

# Every server with data in any other table has a row here, so that its data can expire.
servers = Table(
    "servers",
    metadata,
    _key("guild_id", BigInteger),
    Column("channel_id", BigInteger),
    Column("role_id", BigInteger),
    _required("minute", Integer),
    _required("zone", Text),
    _required("weekdays", Integer),
    _required("paused", Boolean),
    Column("trouble", Text),
    Column("due_at", Moment, index=True),
    Column("claimed_until", Moment),
    Column("left_at", Moment, index=True),
    Column("language", Text),
    _required("bonus", Boolean, default=true()),
    Column("changed_at", Moment),
)

deals = Table(
    "deals", metadata, _key("day", Integer), _required("hands", Text), Column("bonus", Text)
)

rounds = Table(
    "rounds",
    metadata,
    _key("guild_id", BigInteger),
    _key("day", Integer),
    _required("opens_at", Moment, index=True),
    _required("closes_at", Moment),
    Column("binding", Boolean, key="breaks_streaks"),
    _required("streak", Integer),
    _required("bonus", Boolean, default=false()),
    Column("names_week", Text),
)

posts = Table(
    "posts",
    metadata,
    _key("guild_id", BigInteger),
    _key("day", Integer),
    _key("kind", Text),
    _required("channel_id", BigInteger),
    _required("tried_at", Moment),
    Column("message_id", BigInteger),
    _required("stale", Boolean, index=True),
)

players = Table(
    "players",
    metadata,
    _key("guild_id", BigInteger),
    _key("user_id", BigInteger, index=True),
    _required("streak", Integer),
    _required("best_streak", Integer),
    Column("last_day", Integer),
    _required("easy", Integer),
    _required("medium", Integer),
    _required("hard", Integer),
    _required("race_wins", Integer),
    _required("bonus", Integer, default="0"),
    _required("remind", Boolean, default=false()),
    Column("name", Text),
    Column("zone", Text),
    Index("ix_players_remind", "guild_id", "remind"),
)

attempts = Table(
    "attempts",
    metadata,
    _key("guild_id", BigInteger),
    _key("day", Integer),
    _key("user_id", BigInteger, index=True),
    _key("level", Integer),
    _required("hints", Integer),
    _required("gave_up", Boolean),
    _required("found", Integer),
    _required("points", Integer),
)

answers = Table(
    "answers",
    metadata,
    _key("guild_id", BigInteger),
    _key("day", Integer),
    _key("user_id", BigInteger, index=True),
    _key("level", Integer),
    _key("fingerprint", Text),
    _required("expression", Text),
    _required("answered_at", Moment),
)

# Running totals, so that no leaderboard reads the answers.
scores = Table(
    "scores",
    metadata,
    _key("guild_id", BigInteger),
    _key("period", Text),
    _key("user_id", BigInteger, index=True),
    _required("points", Integer),
    Index("ix_scores_board", "guild_id", "period", "points", "user_id"),
)

# Each week's top three, as they stood when they were named.
champions = Table(
    "champions",
    metadata,
    _key("guild_id", BigInteger),
    _key("week", Text),
    _key("user_id", BigInteger, index=True),
    _required("rank", Integer),
    _required("points", Integer),
)
shares = Table(
    "shares",
    metadata,
    _key("guild_id", BigInteger),
    _key("day", Integer),
    _key("user_id", BigInteger, index=True),
    _required("solved", Integer),
)
exclusions = Table(
    "exclusions", metadata, _key("guild_id", BigInteger), _key("user_id", BigInteger, index=True)
)

uptime = Table(
    "uptime",
    metadata,
    _key("shard_count", Integer),
    _key("shard_id", Integer),
    _key("since", Moment),
    _required("until", Moment, index=True),
)

# A race and its entries are kept only while it runs.
races = Table(
    "races",
    metadata,
    _key("channel_id", BigInteger),
    _required("guild_id", BigInteger),
    _required("race_id", BigInteger),
    _required("starter_id", BigInteger),
    _required("game", Text),
    _required("rounds", Integer),
    _required("seconds", Integer),
    _required("large", Integer),
    _required("due_at", Moment),
    _required("phase", Text),
    _required("number", Integer),
    _required("puzzle", Text),
    _required("best", Text),
    Column("closes_at", Moment),
    Column("message_id", BigInteger),
    _required("stopped", Boolean),
    Column("numbers", Text),
    Column("opening_id", BigInteger),
)

entries = Table(
    "entries",
    metadata,
    _key("guild_id", BigInteger),
    _key("race_id", BigInteger),
    _key("number", Integer),
    _key("user_id", BigInteger, index=True),
    _required("interaction_id", BigInteger),
    _required("milliseconds", Integer),
    _required("expression", Text),
    Column("distance", BigInteger),
)


# A challenge and its finds are kept only until it is revealed.
challenges = Table(
    "challenges",
    metadata,
    _key("challenge_id", BigInteger),
    _required("guild_id", BigInteger, index=True),
    _required("channel_id", BigInteger),
    _required("starter_id", BigInteger),
    _required("puzzle", Text),
    _required("solutions", Text),
    Column("total", Integer),
    _required("closes_at", Moment),
    _required("due_at", Moment, index=True),
    Column("claimed_until", Moment),
    Column("message_id", BigInteger),
)
finds = Table(
    "finds",
    metadata,
    _key("guild_id", BigInteger),
    _key("challenge_id", BigInteger),
    _key("user_id", BigInteger, index=True),
    _key("fingerprint", Text),
    _required("expression", Text),
    _required("found_at", Moment),
)
