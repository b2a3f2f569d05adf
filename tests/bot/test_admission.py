import asyncio
import io

import pytest

from bot.crowd import admission
from bot.crowd.admission import Admission, DroppedError, OverloadedError
from bot.crowd.budgets import Allowance, Budgets, SlowDownError
from bot.hosting.logs import CountingHandler
from tests.loopback import until


@pytest.fixture
def door(clock, monkeypatch):
    """Two turns, a line of three, and one refusal to send."""
    monkeypatch.setattr(admission, "TURNS", 2)
    monkeypatch.setattr(admission, "LINE", Allowance(3, 60))
    monkeypatch.setattr(admission, "REFUSALS", Allowance(1, 60))
    return Admission(clock, Budgets(clock))


def visit(door, events, finish, count, user=None):
    async def one(number):
        async def acknowledge():
            events.append(f"acknowledged {number}")

        async with door.turn(user or number, acknowledge):
            events.append(f"started {number}")
            await finish.wait()

    return asyncio.gather(*map(one, range(count)), return_exceptions=True)


async def test_a_crowd_is_served_lined_up_refused_and_dropped_in_that_order(door, clock):
    events, finish = [], asyncio.Event()
    visits = visit(door, events, finish, 7)
    await until(lambda: door.in_hand == 5)
    assert events == ["started 0", "started 1", *(f"acknowledged {n}" for n in (2, 3, 4))]
    assert not door.is_worth_reading(clock())
    finish.set()
    assert list(map(type, await visits))[4:] == [type(None), OverloadedError, DroppedError]
    assert (events[5:], door.in_hand) == (["started 2", "started 3", "started 4"], 0)
    assert door.is_worth_reading(clock())


async def test_nobody_waits_in_line_for_ever(door, monkeypatch):
    monkeypatch.setattr(admission, "LONGEST_WAIT", 0)
    events, finish = [], asyncio.Event()
    visits = visit(door, events, finish, 3)
    await until(lambda: "acknowledged 2" in events and door.in_hand == 2)
    finish.set()
    assert (type((await visits)[2]), "started 2" in events) == (OverloadedError, False)


async def test_one_user_has_only_three_in_hand(door):
    finish = asyncio.Event()
    visits = visit(door, [], finish, 4, user=7)
    await until(lambda: door.in_hand == 3)
    finish.set()
    assert list(map(type, await visits))[2:] == [type(None), SlowDownError]


async def test_stopping_waits_for_the_work_in_hand_and_takes_no_more(door, clock, monkeypatch):
    monkeypatch.setattr(admission, "LONGEST_FINISH", 600)
    events, finish = [], asyncio.Event()
    visits = visit(door, events, finish, 3)
    await until(lambda: door.in_hand == 3)
    stopping = asyncio.create_task(door.finish())
    await until(lambda: not door.is_worth_reading(clock()))
    assert not stopping.done()
    finish.set()
    await stopping
    assert (door.in_hand, await visits) == (0, [None] * 3)


def test_each_reason_for_a_refusal_is_counted_apart_in_the_log(door, monkeypatch):
    handler = CountingHandler(written := io.StringIO())
    monkeypatch.setattr(admission.log, "handlers", [handler])
    for reason in ["flood"] * 10 + ["busy"]:
        door.refuse(reason)
    handler.close()
    assert written.getvalue().splitlines()[3:] == [
        "An interaction was not served: busy",
        "7 more like this in the last minute: An interaction was not served: flood",
    ]
