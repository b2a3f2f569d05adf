"""Boards, recaps and streaks, over days and weeks."""

import asyncio
from datetime import timedelta

from bot.games.daily import admin, standings, upkeep, uptime
from bot.games.daily.recap import finders
from bot.games.errors import UndeliverableError
from bot.store.records import Finders, Place
from bot.store.rounds import uptime_after
from tests.bot.games.world import ADA, BOB, CAM, CLUB, EASY, HARD, MEDIUM, SCHOOL


async def test_a_fortnight_in_three_zones_with_a_restart_every_day(world, clock):
    """Ada plays daily in Tokyo, Bob misses a day in Los Angeles, and Cam has weekends off."""
    tokyo, angeles, school = 11, 12, 13
    clock.advance(hours=5)
    await world.set_up(tokyo, zone="Asia/Tokyo", minute=7 * 60)
    await world.set_up(angeles, zone="America/Los_Angeles", minute=9 * 60)
    await world.set_up(school, zone="Asia/Kathmandu", minute=8 * 60, weekdays=0b0011111)
    for day in range(14):
        if day != 1:  # set up before its hour, Tokyo's first round spans two of these visits
            await world.answer(ADA, HARD, tokyo)
        if day != 9:
            await world.answer(BOB, MEDIUM, angeles)
        if day % 7 < 5:
            await world.answer(CAM, EASY, school)
        if day < 13:
            await world.run(hours=10)
            await world.stay_down(hours=1)
            await world.run(hours=13)

    assert world.dates(tokyo) == [f"06-{day:02}" for day in range(2, 15)]
    assert world.dates(angeles) == [f"06-{day:02}" for day in range(1, 15)]
    assert world.dates(school) == [f"06-{day:02}" for day in (1, 2, 3, 4, 5, 8, 9, 10, 11, 12)]
    dealt = {
        (each.post.day, *(hand.cards for hand in each.open_round.hands))
        for posts in world.posts.values()
        for each in posts
    }
    assert len(dealt) == 14  # one deal for each date, whatever the server

    figures = [await world.stats(*who) for who in ((ADA, tokyo), (BOB, angeles), (CAM, school))]
    assert [(each.points, each.streak, each.player.best_streak) for each in figures] == [
        (13 * 30, 13, 13),
        (13 * 20, 4, 9),
        (10 * 10, 10, 10),
    ]
    assert await world.board("week", tokyo) == [(1, 5 * 30, ADA)]
    assert await world.board("month", angeles) == [(1, 13 * 20, BOB)]
    assert [world.posts[guild][-1].recap.round.streak for guild in (tokyo, angeles)] == [12, 3]


async def test_the_week_counts_the_best_five_rounds_and_starts_on_monday(club):
    for level in EASY, HARD, EASY, MEDIUM, HARD, EASY, MEDIUM:
        await club.answer(ADA, level)
        week = await club.board("week")
        await club.run(days=1)
    assert week == [(1, 30 + 30 + 20 + 20 + 10, ADA)]
    assert await club.board("week") == await club.board("today") == []
    assert await club.board("all") == [(1, 130, ADA)]


async def test_a_round_that_runs_past_midnight_is_still_todays(world):
    await world.set_up(minute=9 * 60)
    await world.run(hours=15)
    await world.answer(ADA)
    assert await world.board("today") == [(1, 10, ADA)]


async def test_ties_share_a_rank_and_a_large_one_is_a_group(club):
    for user, level in (ADA, HARD), (BOB, HARD), *((n, MEDIUM) for n in range(9)), (CAM, EASY):
        await club.answer(user, level)
    board = await standings.leaderboard(club.services, CLUB, CAM, "week")
    assert board.places == [Place(1, 30, 2, (ADA, BOB)), Place(3, 20, 9, ())]
    assert board.own == Place(12, 10, 1, (CAM,))


