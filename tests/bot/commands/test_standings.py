"""Leaderboards, statistics, the week's end and reminders. The first day is Thursday 1 January."""

import pytest

from bot.hosting import demo
from tests.bot.commands.scene import labels, pictures, text


async def solve(scene, person, level):
    await person.slash("answer", expression=scene.solution(level))


async def skip(scene, days):
    await demo.skip_days(scene.env, scene.bot, scene.guild.id, days)
    await scene.restart()  # loops that a test starts would not follow the simulator's clock


def pinged(message):
    return [each.name for each in message.mentions]


async def test_before_any_set_up_the_leaderboard_says_how_to_get_one(scene):
    seen = await scene.ada.slash("leaderboard")
    assert (seen.private, "`/setup daily`" in seen.text) == (True, True)


async def test_the_leaderboards_buttons_switch_its_period_in_private(daily):
    await solve(daily, daily.ada, 0)
    public = await daily.ben.slash("leaderboard")
    last_week = await daily.ben.press(public, "Last week")
    assert (last_week.private, "Ada" in last_week.text) == (True, False)
    ever = await daily.ben.press(last_week, "All time")
    assert ever.message.id == last_week.message.id
    assert ever.text == "### Leaderboard: All time\n🥇 Ada · 10 points"


async def test_only_the_excluded_player_is_told(daily):
    await solve(daily, daily.ben, 0)
    await daily.admin.slash("setup exclude", player=daily.ben.actor)
    for seen in (
        await daily.ben.slash("leaderboard"),
        await daily.ben.slash("stats"),
        await daily.ben.press(daily.post, "Leaderboard"),
    ):
        assert (seen.private, "An admin has taken you off" in seen.text) == (True, True)
    hidden = await daily.ada.slash("stats", player=daily.ben.actor)
    assert hidden.text == "Ben has no results to show here."
    refused = await daily.ben.press(await daily.ben.slash("daily"), "Share")
    assert (refused.private, "An admin has taken you off" in refused.text) == (True, True)
    assert not any("admin has" in text(message) for message in daily.public)


async def test_monday_crowns_the_champion_and_the_demo_breaks_streaks(daily):
    await solve(daily, daily.ada, 2)
    await solve(daily, daily.ben, 0)
    await skip(daily, 4)
    podium = "### 🏆 Champion of the week\n🥇 {} · 30 points\n🥈 Ben · 10 points"
    podium = podium.format(daily.ada.mention)
    assert (podium in text(daily.post), pinged(daily.post)) == (True, ["Ada"])
    assert labels(daily.post)[-1] == "All solutions"  # the recap still fits, to its end

    await solve(daily, daily.ben, 2)
    await daily.wait(11)
    assert "1 solver" in text(daily.post)
    assert (podium in text(daily.post), pinged(daily.post)) == (True, ["Ada"])
    stats = await daily.ben.slash("stats", player=daily.ada.actor)
    assert "Streak: 0 (best 1)\n🏆 Weeks won: 1" in stats.text
    assert pictures(stats.message) == ["A calendar of the last five weeks. Days played: 1 of 5."]
    assert "🥇 Ada" in (await daily.ben.slash("leaderboard", period="last_week")).text

    await skip(daily, 1)
    assert sum("Champion" in text(message) for message in daily.public) == 1


async def test_stats_count_the_bonus_and_name_a_newcomer(daily):
    await solve(daily, daily.ada, 3)
    assert "Bonus **1**" in (await daily.ada.slash("stats")).text
    newcomer = await daily.ada.slash("stats", player=daily.ben.actor)
    assert newcomer.text.startswith("### Ben\n**Daily** · 0 points")
    assert pictures(newcomer.message) == []


async def test_without_a_servers_daily_stats_are_personal_and_ones_own(scene):
    round = await scene.daily.personal_round(scene.ada.actor.id)
    easy = (await scene.daily.hands(round))[0]
    await scene.ada.slash("answer", expression=str(next(iter(easy.solutions.values()))))
    own = await scene.ada.slash("stats")
    assert own.text.startswith("### Ada\n**Personal daily** · 10 points\n🔥 Streak: 1 (best 1)")
    assert len(pictures(own.message)) == 1
    assert "points" not in (await scene.ben.slash("stats", player=scene.ada.actor)).text
    await scene.restart(after=2 * 24 * 3600)
    assert "Streak: 0 (best 1)" in (await scene.ada.slash("stats")).text


async def test_a_reminder_pings_and_its_buttons_play_and_stop(daily):
    for person in daily.ada, daily.ben:
        await solve(daily, person, 0)
        assert "are on" in (await person.press(daily.post, "Remind me")).text
    twice = await daily.ben.press(daily.post, "Remind me")
    assert "are on" in twice.text
    assert "are off" in (await daily.ben.press(twice, "Stop reminders")).text
    await skip(daily, 1)
    await daily.restart(after=22 * 3600)
    await daily.wait(11)
    reminder = daily.public[-1]
    assert (reminder.content.startswith("⏰ Make24 #2 closes soon."), pinged(reminder)) == (
        True,
        ["Ada"],
    )
    assert daily.cards(0) in (await daily.ada.press(reminder, "Play")).text
    for _ in range(2):
        stopped = await daily.ada.press(reminder, "Stop reminders")
        assert (stopped.private, "are off" in stopped.text) == (True, True)
    assert "are on" in (await daily.ada.press(stopped, "Remind me")).text


@pytest.mark.parametrize("how", ["excluded", "deleted"])
async def test_a_champion_who_is_gone_passes_the_crown_to_nobody(daily, how):
    await solve(daily, daily.ada, 2)
    await solve(daily, daily.ben, 0)
    await skip(daily, 4)
    if how == "excluded":
        await daily.admin.slash("setup exclude", player=daily.ada.actor)
    else:
        await daily.ada.press(await daily.ada.slash("mydata delete"), "Delete everything")
    await solve(daily, daily.ben, 0)
    await daily.wait(11)
    assert "### Last week\n🥈 Ben · 10 points" in text(daily.post)
    assert ("Champion" in text(daily.post), pinged(daily.post)) == (False, [])
