"""The week's end. The clock starts on Monday 1 June, at noon UTC."""

import pytest

from bot.games.daily import admin, posting
from bot.games.errors import UndeliverableError
from bot.store.records import Place
from tests.bot.games.world import ADA, BOB, CAM, CLUB, EASY, HARD, MEDIUM, SCHOOL

PODIUM = [Place(1, 30, 1, (ADA,)), Place(2, 20, 1, (BOB,)), Place(3, 10, 1, (CAM,))]


@pytest.fixture
async def sunday(world, clock):
    """Sunday 7 June, with a week's top three."""
    clock.advance(days=6)
    await world.set_up()
    for user, level in (ADA, HARD), (BOB, MEDIUM), (CAM, EASY):
        await world.answer(user, level)
    return world


def named(world, guild=CLUB):
    """The podiums that were posted, by their post's date."""
    posts = [each for each in world.posts[guild] if each.open_round]
    dated = zip(world.dates(guild), posts, strict=True)
    return [(date, post.podium) for date, post in dated if post.podium]


async def test_monday_names_the_top_three_once_through_restarts(sunday):
    for _ in range(5):
        await sunday.stay_down(hours=12)
    assert named(sunday) == [("06-08", PODIUM)]
    assert [(await sunday.stats(user)).weeks_won for user in (ADA, BOB)] == [1, 0]
    assert await sunday.board("last_week") == [(1, 30, ADA), (2, 20, BOB), (3, 10, CAM)]
    assert await sunday.board("week") == []


async def test_a_week_that_starts_with_days_off_names_them_on_its_first_day(sunday):
    await sunday.set_up(weekdays=0b1000100)
    await sunday.run(days=7)
    assert named(sunday) == [("06-10", PODIUM)]


async def test_a_long_pause_ends_with_the_last_week_played(sunday):
    await admin.pause(sunday.services, CLUB)
    await sunday.stay_down(days=17)
    await sunday.set_up()
    await sunday.stay_down(days=1)
    assert named(sunday) == [("06-24", PODIUM)]


async def test_a_post_that_never_arrived_hands_them_to_the_next(sunday):
    sunday.faults[CLUB] = UndeliverableError("forbidden")
    for _ in range(2):
        await sunday.stay_down(days=1)
    sunday.faults.clear()
    for _ in range(2):
        await sunday.stay_down(days=1)
    assert named(sunday) == [("06-10", PODIUM)]
    assert (await sunday.stats(ADA)).weeks_won == 1


async def test_a_new_channel_does_not_hear_them_again(sunday):
    await sunday.stay_down(days=1)
    await sunday.set_up(channel_id=99)
    assert sunday.dates() == ["06-07", "06-08", "06-08"]
    assert named(sunday) == [("06-08", PODIUM)]


async def test_a_redraw_shows_the_same_but_for_the_excluded(sunday):
    await sunday.stay_down(days=1)
    await sunday.answer(CAM, HARD)
    post = sunday.posts[CLUB][-1].post
    assert (await posting.redrawn(sunday.services, sunday.daily, post)).podium == PODIUM
    await admin.exclude(sunday.services, CLUB, ADA, True)
    assert (await posting.redrawn(sunday.services, sunday.daily, post)).podium == PODIUM[1:]


async def test_a_tie_wins_for_all_in_it_and_the_excluded_win_nothing(sunday):
    tied = range(1, 9)
    for user in tied:
        await sunday.answer(user, HARD)
    await admin.exclude(sunday.services, CLUB, ADA, True)
    await sunday.stay_down(days=1)
    assert named(sunday) == [("06-08", [Place(1, 30, 8, tuple(tied))])]
    assert [(await sunday.stats(user)).weeks_won for user in (*tied, ADA)] == [1] * 8 + [0]


async def test_servers_that_open_together_each_name_their_own(sunday, clock):
    for guild in SCHOOL, 5:
        await sunday.set_up(guild)
    await sunday.answer(BOB, EASY, SCHOOL)
    clock.advance(days=1)
    opened = await sunday.daily.claims._claim([CLUB, SCHOOL, 5])
    assert [state.podium for state in opened] == [PODIUM, [Place(1, 10, 1, (BOB,))], []]


async def test_a_week_that_a_wrong_clock_ended_is_not_over(sunday):
    await sunday.stay_down(days=30)
    await sunday.stay_down(days=-30)
    assert (await sunday.stats(ADA)).weeks_won == 0
    await sunday.stay_down(days=1)
    assert named(sunday)[-1] == ("06-08", PODIUM)
