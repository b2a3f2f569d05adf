import asyncio
from types import SimpleNamespace

import pytest

from bot.games import batching
from bot.games.daily import score_writer
from tests.bot.games.world import ADA, CLUB, EASY


@pytest.mark.parametrize(("waited", "pause"), [(0, 0.01), (0.08, 0.01), (0.18, 0.2), (5, 1)])
async def test_scheduled_work_slows_while_answers_queue_but_never_stops(
    club, monkeypatch, waited, pause
):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(score_writer, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(batching, "monotonic", iter([100, 100 + waited]).__next__)
    round, writer = await club.daily.round(CLUB), club.daily.score_writer
    answer = score_writer.Answer(round, ADA, EASY, ["a"], "a", club.clock())
    await asyncio.gather(writer.record(answer), writer.give_way(0.01))
    await writer.give_way(0.01)
    assert pauses == pytest.approx([pause, 0.01])
