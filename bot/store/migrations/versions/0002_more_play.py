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
    op.create_index("ix_players_remind", "players", ["guild_id", "remind"])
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
