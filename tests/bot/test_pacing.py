import asyncio
from types import SimpleNamespace

import pytest
from discord import SessionStartLimits
from discord.http import HTTPClient

from bot import internals
from bot.delivery import pacing

DAY = 24 * 3600


@pytest.fixture
def watch(monkeypatch):
    """Time for the pacer, which passes only while it sleeps."""
    watch = SimpleNamespace(now=100.0, monotonic=lambda: watch.now)

    async def sleep(seconds):
        await asyncio.sleep(0)
        watch.now += max(seconds, 0)

    monkeypatch.setattr(pacing, "time", watch)
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(Lock=asyncio.Lock, sleep=sleep))
    return watch


@pytest.mark.parametrize("share", [1, 0.5])
async def test_a_process_uses_its_share_and_no_more_even_after_a_stall(watch, share):
    pacer, sent = pacing.Pacer(share), []
    for number in range(500):
        watch.now += 0.5 * (number == 200)
        await pacer.wait()
        sent.append(watch.now)
    assert max(sum(start <= at < start + 1 for at in sent) for start in sent) <= 50 * share
    assert len(sent) / (sent[-1] - sent[0]) > 40 * share


async def test_a_race_does_not_wait_behind_the_daily_posts(watch):
    pacer, order = pacing.Pacer(1), []

    async def send(name):
        await pacer.wait()
        order.append(name)

    with pacing.in_bulk():
        posts = [asyncio.create_task(send("post")) for _ in range(100)]
    await asyncio.gather(*posts, send("race"))
    assert order.index("race") == 1


async def test_only_limits_that_have_lapsed_are_forgotten():
    http = HTTPClient(asyncio.get_running_loop())
    limits = {name: http.get_ratelimit(name) for name in ("lapsed", "recent", "in use", "long")}
    await limits["in use"].acquire()
    limits["long"].reset_after = 600
    for name in "lapsed", "in use", "long":
        limits[name]._last_request -= 60
    internals.forget_lapsed_limits(http)
    assert [name for name in limits if http.get_ratelimit(name) is not limits[name]] == ["lapsed"]


@pytest.mark.parametrize("shards", [1, 4, 16])
def test_a_day_of_crashing_does_not_use_up_the_logins(shards):
    remaining, seconds, delays = 1000, DAY, []
    while seconds > 1:
        limits = SessionStartLimits(
            total=1000, remaining=remaining, reset_after=seconds * 1000, max_concurrency=1
        )
        delays.append(pacing.login_delay(limits, shards))
        seconds -= delays[-1] + 1
        remaining -= shards
    assert remaining > 0
    assert not any(delays[:20])
    assert max(delays) < 3600
