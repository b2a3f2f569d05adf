from datetime import UTC, datetime, timedelta

import discord
import pytest

from bot.times import clock as module
from bot.times.clock import DiscordClock

NOON = datetime(2026, 5, 1, 12, tzinfo=UTC)


class Host:
    """A machine whose clock is `error` seconds ahead of Discord's."""

    elapsed = error = 0

    def true_time(self):
        return NOON + timedelta(seconds=self.elapsed)

    def request(self, clock, there=0.05, back=0.05):
        asked = self.elapsed
        self.elapsed += there
        date = self.true_time().replace(microsecond=0)
        self.elapsed += back
        clock.learn(date, asked)

    def miss(self, clock):
        return (clock() - self.true_time()).total_seconds()


@pytest.fixture
def host(monkeypatch):
    host = Host()
    monkeypatch.setattr(module, "monotonic", lambda: host.elapsed)
    monkeypatch.setattr(
        discord.utils, "utcnow", lambda: host.true_time() + timedelta(seconds=host.error)
    )
    return host


def test_a_right_clock_is_left_alone_however_slow_the_network(host):
    clock = DiscordClock()
    for there, back in (0.3, 0.1), (9, 0.1), (0.1, 9), (0.45, 0.45):
        host.request(clock, there, back)
        assert host.miss(clock) == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize("error", [-20, 20, 0.7, -86_400 * 365])
def test_a_wrong_clock_is_within_a_second_at_once_and_then_closes_in(host, error):
    host.error, host.elapsed = error, 0.4
    clock = DiscordClock()
    host.request(clock)
    assert abs(host.miss(clock)) < 1.1
    for _ in range(30):
        host.elapsed += 7.03
        host.request(clock)
    assert abs(host.miss(clock)) < 0.1
    assert clock.host_error() == pytest.approx(error, abs=0.1)


@pytest.mark.parametrize("days", [30, -30])
def test_setting_the_hosts_clock_changes_nothing(host, days):
    clock = DiscordClock()
    host.error = days * 86_400
    assert clock() == NOON


def test_an_interaction_proves_the_clock_slow_but_never_fast(host):
    host.error = -20
    clock = DiscordClock()
    clock.has_passed(NOON)
    assert clock() == NOON
    clock.has_passed(NOON - timedelta(seconds=2))  # one that was held up on its way
    assert clock() == NOON
