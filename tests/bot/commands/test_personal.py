"""The personal daily, wherever there is no server's."""

import pytest

from tests.bot.commands.scene import Seen

HARD = "6/(1-3/4)"


@pytest.fixture
def alone(stacked_deck, scene):
    return scene


async def solve_one(scene, day):
    hand = (await scene.daily.deals.hands(day))[0]
    return await scene.ada.slash("answer", expression=str(next(iter(hand.solutions.values()))))


async def test_a_server_with_no_daily_and_a_dm_share_one_game(alone):
    seen = await alone.ada.slash("daily")
    assert "This is your personal daily" in seen.text
    seen = await alone.ada.tap_out(await alone.ada.play(seen, 2), "3 ÷ 4 1 − 3/4 6 ÷")
    assert "+30 points" in seen.text
    assert (await alone.ada.press(seen, "Share")).text.startswith("Ada · **Make24 #1** · 30 points")
    in_dm = Seen(await alone.ada.actor.user.slash("answer", expression=HARD))
    assert "You have already found that one." in in_dm.text


async def test_its_points_enter_no_servers_board(alone):
    await alone.ada.slash("answer", expression=HARD)
    await alone.admin.slash("setup daily")
    assert "30" not in (await alone.ada.slash("leaderboard")).text
    assert "+30 points" in (await alone.ada.slash("answer", expression=HARD)).text


async def test_a_streak_grows_day_by_day_and_a_missed_day_ends_it(alone):
    streaks = []
    for day, away in (1, 1), (2, 2), (4, 0):
        streaks.append((await solve_one(alone, day)).text.splitlines()[-1])
        await alone.restart(after=away * 86400)
    assert streaks == ["🔥 Streak: 1 day", "🔥 Streak: 2 days", "🔥 Streak: 1 day"]


async def test_the_date_is_the_players_own_and_is_played_once_whatever_the_zone(alone):
    await alone.ada.slash("answer", expression=HARD)
    await alone.restart(after=16 * 3600)
    assert "Make24 #2" in (await alone.ada.slash("daily", timezone="Tokyo")).text
    assert "Make24 #1" in (await alone.ben.slash("daily")).text
    assert "#1 has closed" in (await alone.ada.slash("answer", expression=HARD)).text
    assert "This round: 30 points" in (await alone.ada.slash("daily", timezone="UTC")).text
    assert "already found" in (await alone.ada.slash("answer", expression=HARD)).text


async def test_it_is_exported_and_deleted_with_its_zone(alone):
    await alone.ada.slash("daily", timezone="London")
    await alone.ada.slash("answer", expression=HARD)
    export = await alone.ada.export()
    assert (export["players"][0]["zone"], len(export["answers"])) == ("Europe/London", 1)
    await alone.ada.press(await alone.ada.slash("mydata delete"), "Delete everything")
    assert (await alone.ada.slash("mydata export")).text == "I store nothing about you."


async def test_solve_does_not_give_its_hands_away_in_public(alone):
    seen = await alone.ada.slash("solve", puzzle="1 3 4 6")
    assert (seen.private, "could give away one of today's puzzles" in seen.text) == (True, True)


async def test_the_form_of_the_one_square_bonus_shows_how_to_type_a_square(alone):
    await alone.restart(after=2 * 86400)
    board = await alone.ada.play(await alone.ada.slash("daily"), 3)
    assert "One square" in board.text
    assert "^2" in str((await alone.ada.press(board, "Type it")).form)


@pytest.mark.parametrize(("played_today", "skipped"), [(True, "#3"), (False, "#2 and #3")])
async def test_crossing_the_date_line_warns_and_breaks_no_streak(alone, played_today, skipped):
    await alone.restart(after=12 * 3600)
    assert "⚠️" not in (await alone.ada.slash("daily", timezone="Pago Pago")).text
    await solve_one(alone, 1)
    await alone.restart(after=46.5 * 3600)  # 23:30 on day 2 there, and day 4 in Kiribati
    if played_today:
        await solve_one(alone, 2)
    moved = await alone.ada.slash("daily", timezone="Kiritimati")
    assert f"which skips {skipped}. That breaks no streak." in moved.text
    assert f"Streak: {2 + played_today} days" in (await solve_one(alone, 4)).text


async def test_a_change_of_zone_revives_no_streak(alone):
    await solve_one(alone, 1)
    await alone.restart(after=(2 * 24 + 16) * 3600)
    await alone.ada.slash("daily", timezone="Tokyo")
    assert "Streak: 1 day" in (await solve_one(alone, 4)).text
