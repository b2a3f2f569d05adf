"""Empty databases of either kind, for tests and load runs."""

import os
import secrets
import shutil
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import asyncpg

KINDS = "sqlite", "postgresql"

# A server on which databases may be made and dropped. `.ci/with-postgres` provides one.
POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@asynccontextmanager
async def empty_database(kind, folder, template=None):
    """Give the URL of a database that lasts as long as the block. A `template` is one to copy."""
    if kind == "sqlite":
        if template:
            shutil.copy(template.removeprefix("sqlite:///"), folder / "make24.db")
        yield f"sqlite:///{folder / 'make24.db'}"
        return
    name = f"make24_test_{secrets.token_hex(6)}"
    original = urlsplit(template).path[1:] if template else "DEFAULT"
    await administer(f"CREATE DATABASE {name} TEMPLATE {original}")
    try:
        yield urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
    finally:
        await administer(f"DROP DATABASE {name} WITH (FORCE)")


async def administer(statement):
    connection = await asyncpg.connect(POSTGRES)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()
