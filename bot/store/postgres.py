"""PostgreSQL as hosts offer it: addresses written for other drivers, and poolers."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from sqlalchemy import Connection, event, func, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

# Options of libpq and Prisma that asyncpg lacks. It would send them to the server, as settings.
IGNORED = {
    *("channel_binding", "gssencmode", "sslcompression", "sslsni"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval"),
    *("connection_limit", "pgbouncer", "pool_timeout"),
}
IDLE_LIMIT = "idle_in_transaction_session_timeout"


def arguments(address: str, timeout: float, pooled: bool) -> dict[str, Any]:
    """For asyncpg, which reads the rest of the address itself, such as sslmode."""
    base, _, query = address.partition("?")
    options = {name: value for name, value in parse_qsl(query) if name not in IGNORED}
    seconds = options.pop("connect_timeout", "")
    given: dict[str, Any] = {"timeout": (seconds.isdecimal() and int(seconds)) or timeout}
    if options.get("sslrootcert") == "system":
        given["ssl"] = True  # checks the certificate and its name, against the system's authorities
    if pooled:
        # Each transaction may get another connection, so no prepared statement can be kept.
        given["statement_cache_size"] = given["prepared_statement_cache_size"] = 0
        given["prepared_statement_name_func"] = lambda: ""
    return given | {"dsn": f"{base}?{urlencode(options)}"}


async def is_pooled(connection: AsyncConnection) -> bool:
    """A pooler, such as PgBouncer, greets its clients with a process id that it has made up."""
    driver: Any = (await connection.get_raw_connection()).driver_connection
    return bool(driver.get_server_pid() != await connection.scalar(select(func.pg_backend_pid())))


def end_idle_transactions(engine: AsyncEngine, seconds: float, pooled: bool) -> None:
    """Or a frozen process would keep its locks for as long as its connection lasted."""

    def for_the_connection(*, cparams: dict[str, Any], **_: object) -> None:
        cparams["server_settings"] = {IDLE_LIMIT: f"{seconds}s"}

    def for_the_transaction(connection: Connection) -> None:
        connection.exec_driver_sql(f"SET LOCAL {IDLE_LIMIT} = '{seconds}s'")

    if pooled:  # its connections are shared, and it refuses settings for them
        event.listen(engine.sync_engine, "begin", for_the_transaction)
    else:
        event.listen(engine.sync_engine, "do_connect", for_the_connection, named=True)
