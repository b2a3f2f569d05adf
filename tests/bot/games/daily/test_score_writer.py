import asyncio
from types import SimpleNamespace

import pytest

from bot.games.daily import score_writer
from tests.bot.games.world import CLUB, EASY


@pytest.mark.parametrize(("queued", "pause"), [(0, 0.01), (12, 0.01), (22, 0.2), (200, 1)])
async def test_scheduled_work_slows_while_answers_queue_but_never_stops(
    club, monkeypatch, queued, pause
):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(score_writer, "asyncio", SimpleNamespace(sleep=sleep))
    round, book = await club.daily.round(CLUB), club.daily.score_writer
    answers = (
        score_writer.Answer(round, user, EASY, ["a"], "a", club.clock()) for user in range(queued)
    )
    await asyncio.gather(*map(book.record, answers), book.give_way())
    await book.give_way()
    assert pauses == pytest.approx([pause, 0.01])
