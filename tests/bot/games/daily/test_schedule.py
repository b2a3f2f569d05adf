"""One post for each local date. The clock starts on Monday 1 June, at noon UTC."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.games.daily import admin, posting
from bot.games.daily.service import NoRoundError
from bot.games.errors import UndeliverableError
from bot.store import servers
from bot.store.database import connect
from tests.bot.games.world import ADA, BOB, CLUB, SCHOOL, World

HALF_HOUR = timedelta(minutes=30)


async def test_the_first_post_comes_at_once_and_the_rest_on_time(world):
    await world.set_up(minute=9 * 60, zone="Asia/Tokyo")
    status = await admin.status(world.services, CLUB)
    assert status.next_post == datetime(2026, 6, 2, tzinfo=UTC) == status.open_round.closes_at
    await world.run(days=2)
    assert world.times() == ["06-01 12:00", "06-02 00:00", "06-03 00:00"]
    assert world.dates() == ["06-01", "06-02", "06-03"]


async def test_setting_up_before_the_hour_does_not_post_that_date_twice(world):
    await world.set_up(minute=18 * 60)
    await world.run(days=2)
    assert world.times() == ["06-01 12:00", "06-02 18:00"]


@pytest.mark.parametrize(
    ("start", "minute", "times"),
    [
        # New York has no 02:30 on 8 March, and two 01:30s on 1 November.
        ((3, 6), 150, ["03-07 07:30", "03-08 07:30", "03-09 06:30"]),
        ((10, 30), 90, ["10-31 05:30", "11-01 05:30", "11-02 06:30"]),
    ],
)
async def test_the_clocks_change(world, clock, start, minute, times):
    clock.now = datetime(2026, *start, 12, tzinfo=UTC)
    await world.set_up(minute=minute, zone="America/New_York")
    await world.run(HALF_HOUR, days=3)
    assert world.times()[1:] == times


async def test_an_earlier_time_does_not_cut_the_open_round_short(world):
    await world.set_up(minute=20 * 60)
    await world.set_up(minute=8 * 60)
    await world.run(days=2)
    assert world.times() == ["06-01 12:00", "06-02 20:00", "06-03 08:00"]


async def test_a_later_time_leaves_a_gap_with_no_round(world):
    await world.set_up(minute=8 * 60)
    await world.set_up(minute=20 * 60)
    await world.run(days=1)
    with pytest.raises(NoRoundError):
        await world.answer(ADA)
    await world.run(hours=8)
    assert world.times() == ["06-01 12:00", "06-02 20:00"]
    assert world.posts[CLUB][-1].recap.round.day == world.posts[CLUB][0].post.day


async def test_moving_west_over_the_date_line_repeats_no_date(world):
    await world.set_up(zone="Pacific/Kiritimati")
    await world.set_up(zone="Pacific/Pago_Pago")
    await world.run(days=3)
    assert world.dates() == ["06-02", "06-03", "06-04"]
    assert world.times()[1:] == ["06-03 11:00", "06-04 11:00"]


async def test_moving_east_posts_the_date_that_it_is_there(world):
    await world.set_up(zone="Pacific/Pago_Pago")
    await world.set_up(zone="Pacific/Kiritimati")
    await world.run(days=2)
    assert world.dates() == ["06-01", "06-03", "06-04"]
    assert world.times()[1:] == ["06-02 11:00", "06-03 10:00"]


async def test_a_friday_round_lasts_the_weekend(world, clock):
    clock.advance(days=4)
    await world.set_up(weekdays=0b0011111)
    await world.run(days=2)
    assert (await world.answer(ADA)).result == "scored"
    await world.run(days=1)
    assert world.dates() == ["06-05", "06-08"]


async def test_a_pause_lets_the_round_finish_and_ends_with_its_recap(world):
    await world.set_up()
    await admin.pause(world.services, CLUB)
    await world.run(hours=6)
    assert (await world.answer(ADA)).result == "scored"
    await world.run(days=2)
    _, last = world.posts[CLUB]
    assert (last.open_round, last.recap.top[0].user_ids) == (None, (ADA,))
    assert world.times() == ["06-01 12:00", "06-02 00:00"]
    assert (await admin.status(world.services, CLUB)).next_post is None

    await world.set_up()
    assert world.dates() == ["06-01", "06-03"]
    assert world.posts[CLUB][-1].recap is None


async def test_pausing_and_resuming_within_a_round_changes_nothing(world):
    await world.set_up(minute=60, role_id=7)
    await admin.pause(world.services, CLUB)
    await world.tick()
    await world.set_up()
    await world.run(days=1)
    assert world.times() == ["06-01 12:00", "06-02 01:00"]
    assert world.posts[CLUB][-1].role_id == 7


async def test_after_downtime_today_is_posted_late_and_missed_days_are_not(world):
    await world.set_up()
    await world.answer(ADA)
    await world.stay_down(days=3, hours=3)
    await world.run(hours=9)
    assert world.times() == ["06-01 12:00", "06-04 15:00", "06-05 00:00"]
    assert world.posts[CLUB][1].recap.top[0].user_ids == (ADA,)


async def test_yesterdays_round_is_not_posted_for_its_last_minutes(world):
    await world.set_up(minute=13 * 60)
    await world.stay_down(days=2, minutes=30)
    await world.run(HALF_HOUR, hours=1)
    assert world.dates() == ["06-01", "06-03"]


async def test_a_lost_channel_is_tried_seldom_and_holds_up_nobody(world):
    world.faults[CLUB] = UndeliverableError("channel")
    await world.set_up(CLUB)
    await world.set_up(SCHOOL)
    await world.run(timedelta(minutes=1), hours=1)
    assert [post.guild_id for post in world.tries] == [CLUB, SCHOOL, CLUB, CLUB]
    assert (await admin.status(world.services, CLUB)).server.trouble == "channel"
    assert (await world.answer(ADA)).result == "scored"

    del world.faults[CLUB]
    await world.set_up(CLUB, channel_id=99)
    [posted] = world.posts[CLUB]
    assert (posted.post.channel_id, posted.open_round.solvers) == (99, [1, 0, 0, 0])
    assert (await admin.status(world.services, CLUB)).server.trouble is None


async def test_a_failure_at_discord_is_tried_again_in_a_minute(world):
    world.faults[CLUB] = TimeoutError()
    await world.set_up()
    world.faults.clear()
    await world.run(timedelta(seconds=20), minutes=3)
    assert world.times() == ["06-01 12:01"]


async def test_a_crash_while_sending_is_made_up_for_once_its_claim_lapses(world):
    class Crash(BaseException):
        pass

    async def send_and_crash(delivery):
        raise Crash

    await admin.configure(world.services, CLUB, {"channel_id": 1})
    with pytest.raises(Crash):
        await posting.advance(world.services, world.daily, CLUB, send_and_crash)
    await world.stay_down(minutes=1)
    assert world.tries == []  # for all this process knows, another is still sending
    await world.run(minutes=1)
    assert world.times() == ["06-01 12:02"]


async def test_a_change_made_while_a_post_is_on_its_way_stands(world, clock):
    async def fail_after_a_change(delivery):
        clock.advance(seconds=1)
        await admin.configure(world.services, CLUB, {"channel_id": 2})
        raise UndeliverableError("channel")

    await admin.configure(world.services, CLUB, {"channel_id": 1})
    await posting.advance(world.services, world.daily, CLUB, fail_after_a_change)
    await world.tick()
    assert [each.post.channel_id for each in world.posts[CLUB]] == [2]


async def test_a_server_that_a_stuck_process_holds_does_not_hold_up_another(
    postgres_url, workers, clock
):
    async with connect(postgres_url) as database:
        world = World(database, workers, clock)
        await world.set_up(CLUB)
        await world.set_up(SCHOOL)
        async with database.write() as stuck:
            await servers.lock(stuck, CLUB)
            await world.run(hours=12)
            assert (world.dates(CLUB), world.dates(SCHOOL)) == (["06-01"], ["06-01", "06-02"])
        await world.tick()
        assert world.dates(CLUB) == ["06-01", "06-02"]


async def test_a_day_that_is_added_closes_the_open_round_at_its_time(world, clock):
    clock.advance(days=2, hours=1)  # Wednesday, 22:00 in Tokyo
    await world.set_up(minute=21 * 60, zone="Asia/Tokyo", weekdays=0b0010101)
    await world.set_up(weekdays=0b0001010)
    [stale] = await posting.take_stale_posts(world.services, 1, [0])
    corrected = await posting.redrawn(world.services, world.daily, stale)
    assert corrected.open_round.round.closes_at == datetime(2026, 6, 4, 12, tzinfo=UTC)
    assert world.daily.in_play(CLUB)[0] == corrected.open_round.round
    await world.run(days=6)
    assert world.dates() == ["06-03", "06-04", "06-09"]
    assert world.times()[1:] == ["06-04 12:00", "06-09 12:00"]


async def test_going_from_mondays_to_every_day_starts_the_next_day(world):
    await world.set_up(weekdays=0b0000001)
    await world.run(days=2)
    await world.set_up(weekdays=0b1111111)
    await world.run(days=1)
    assert world.times() == ["06-01 12:00", "06-04 00:00"]


async def test_a_first_set_up_on_a_day_off_waits_until_that_changes(world):
    await world.set_up(weekdays=0b0010000)
    status = await admin.status(world.services, CLUB)
    assert (world.dates(), status.next_post) == ([], datetime(2026, 6, 5, tzinfo=UTC))
    await world.set_up(weekdays=0b1111111)
    assert world.dates() == ["06-01"]


@pytest.mark.parametrize("paused", [True, False])
async def test_a_sunday_does_not_make_up_for_friday(world, paused):
    await world.set_up(weekdays=0b0011111)
    if paused:
        await admin.pause(world.services, CLUB)
    await world.stay_down(days=6)
    await world.set_up()
    await world.run(days=1)
    assert world.dates() == ["06-01", "06-08"]


async def test_an_outage_past_midnight_still_gets_yesterdays_round(world):
    await world.set_up(minute=21 * 60)
    await world.stay_down(days=1, hours=14)
    assert (world.dates(), world.times()[-1]) == (["06-01", "06-02"], "06-03 02:00")


async def test_the_bonus_setting_applies_from_the_next_round(world):
    await world.set_up()
    await world.set_up(bonus=False)
    assert len(world.daily.in_play(CLUB)[1]) == 4
    await world.run(days=1)
    assert [len(each.open_round.hands) for each in world.posts[CLUB]] == [4, 3]


async def test_a_schedule_that_a_clock_put_a_month_ahead_recovers_at_the_start(world, clock):
    await world.set_up()
    await world.answer(ADA)
    await world.stay_down(days=30)
    clock.advance(days=-30)
    await world.stay_down()
    with pytest.raises(NoRoundError):  # the wrong post gave today's solutions away
        await world.answer(BOB)
    await world.run(days=1)
    assert (await world.answer(ADA)).progress.streak == 2
    await world.run(days=2)
    assert world.dates() == ["06-01", "07-01", "06-02", "06-03", "06-04"]
    assert (await world.stats(ADA)).streak == 0


async def test_points_and_streaks_from_a_misdated_round_are_kept(world):
    await world.set_up()
    await world.answer(ADA)
    await world.stay_down(days=30)
    await world.answer(ADA)
    await world.stay_down(days=-29)
    await world.answer(ADA)
    figures = await world.stats(ADA)
    assert (figures.points, figures.streak) == (30, 3)


async def test_a_first_set_up_under_a_wrong_clock_recovers(world, clock):
    clock.advance(days=30)
    await world.set_up()
    await world.stay_down(days=-30)
    assert world.dates() == ["07-01", "06-01"]


async def test_a_claim_made_under_a_wrong_clock_does_not_hold(world, clock):
    await world.set_up(weekdays=0b0000001)
    clock.advance(days=30)
    assert await world.daily.claims.claim(CLUB)
    await world.stay_down(days=-30)
    await world.stay_down(days=7)
    assert world.dates() == ["06-01", "06-08"]


async def test_a_round_that_only_came_early_is_not_posted_again(world):
    await world.set_up()
    await world.stay_down(days=1)
    await world.stay_down(days=-1)
    await world.run(days=2)
    assert world.dates() == ["06-01", "06-02", "06-03"]
