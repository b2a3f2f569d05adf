"""Names, the bonus, champions, reminders, the personal daily and members' challenges."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, DateTime, Integer, Text, false, true

revision = "0002"
down_revision = "0001"


def key(name: str, kind: Any, index: bool = False) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False, index=index)


def required(name: str, kind: Any, default: Any = None) -> Column[Any]:
    return Column(name, kind, nullable=False, server_default=default)


def upgrade() -> None:
    op.add_column("servers", required("bonus", Boolean, true()))
    op.add_column("servers", Column("changed_at", DateTime(timezone=True)))
    op.add_column("rounds", Column("names_week", Text))
    op.add_column("deals", Column("bonus", Text))
    op.add_column("rounds", required("bonus", Boolean, false()))
    op.add_column("players", required("bonus", Integer, "0"))
    op.add_column("players", required("remind", Boolean, false()))
    op.add_column("players", Column("name", Text))
    op.add_column("players", Column("zone", Text))
    op.add_column("races", Column("numbers", Text))
    op.add_column("races", Column("opening_id", BigInteger))
    op.create_index("ix_players_remind", "players", ["guild_id", "remind"])
    op.create_table(
        "challenges",
        key("challenge_id", BigInteger),
        Column("guild_id", BigInteger, nullable=False, index=True),
        required("channel_id", BigInteger),
        required("starter_id", BigInteger),
        required("puzzle", Text),
        required("solutions", Text),
        Column("total", Integer),
        required("closes_at", DateTime(timezone=True)),
        Column("due_at", DateTime(timezone=True), nullable=False, index=True),
        Column("claimed_until", DateTime(timezone=True)),
        Column("message_id", BigInteger),
    )
    op.create_table(
        "finds",
        key("guild_id", BigInteger),
        key("challenge_id", BigInteger),
        key("user_id", BigInteger, index=True),
        key("fingerprint", Text),
        required("expression", Text),
        required("found_at", DateTime(timezone=True)),
    )
    op.create_table(
        "champions",
        key("guild_id", BigInteger),
        key("week", Text),
        key("user_id", BigInteger, index=True),
        required("rank", Integer),
        required("points", Integer),
    )
    op.create_table(
        "shares",
        key("guild_id", BigInteger),
        key("day", Integer),
        key("user_id", BigInteger, index=True),
        required("solved", Integer),
    )