async def test_an_excluded_player_leaves_boards_and_recaps_and_can_come_back(club):
    await club.set_up(SCHOOL)
    for user, level, guild in (ADA, EASY, CLUB), (BOB, HARD, CLUB), (BOB, HARD, SCHOOL):
        await club.answer(user, level, guild)
    await admin.exclude(club.services, CLUB, BOB, True)
    await club.run(hours=12)
    recap = club.posts[CLUB][-1].recap
    assert [each.user_id for each in (await finders(club.services, recap.round)).values()] == [ADA]
    assert recap.top == [Place(1, 10, 1, (ADA,))]
    assert await club.board("all") == [(1, 10, ADA)]
    assert await club.board("all", SCHOOL) == [(1, 30, BOB)]
    await admin.exclude(club.services, CLUB, BOB, False)
    assert await club.board("all") == [(1, 30, BOB), (2, 10, ADA)]


async def test_the_recap_counts_each_solutions_finders(club):
    for user, solution in (ADA, 0), (BOB, 0), (CAM, 1):
        await club.answer(user, solution=solution)
    await club.run(hours=12)
    recap = club.posts[CLUB][-1].recap
    first, second, *_ = recap.hands[EASY].solutions
    assert await finders(club.services, recap.round) == {
        (EASY, first): Finders(2, ADA),
        (EASY, second): Finders(1, CAM),
    }


async def test_a_missed_round_breaks_a_streak_only_once_it_closes(club):
    await club.answer(ADA)
    await club.run(hours=35)
    assert (await club.stats(ADA)).streak == 1
    await club.run(hours=1)
    assert (await club.stats(ADA)).streak == 0


async def test_a_round_that_the_bot_mostly_missed_breaks_no_streak(club):
    await club.answer(ADA)
    await club.run(hours=17)
    await club.stay_down(hours=13)
    await club.run(hours=6)
    assert (await club.answer(ADA)).progress.streak == 2
    assert club.posts[CLUB][-1].recap.round.streak == 1


async def test_twelve_hours_in_two_spells_do_break_it(club):
    await club.answer(ADA)
    await club.run(hours=18)
    await club.stay_down(hours=12)
    await club.run(hours=6)
    assert (await club.answer(ADA)).progress.streak == 1


async def test_a_pause_breaks_no_streak(club):
    await club.answer(ADA)
    await admin.pause(club.services, CLUB)
    await club.run(days=3)
    await club.set_up()
    assert (await club.answer(ADA)).progress.streak == 2


async def test_a_round_that_was_never_posted_breaks_no_streak(club):
    await club.answer(ADA)
    club.faults[CLUB] = UndeliverableError("forbidden")
    await club.run(days=2)
    assert (await club.answer(ADA)).progress.streak == 2


async def test_uptime_counts_a_servers_own_shard_and_an_overlap_once(database, clock):
    start, (old, new) = clock(), (uptime.Uptime(database, clock) for _ in range(2))
    for hour in range(11):
        await old.beat(2, [0] if hour <= 6 else [])
        await new.beat(2, [0, 1] if hour >= 4 else [])
        clock.advance(hours=1)
    async with database.read() as db:
        spans = await uptime_after(db, start)
    assert uptime.time_up(spans, SCHOOL, start, clock()) == timedelta(hours=10)
    assert uptime.time_up(spans, CLUB, start, clock()) == timedelta(hours=6)


async def test_an_answer_in_the_last_second_is_in_the_recap(club, monkeypatch):
    batcher = club.daily.score_writer._batcher
    write, let_go = batcher._write, asyncio.Event()

    async def slow(answers):
        await let_go.wait()
        return await write(answers)

    monkeypatch.setattr(batcher, "_write", slow)
    await club.run(hours=11, minutes=59, seconds=59)
    answering = asyncio.create_task(club.answer(ADA))
    await asyncio.sleep(0)
    closing = asyncio.create_task(club.run(seconds=2))
    await asyncio.wait([closing], timeout=0.2)
    let_go.set()
    await closing
    assert (await answering).result == "scored"
    assert club.posts[CLUB][-1].recap.round.streak == 1


async def test_a_round_that_the_bot_was_removed_for_breaks_no_streak(club):
    await club.answer(ADA)
    await club.run(hours=13)
    await upkeep.roll_call(club.services, lambda _: True, present=[])
    await club.run(days=2)
    await upkeep.roll_call(club.services, lambda _: True, present=[CLUB])
    await club.tick()
    assert (await club.stats(ADA)).streak == 1
