"""A race's dealing options and `full_time`, and where a share was posted."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Text, false

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("races", Column("options", Text))
    op.add_column("races", Column("full_time", Boolean, nullable=False, server_default=false()))
    op.add_column("shares", Column("channel_id", BigInteger))
    op.add_column("shares", Column("message_id", BigInteger))
