"""/healthz and Prometheus's /metrics, on HEALTH_PORT."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CollectorRegistry, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bot.client import Make24
from bot.config import SettingsError
from bot.store import servers
from bot.store.database import StoreError

DATABASE_TIMEOUT = 2  # seconds


async def checks(bot: Make24) -> dict[str, bool]:
    try:
        async with asyncio.timeout(DATABASE_TIMEOUT), bot.services.database.read() as db:
            await servers.get(db, 0)
        database = True
    except (StoreError, TimeoutError):
        database = False
    return {
        "gateway": bot.is_ready() and len(bot.courier.live_shards()) == len(bot.shards),
        "database": database,
        "scheduler": bot.scheduler.well,
    }


class _Figures(Collector):
    def __init__(self, bot: Make24) -> None:
        self.bot = bot

    def collect(self) -> Iterator[Metric]:
        bot = self.bot
        for name, meaning, value in (
            ("servers", "Servers on this process's shards", len(bot.guilds)),
            ("shards_connected", "Shards with an open gateway", len(bot.courier.live_shards())),
            ("gateway_latency_seconds", "Time for a heartbeat's reply", bot.latency),
            ("posts_waiting", "Posts and edits that are due", bot.scheduler.waiting),
            (
                "long_searches",
                "Long searches running or waiting",
                len(bot.services.workers.slow.users),
            ),
            ("work_in_hand", "Interactions being served or in line", bot.admission.in_hand),
        ):
            yield GaugeMetricFamily(f"make24_{name}", meaning, value)
        for name, meaning, label, counts in (
            ("interactions", "Interactions received", "type", bot.interactions),
            ("refusals", "Interactions not served", "reason", bot.admission.refused),
            ("discord_requests", "Replies from Discord's API", "status", bot.requests),
            ("posts", "Tries to deliver a post", "result", bot.courier.results),
            ("scheduler_errors", "Errors that should not happen", "posts", bot.scheduler.errors),
        ):
            family = CounterMetricFamily(f"make24_{name}", meaning, labels=[label])
            for key, count in counts.items():
                family.add_metric([key], count)
            yield family


@asynccontextmanager
async def serve(bot: Make24, host: str, port: int) -> AsyncIterator[None]:
    async def healthz(_: web.Request) -> web.Response:
        results = await checks(bot)
        return web.json_response(results, status=200 if all(results.values()) else 503)

    registry = CollectorRegistry()
    registry.register(_Figures(bot))
    ProcessCollector(registry=registry)
    app = web.Application()
    app.router.add_get("/healthz", healthz)
    app.router.add_get("/metrics", make_aiohttp_handler(registry))
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SettingsError(f"Cannot listen on HEALTH_HOST and HEALTH_PORT: {error}") from None
        yield
    finally:
        await runner.cleanup()
