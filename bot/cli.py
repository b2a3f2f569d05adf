"""The command line: wires the bot together, and turns a failed start into plain advice."""

import asyncio
import logging
import signal
from collections.abc import Coroutine
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated, Any, NoReturn

import aiohttp
import discord
import typer

from bot import config
from bot.client import Make24
from bot.store.database import NewerSchemaError, StoreError, connect
from bot.workers import Workers

TOKEN_ADVICE = (
    "Open https://discord.com/developers/applications, choose your application, then Bot and "
    "Reset Token.\nPut DISCORD_TOKEN=<the token> in the environment or in a file named .env.\n"
    "To look around without a token, run: make24-bot --demo"
)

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
    try:
        settings = config.load()
        _start_logging(settings.log_level)
        _run_until_stopped(_demo(settings) if demo else _serve(settings))
    except (config.SettingsError, NewerSchemaError) as error:
        _fail(str(error))
    except StoreError as error:
        _fail(f"Cannot use the database: {error}\nCheck DATABASE_URL.")
    except discord.LoginFailure:
        _fail(f"Discord rejected DISCORD_TOKEN.\n{TOKEN_ADVICE}")
    except (aiohttp.ClientError, discord.HTTPException, discord.ConnectionClosed) as error:
        _fail(f"Cannot connect to Discord: {error}\nCheck the network, then start the bot again.")


async def _serve(settings: config.Settings) -> None:
    if settings.discord_token is None:
        _fail(f"DISCORD_TOKEN is not set.\n{TOKEN_ADVICE}")
    with Workers(settings.solve_workers, settings.solve_timeout) as workers:
        async with (
            connect(settings.database_url) as database,
            Make24(database, workers, settings.shard_count, settings.shard_ids) as bot,
        ):
            await bot.start(settings.discord_token.get_secret_value())


async def _demo(settings: config.Settings) -> None:
    if not find_spec("simcord"):
        _fail('The demo needs its extra. In the project\'s folder, run: pip install ".[demo]"')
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


def _fail(advice: str) -> NoReturn:
    typer.echo(advice, err=True)
    raise typer.Exit(1)
