"""Remind me. Rounds close at midnight UTC, and the clock starts on Monday 1 June at noon."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.games.daily import admin, reminders
from tests.bot.games.world import ADA, BOB, CAM, CLUB

MINUTE = timedelta(minutes=1)


@pytest.fixture
async def tuesday(club):
    """At 01:00, and everyone has a streak of one day."""
    for user in ADA, BOB, CAM:
        await club.answer(user)
    await club.run(hours=13)
    return club


async def ask(world, *users, on=True):
    for user in users:
        await reminders.switch(world.services, CLUB, user, on)


def sent(world):
    return [(f"{each.post.tried_at:%d %H:%M}", *each.user_ids) for each in world.reminders]


async def test_it_is_for_those_who_asked_have_a_streak_and_have_not_played(tuesday):
    newcomer = 1
    await ask(tuesday, ADA, BOB, newcomer)
    await tuesday.answer(BOB)
    await tuesday.run(days=2)
    # By Wednesday, Ada has no streak left to lose.
    assert sent(tuesday) == [("02 22:00", ADA), ("03 22:00", BOB)]


async def test_a_round_has_one_at_most(tuesday):
    await ask(tuesday, ADA)
    await tuesday.run(hours=21)
    await ask(tuesday, BOB)
    await tuesday.stay_down(minutes=10)
    await tuesday.set_up()
    await tuesday.run(hours=1)
    assert sent(tuesday) == [("02 22:00", ADA)]


async def test_with_nobody_to_remind_nothing_is_sent_or_tried_again(tuesday):
    await ask(tuesday, ADA)
    await tuesday.answer(ADA)
    await tuesday.run(hours=21)
    status = await admin.status(tuesday.services, CLUB)
    assert (sent(tuesday), status.server.due_at) == ([], status.next_post)


async def test_a_server_where_nobody_asked_is_not_woken(tuesday):
    async def due_at():
        return (await admin.status(tuesday.services, CLUB)).server.due_at

    assert await due_at() == datetime(2026, 6, 3, tzinfo=UTC)
    await ask(tuesday, ADA)
    assert await due_at() == datetime(2026, 6, 2, 22, tzinfo=UTC)


async def test_those_who_switched_off_or_are_excluded_are_left_alone(tuesday):
    await ask(tuesday, ADA, BOB, CAM)
    await ask(tuesday, ADA, on=False)
    await admin.exclude(tuesday.services, CLUB, BOB, True)
    await tuesday.run(hours=22)
    assert sent(tuesday) == [("02 22:00", CAM)]


@pytest.mark.parametrize(("hours", "expected"), [(22, [("02 23:00", ADA)]), (24, [])])
async def test_an_outage_delays_it_but_not_past_the_close(tuesday, hours, expected):
    await ask(tuesday, ADA)
    await tuesday.stay_down(hours=hours)
    await tuesday.tick()
    assert sent(tuesday) == expected


async def test_a_failure_at_discord_is_tried_again(tuesday):
    await ask(tuesday, ADA)
    tuesday.faults[CLUB] = TimeoutError()
    await tuesday.run(hours=21)
    tuesday.faults.clear()
    await tuesday.run(MINUTE, minutes=3)
    assert sent(tuesday) == [("02 22:01", ADA)]


async def test_a_late_post_is_not_followed_by_a_reminder(club):
    await club.answer(ADA)
    await ask(club, ADA)
    await club.stay_down(hours=35)
    await club.run(MINUTE, minutes=2)
    assert (club.dates(), sent(club)) == (["06-01", "06-02"], [])
