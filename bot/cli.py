"""The command line: wires the bot together, and turns a failed start into plain advice."""

import asyncio
import gc
import logging
import signal
from collections.abc import Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, NoReturn

import aiohttp
import discord
import typer

from bot import config, health
from bot.client import Make24
from bot.clock import DiscordClock
from bot.delivery import pacing
from bot.store import transfer
from bot.store.database import StoreError, connect, sqlite_file
from bot.store.migrate import NewerSchemaError
from bot.workers import Workers

log = logging.getLogger(__name__)

TOKEN_ADVICE = (
    "Open https://discord.com/developers/applications, choose your application, then Bot and "
    "Reset Token.\nPut DISCORD_TOKEN=<the token> in the environment or in a file named .env.\n"
    "To look around without a token, run: make24-bot --demo"
)

BAD_SHARDS = 4010, 4011  # the gateway's closing codes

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
        _start_logging(settings.log_level)
        _run_until_stopped(_demo(settings) if demo else _serve(settings))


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
        _fail(f"DISCORD_TOKEN is not set.\n{TOKEN_ADVICE}")
    async with AsyncExitStack() as stack:
        workers = stack.enter_context(Workers(settings.solve_workers, settings.solve_timeout))
        database = await stack.enter_async_context(connect(settings.database_url))
        bot = Make24(database, workers, settings.shard_count, settings.shard_ids, DiscordClock())
        await stack.enter_async_context(bot)
        if port := settings.health_port:
            await stack.enter_async_context(health.serve(bot, settings.health_host, port))
        await bot.login(settings.discord_token.get_secret_value())
        limits = await bot.fetch_session_start_limits()
        if delay := pacing.login_delay(limits, settings.shard_count or 1):
            advice = "Only %d of today's logins are left. Is the bot crashing? Waiting %.0f s."
            log.warning(advice, limits.remaining, delay)
            await asyncio.sleep(delay)
        stack.callback(asyncio.create_task(_spare_the_cache(bot)).cancel)
        await bot.connect()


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
    from bot import demo

    await demo.run(settings)


def _run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C and SIGTERM both cancel `work`, so it closes its workers and database."""
    with suppress(KeyboardInterrupt, asyncio.CancelledError), asyncio.Runner() as runner:
        loop = runner.get_loop()
        task = loop.create_task(work)
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
        runner.run(asyncio.wait_for(task, None))


def _start_logging(level: str) -> None:
    # Libraries never go below INFO: their debug output holds interaction tokens and answers.
    floor = max(logging.INFO, logging.getLevelNamesMapping()[level])
    logging.basicConfig(level=floor, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("alembic").setLevel(logging.WARNING)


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
    except (config.SettingsError, NewerSchemaError) as error:
        _fail(str(error))
    except StoreError as error:
        _fail(f"Cannot use the database: {error}\nCheck DATABASE_URL.")
    except discord.LoginFailure:
        _fail(f"Discord rejected DISCORD_TOKEN.\n{TOKEN_ADVICE}")
    except (aiohttp.ClientError, discord.HTTPException, discord.ConnectionClosed) as error:
        if getattr(error, "code", None) in BAD_SHARDS:
            _fail("Discord refused these shards. Raise SHARD_COUNT: each takes 2,500 servers.")
        _fail(f"Cannot connect to Discord: {error}\nCheck the network, then start the bot again.")


def _fail(advice: str) -> NoReturn:
    typer.echo(advice, err=True)
    raise typer.Exit(1)
