"""Brings a database's schema up to date."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

LOCK = 24  # any number, as long as every release uses the same


class NewerSchemaError(Exception):
    """The database was written by a later release."""


def upgrade(connection: Connection) -> None:
    """Call it in a write transaction. Of several processes one migrates, and the rest wait."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(LOCK)))
    command.upgrade(check(connection), "head")


def check(connection: Connection) -> Config:
    """Refuse a later release's database. Gives Alembic's settings for any other."""
    config = Config(attributes={"connection": connection})
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if set(MigrationContext.configure(connection).get_current_heads()) - known:
        raise NewerSchemaError(
            "This database was written by a newer release of Make24, and has not been touched.\n"
            "Upgrade the bot, or point DATABASE_URL at a backup from before the upgrade."
        )
    return config
