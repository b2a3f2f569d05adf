"""Points, hints and repeats within one round."""

import asyncio

from bot.games.daily import admin, playing, posting
from bot.games.daily.score_writer import Answer
from bot.games.judging import judge
from solver import Puzzle
from tests.bot.games.world import ADA, BOB, BONUS, CAM, CLUB, EASY, HARD, MEDIUM, SCHOOL


async def say(club, user, text):
    round = await club.daily.round(CLUB)
    [judged] = judge([hand.puzzle for hand in await club.daily.hands(round)], text)
    return await playing.submit(club.services, club.daily, round, user, judged.place, judged)


async def test_each_hand_has_its_points_and_a_further_solution_two(club):
    outcomes = [await club.answer(ADA, level) for level in (HARD, EASY, MEDIUM)]
    outcomes.append(await club.answer(ADA, EASY, solution=1))
    assert [outcome.points for outcome in outcomes] == [30, 10, 20, 2]
    assert [attempt.found for attempt in outcomes[-1].progress.attempts] == [2, 1, 1, 0]
    stats = await club.stats(ADA)
    assert (stats.points, stats.streak) == (62, 1)
    assert (stats.player.easy, stats.player.medium, stats.player.hard) == (1, 1, 1)


async def test_a_rearrangement_is_named_and_scores_nothing(club):
    first = await say(club, ADA, "6*8/(4-2)")
    again = await say(club, ADA, "8/(4-2)*6")
    assert (again.result, again.points, again.earlier) == ("repeat", 0, first.expression)
    assert (await say(club, BOB, "8/(4-2)*6")).points == 10
    assert (await club.stats(ADA)).points == 10


async def test_a_wrong_answer_is_judged_against_the_hand_that_it_uses(club):
    _, hands = club.daily.in_play(CLUB)
    [judged] = judge([hand.puzzle for hand in hands], "1+3+4+6")
    assert (judged.place, judged.verdict.reason) == (HARD, "wrong_value")


async def test_an_answer_sent_many_times_at_once_scores_once(club):
    outcomes = await asyncio.gather(*(club.answer(ADA, HARD) for _ in range(12)))
    assert sorted(outcome.points for outcome in outcomes) == [0] * 11 + [30]
    assert (await club.stats(ADA)).points == 30


async def test_of_different_solutions_sent_at_once_only_one_is_the_first(club):
    outcomes = await asyncio.gather(*(club.answer(ADA, solution=n) for n in range(4)))
    assert sorted(outcome.points for outcome in outcomes) == [2, 2, 2, 10]
    assert await club.board("all") == [(1, 16, ADA)]


async def test_a_rush_across_servers_and_dates_gives_each_their_own_points(club):
    await club.set_up(SCHOOL, zone="Pacific/Kiritimati")  # where it is tomorrow
    rush = [(user, user % 3, guild) for user in range(40) for guild in (CLUB, SCHOOL)]
    rush += [(user, (user + 1) % 3, CLUB) for user in range(0, 40, 2)]
    outcomes = await asyncio.gather(*(club.answer(*each) for each in rush))
    assert [outcome.points for outcome in outcomes] == [10 + 10 * level for _, level, _ in rush]
    for user in range(40):
        earned = sum(10 + 10 * level for who, level, at in rush if (who, at) == (user, CLUB))
        assert (await club.stats(user)).points == earned


async def test_an_answer_in_the_last_moment_keeps_the_streak_though_stored_after_it(club):
    await club.answer(ADA)
    await club.run(hours=35)
    round, at = await club.daily.round(CLUB), club.clock()
    await club.run(hours=1)
    await club.daily.score_writer.record(Answer(round, ADA, EASY, ["any"], "any", at))
    assert (await club.stats(ADA)).streak == 2


async def test_hints_lower_the_first_solution(club):
    round = await club.daily.round(CLUB)
    for user, hints in (ADA, 1), (BOB, 2), (CAM, 3):
        for hint in range(1, hints + 1):
            await playing.take_hint(club.services, round, user, HARD, hint)
    assert [(await club.answer(user, HARD)).points for user in (ADA, BOB, CAM)] == [24, 15, 6]


async def test_a_double_click_costs_one_hint(club):
    round = await club.daily.round(CLUB)
    await asyncio.gather(*(playing.take_hint(club.services, round, ADA, EASY, 1) for _ in range(2)))
    assert (await club.answer(ADA)).points == 8


async def test_a_hand_given_up_keeps_its_points_and_scores_no_more(club):
    await club.answer(ADA)
    await playing.give_up(club.services, await club.daily.round(CLUB), ADA, EASY)
    assert (await club.answer(ADA, solution=1)).result == "gave_up"
    assert (await club.answer(ADA, MEDIUM)).progress.points == 30


async def test_a_form_left_open_past_the_close_is_judged_and_not_scored(club):
    day = (await club.daily.round(CLUB)).day
    await club.run(hours=12)
    assert (await club.answer(ADA, day=day)).result == "closed"
    assert (await club.stats(ADA)).points == 0


async def test_many_solvers_make_one_edit_by_the_servers_own_shard(club):
    assert await posting.take_stale_posts(club.services, 2, [1]) == []
    for user in ADA, BOB, CAM:
        await club.answer(user, MEDIUM)
    assert await posting.take_stale_posts(club.services, 2, [0]) == []
    [post] = await posting.take_stale_posts(club.services, 2, [1])
    assert (await posting.redrawn(club.services, club.daily, post)).open_round.solvers == [
        0,
        3,
        0,
        0,
    ]
    assert await posting.take_stale_posts(club.services, 2, [1]) == []

    await admin.exclude(club.services, CLUB, BOB, True)
    [post] = await posting.take_stale_posts(club.services, 2, [1])
    assert (await posting.redrawn(club.services, club.daily, post)).open_round.solvers == [
        0,
        2,
        0,
        0,
    ]


async def test_the_bonus_scores_twenty_then_two_and_keeps_a_streak(club):
    outcomes = [await club.answer(ADA, BONUS, solution=n) for n in (0, 1, 1)]
    assert [outcome.points for outcome in outcomes] == [20, 2, 0]
    stats = await club.stats(ADA)
    assert (stats.points, stats.streak, stats.player.bonus) == (22, 1, 1)


async def test_a_round_keeps_the_hands_that_it_opened_with(club):
    await club.set_up(bonus=False)
    assert len(club.daily.in_play(CLUB)[1]) == 4
    await club.run(hours=12)
    assert len((await club.answer(ADA)).progress.hands) == 3
    assert len(club.posts[CLUB][-1].recap.hands) == 4


async def test_steps_with_two_right_readings_repeat_the_one_already_found(club):
    round, hands = await club.daily.round(CLUB), [Puzzle.parse("2 4 8 11")]

    async def points(user, text):
        [judged] = judge(hands, text)
        return (await playing.submit(club.services, club.daily, round, user, 0, judged)).points

    steps = "4*2=8, 11-8=3, 8*3=24"
    for user, first in (ADA, "8*(11-4*2)"), (BOB, "4*2*(11-8)"):
        assert [await points(user, first), await points(user, steps)] == [10, 0]
