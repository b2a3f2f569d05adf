"""The command line: wires the bot together, and turns a failed start into plain advice."""

import asyncio
import ctypes
import gc
import logging
import platform
import signal
import sys
from collections.abc import Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from bot import config
from bot.client import Make24
from bot.delivery import pacing
from bot.hosting import doctor, logs
from bot.hosting.advice import NEW_DATABASE, NO_TOKEN, advice
from bot.store import transfer
from bot.store.database import StoreError, connect, describe, sqlite_file
from bot.times.clock import DiscordClock
from bot.workers import Workers

log = logging.getLogger(__name__)

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    demo: Annotated[
        bool, typer.Option("--demo", help="Play in a simulated Discord, with no token.")
    ] = False,
) -> None:
    """Run the Make24 Discord bot. Settings come from the environment or a .env file."""
    if context.invoked_subcommand:
        return
    with _plain_advice():
        settings = config.load()
        logs.start(settings.log_level)
        _run_until_stopped(_demo(settings) if demo else _serve(settings))


@app.command("doctor")
def check_installation(
    fix: Annotated[
        bool,
        typer.Option("--fix", help="Set the application's install settings, and its commands."),
    ] = False,
) -> None:
    """Check the machine, the database, the token, the application and the commands."""

    async def all_is_well(settings: config.Settings) -> bool:
        well = True
        async for finding in doctor.examine(settings, fix):
            typer.echo(f"{'ok' if finding.well else 'PROBLEM':8}{finding}")
            well &= finding.well
        return well

    logging.getLogger("discord").setLevel(logging.ERROR)  # it would repeat a finding
    with _plain_advice():
        well = asyncio.run(all_is_well(config.load()))
    raise typer.Exit(0 if well else 1)


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="A file that does not exist yet.")]) -> None:
    """Copy the SQLite database to FILE. The bot may keep running."""
    with _plain_advice():
        source = _existing_sqlite(config.load())
    if file.exists():
        _fail(f"{file} already exists. Choose another name.")
    if not file.parent.is_dir():
        _fail(f"There is no folder {file.parent}.")
    try:
        transfer.backup(source, file)
    except StoreError as error:
        _fail(f"No backup was made: {error}")
    typer.echo(f"Backed up {source} to {file}")


@app.command()
def copy_to(url: Annotated[str, typer.Argument(help="postgresql://user@host/name")]) -> None:
    """Copy the SQLite database into an empty PostgreSQL. Stop the bot first."""

    async def copy(address: str) -> int:
        async with connect(address) as source, connect(url) as target:
            return await transfer.copy(source, target)

    if not config.is_postgres(url):
        _fail("URL should be like postgresql://user:password@host/name")
    with _plain_advice():
        settings = config.load()
        _existing_sqlite(settings)
        try:
            rows = asyncio.run(copy(settings.database_url))
        except StoreError as error:
            _fail(f"Nothing was copied: {error}")
    typer.echo(f"Copied {rows:,} rows. Set DATABASE_URL to the new address, and start the bot.")


async def _serve(settings: config.Settings) -> None:
    if settings.discord_token is None:
        _fail(NO_TOKEN)
    _tune_the_interpreter()
    room = doctor.memory(settings.solve_workers)
    log.log(logging.INFO if room.well else logging.WARNING, "%s", room)
    async with AsyncExitStack() as stack:
        workers = stack.enter_context(Workers(settings.solve_workers, settings.solve_timeout))
        database = await stack.enter_async_context(connect(settings.database_url))
        log.info("Database: %s", describe(settings.database_url))
        if database.is_new:
            log.info(NEW_DATABASE)
        clock = DiscordClock()
        bot = Make24(database, workers, settings.shard_count, settings.shard_ids, clock)
        await stack.enter_async_context(bot)
        if port := settings.health_port:
            from bot.hosting import health  # its web server weighs 3 MB

            await stack.enter_async_context(health.serve(bot, settings.health_host, port))
        await bot.login(settings.discord_token.get_secret_value())
        assert bot.application is not None  # the login has fetched it
        for finding in doctor.review(bot.application, clock):
            if not finding.well:
                log.warning("%s", finding)
        limits = await bot.fetch_session_start_limits()
        if delay := pacing.login_delay(limits, settings.shard_count or 1):
            warning = "Only %d of today's logins are left. Is the bot crashing? Waiting %.0f s."
            log.warning(warning, limits.remaining, delay)
            await asyncio.sleep(delay)
        stack.callback(asyncio.create_task(_spare_the_cache(bot)).cancel)
        await bot.connect()


def _tune_the_interpreter() -> None:
    # The event loop gives up the interpreter at each read and write, and by default then waits
    # 5 ms for a thread that is computing.
    sys.setswitchinterval(0.0005)
    gc.set_threshold(10_000)  # most of what an interaction makes is freed before that
    if platform.libc_ver()[0] == "glibc":
        # Hand freed memory back, which it stops doing once it has seen a picture's canvas: 19 MB.
        trim_threshold, mmap_threshold = -1, -3
        for setting in trim_threshold, mmap_threshold:
            ctypes.CDLL(None).mallopt(setting, 2**20)


async def _spare_the_cache(bot: Make24) -> None:
    """Keep the garbage collector off discord.py's cache of servers, which a login fills.

    With 10,000 servers, each walk through it would stall every reply for half a second.
    """
    while True:
        await bot.wait_for("shard_ready")
        gc.unfreeze()  # or what the last login cached would never be freed
        gc.collect()
        gc.freeze()


async def _demo(settings: config.Settings) -> None:
    if not find_spec("simcord"):
        _fail('The demo needs its extra. In the project\'s folder, run: pip install ".[demo]"')
    for name in "discord", "bot.client":  # their news of logins and invitations is make-believe
        logging.getLogger(name).setLevel(logging.ERROR)
    from bot.hosting import demo

    await demo.run(settings)


def _run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C and SIGTERM both cancel `work`, so it closes its workers and database."""
    with suppress(KeyboardInterrupt, asyncio.CancelledError), asyncio.Runner() as runner:
        loop = runner.get_loop()
        task = loop.create_task(work)
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
        runner.run(asyncio.wait_for(task, None))


def _existing_sqlite(settings: config.Settings) -> Path:
    file = sqlite_file(settings.database_url)
    if file is None:
        _fail("DATABASE_URL names a PostgreSQL database. To copy that, use pg_dump.")
    if not file.is_file():
        _fail(f"There is no database at {file}. Check DATABASE_URL.")
    return file


@contextmanager
def _plain_advice() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if (text := advice(error)) is None:
            raise
        _fail(text)


def _fail(text: str) -> NoReturn:
    typer.echo(text, err=True)
    raise typer.Exit(1)
