"""Each player's latest sprint."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, DateTime, Integer, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "sprints",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("sprint_id", BigInteger, nullable=False),
        Column("ends_at", DateTime(timezone=True), nullable=False),
        Column("hands", Text, nullable=False),
        Column("skipped", Text, nullable=False),
        Column("score", Integer, nullable=False),
        Column("earlier_best", Integer, nullable=False),
        Column("shared", Boolean, nullable=False),
    )
