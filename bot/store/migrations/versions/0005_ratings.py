"""Each player's latest rated hands."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, DateTime, Integer, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "rated_hands",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("played", Integer, primary_key=True, autoincrement=False),
        Column("cards", Text, nullable=False),
        Column("par", Integer, nullable=False),
        Column("idea", Text, nullable=False),
        Column("dealt_at", DateTime(timezone=True), nullable=False),
        Column("rating_before", Integer, nullable=False),
        Column("best_before", Integer, nullable=False),
        Column("timed", Boolean, nullable=False),
        Column("hints", Integer, nullable=False),
        Column("seconds", Integer),
        Column("solved", Boolean, nullable=False),
        Column("rating_after", Integer),
    )
