"""Brings a database's schema up to date.

Once imported, Alembic holds its memory for good, so it is imported only when it has work to do.
"""

from pathlib import Path

from sqlalchemy import Connection, column, func, inspect, select, table

LOCK = 24  # any number, as long as every release uses the same
FOLDER = Path(__file__).with_name("migrations")
VERSION = table("alembic_version", column("version_num"))


class NewerSchemaError(Exception):
    """The database was written by a later release."""


def upgrade(connection: Connection) -> bool:
    """Whether the database was empty.

    Call it in a write transaction. Of several processes one migrates, and the rest wait.
    """
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(LOCK)))
    if (found := check(connection)) != max(revisions()):
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
        command.upgrade(config, "head")
    return found is None


def check(connection: Connection) -> str | None:
    """Refuse a later release's database. Gives the revision of any other, if it has one yet."""
    found = (
        connection.scalar(select(VERSION)) if inspect(connection).has_table(VERSION.name) else None
    )
    if found and found not in revisions():
        raise NewerSchemaError(
            "This database was written by a newer release of Make24, and has not been touched.\n"
            "Upgrade the bot, or point DATABASE_URL at a backup from before the upgrade."
        )
    return found


def revisions() -> set[str]:
    """Each migration's file is named after its revision, as in `0001_first.py`."""
    return {file.name[:4] for file in FOLDER.glob("versions/[0-9]*.py")}
