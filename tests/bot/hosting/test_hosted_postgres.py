"""Addresses as hosts hand them out, and a real PgBouncer before a real PostgreSQL."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from sqlalchemy import select

from bot.games.daily import admin
from bot.store import postgres, schema, servers
from bot.store.database import StoreError, connect, probe
from bot.store.records import Server
from tests.bot.games.world import HARD, World
from tests.loopback import free_port, until

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ.get('PATH')}{os.pathsep}/usr/sbin")
SETTINGS = """
[databases]
* = host={url.hostname} port={url.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
server_round_robin = 1
"""
CERTIFY = (
    "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out certificate"
    " -subj /CN=make24 -addext subjectAltName=IP:127.0.0.1"
)


@pytest.fixture
def folder():
    """PgBouncer will not run as root, and pytest's folders are closed to other users."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture
def pgbouncer(postgres_url, folder):
    """Runs one with these settings, and gives the database's address through it."""
    if not PGBOUNCER:
        pytest.skip("needs PgBouncer: apt-get install pgbouncer")
    url, port = urlsplit(postgres_url), free_port()

    def listening():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    @asynccontextmanager
    async def run(**settings):
        more = "".join(f"{name} = {value}\n" for name, value in settings.items())
        (folder / "ini").write_text(SETTINGS.format(url=url, port=port) + more)
        (folder / "users").write_text(f'"{url.username}" "{url.password}"\n')
        for file in folder.iterdir():
            file.chmod(0o644)
        user = ["--user", "nobody"] if os.getuid() == 0 else []
        process = await asyncio.create_subprocess_exec(PGBOUNCER, *user, "ini", cwd=folder)
        try:
            await until(listening)
            yield postgres_url.replace(f":{url.port}/", f":{port}/")
        finally:
            process.kill()
            await process.wait()

    return run


async def setting(database, name):
    async with database.read() as db:
        return (await db.exec_driver_sql(f"SHOW {name}")).scalar()


async def test_options_for_other_drivers_are_taken(postgres_url):
    options = "channel_binding=require&connect_timeout=15&pgbouncer=true&application_name=a%20b"
    async with connect(f"{postgres_url}?{options}") as database:
        assert await setting(database, "application_name") == "a b"
        assert await setting(database, postgres.IDLE_LIMIT) == "30s"
        async with database.read() as db:
            assert not await postgres.is_pooled(db)


@pytest.mark.parametrize(("query", "seconds"), [("", 10), ("?connect_timeout=45", 45)])
def test_an_address_may_allow_a_sleeping_database_longer(query, seconds):
    assert postgres.arguments(f"postgresql://db/x{query}", 10, False)["timeout"] == seconds


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "size"), [("session", 20), ("transaction", 3)])
async def test_a_day_of_play_through_pgbouncer(pgbouncer, workers, clock, mode, size):
    async with pgbouncer(pool_mode=mode, default_pool_size=size) as url:
        await probe(url)
        async with connect(url) as database:
            world, users = World(database, workers, clock), range(100, 130)
            await world.set_up()
            await asyncio.gather(
                *(world.answer(user, HARD) for user in users),
                *(admin.configure(world.services, id, {"channel_id": id}) for id in range(50, 80)),
            )
            assert await setting(database, postgres.IDLE_LIMIT) == "30s"
        async with connect(url) as database, database.read() as db:  # it meets the same connections
            assert not database.is_new
            assert len(await servers.presence(db)) == 31
            assert sorted(await db.scalars(select(schema.answers.c.user_id))) == list(users)


@pytest.mark.slow
async def test_the_systems_authorities_vouch_for_the_server(pgbouncer, folder, monkeypatch):
    await asyncio.to_thread(subprocess.run, CERTIFY.split(), cwd=folder, check=True)
    tls = {"sslmode": "require", "key_file": "key", "cert_file": "certificate"}
    async with pgbouncer(**{f"client_tls_{name}": value for name, value in tls.items()}) as url:
        url += "?sslmode=verify-full&sslrootcert=system"
        with pytest.raises(StoreError, match="certificate verify failed"):
            await probe(url)
        monkeypatch.setenv("SSL_CERT_FILE", str(folder / "certificate"))
        async with connect(url) as database, database.write() as db:
            assert await servers.lock(db, 1) == Server(1)
