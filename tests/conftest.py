"""A test that takes `database` or `database_url` runs on SQLite and again on PostgreSQL."""

import asyncio
import gc
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest
from sqlalchemy import Engine, event

from bot.store.database import connect
from bot.workers import Workers
from tests.loopback.databases import KINDS, POSTGRES, empty_database


def pytest_collection_finish():
    """The garbage collector would spend a tenth of the run on what has been imported."""
    gc.freeze()
    gc.set_threshold(20_000)


@event.listens_for(Engine, "engine_connect")
def _never_wait_for_the_disk(connection):
    """In this process only. The bot's own processes, which tests kill, still wait."""
    if connection.dialect.name == "sqlite" and not connection.info.get("hurried"):
        connection.info["hurried"] = True
        connection.connection.cursor().execute("PRAGMA synchronous=OFF")


class Clock:
    """Stands still until it is moved. It starts at noon on a Monday."""

    def __init__(self):
        self.now = datetime(2026, 6, 1, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def workers():
    """Patient, and not nice, since a busy machine would starve their searches."""
    with patch("bot.workers.NICENESS", 0):
        workers = Workers(1, timeout=60)
    with workers:
        yield workers


@pytest.fixture(scope="session")
def templates(tmp_path_factory):
    """For each kind, a database with the schema, as a copy is quicker than the migrations."""

    async def make(kind):
        url = await stack.enter_async_context(empty_database(kind, tmp_path_factory.mktemp(kind)))
        async with connect(url):
            return url

    stack = AsyncExitStack()
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        yield {kind: runner.run(make(kind)) for kind in KINDS if kind == "sqlite" or POSTGRES}
        runner.run(stack.aclose())


@pytest.fixture(params=KINDS)
async def database_url(request, tmp_path, templates):
    """It has no schema yet, unless the test takes `database` too."""
    if request.param == "postgresql":
        _need_postgres()
    template = templates[request.param] if "database" in request.fixturenames else None
    async with empty_database(request.param, tmp_path, template) as url:
        yield url


@pytest.fixture
async def postgres_url(tmp_path):
    _need_postgres()
    async with empty_database("postgresql", tmp_path) as url:
        yield url


@pytest.fixture
async def database(database_url):
    async with connect(database_url) as database:
        yield database


def _need_postgres():
    if not POSTGRES:
        pytest.skip("needs PostgreSQL: run `.ci/with-postgres make test`")
