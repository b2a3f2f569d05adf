import pytest

from bot.games import practice
from tests.bot.commands.scene import labels, text

HAND, SOLUTION = "3 3 8 8 = 24", "8/(3-8/3)"
TILES = "25 50 75 100 3 6 = 952"


@pytest.fixture
def race(scene, monkeypatch):
    """The same scene with a stacked deck."""

    async def chore(job, *arguments):
        if job is not practice.deal_round:
            return job(*arguments)
        return (HAND, "8 ÷ (3 − 8 ÷ 3)") if arguments[0].game == "24" else (TILES, "the best")

    monkeypatch.setattr(scene.bot.services.workers, "chore", chore)
    return scene


async def until(scene, words):
    """Let time pass until the channel's last message has these words."""
    for _ in range(200):
        if words in text(last := scene.public[-1]):
            return last
        await scene.wait(1)
    pytest.fail(f"never saw {words!r}, only {text(last)!r}")


async def test_a_whole_match_and_a_rematch(race):
    ada, ben = race.ada, race.ben
    await ada.slash("race", rounds=3)
    for number, winner in enumerate((ada, ben, ben), 1):
        round = await until(race, f"Round {number} of 3")
        assert "Time is up <t:" in text(round)
        await race.wait(4)
        assert (await ada.answer(round, "8+8+3+3")).buttons == ["Try again"]
        assert "Correct, in" in (await winner.answer(round, SOLUTION)).text
        await race.wait(1)
        other = await race.admin.answer(round, SOLUTION)
        assert other.text == "✅ Correct, but somebody was quicker."
        if number < 3:
            result = await until(race, f"🏆 {winner.name} in ")
            assert labels(result) == []

    final = await until(race, "Final standings")
    assert f"🥇 {ben.name} · 2 points\n🥈 {ada.name} · 1 point" in text(final)
    assert "Races won: 1" in (await ben.slash("stats")).text
    assert "Races won: 0" in (await ada.slash("stats")).text
    assert "a race of 3 rounds" in (await ben.press(final, "Rematch")).text


async def test_racing_alone_wins_nothing(race):
    await race.ada.slash("race", rounds=1)
    await race.ada.answer(await until(race, "Round 1"), SOLUTION)
    await until(race, "Final standings")
    assert "Races won: 0" in (await race.ada.slash("stats")).text


async def test_two_quiet_rounds_end_a_race_with_real_deals(scene):
    await scene.ada.slash("race", seconds=15)
    await until(scene, "Nobody got it. One solution: ")
    final = await until(scene, "Nobody answered for two rounds")
    assert labels(final) == ["Rematch"]
    assert len(scene.public) == 4


async def test_countdown_answers_are_sealed_and_can_be_improved(race):
    ada, ben = race.ada, race.ben
    await ada.slash("race", game="countdown", rounds=1, seconds=30)
    round = await until(race, "Round 1")
    far = await ada.answer(round, "100*(3+6)")
    assert far.text == "🔒 Sealed: 100 × (3 + 6) = 900 (52 away)"
    near = await ada.answer(far, "100*(3+6)+50", "Improve")
    assert "your earlier answer stands" in (await ada.answer(near, "100+3", "Improve")).text
    await ben.answer(round, "100*(3+6)+75-25")
    await race.admin.answer(round, "100*(3+6)+50+75/25")
    assert "900" not in text(race.public[-1])
    opened = await ben.press(round, "Answer")

    await until(race, "Final standings")
    assert text(race.public[-2]).splitlines()[3:] == [
        f"{race.admin.name} 100 × (3 + 6) + 50 + 75 ÷ 25 = 953 (1 away) · **+7 points**",
        f"{ada.name} 100 × (3 + 6) + 50 = 950 (2 away)",
        f"{ben.name} 100 × (3 + 6) + 75 − 25 = 950 (2 away)",
        "Best possible: the best",
    ]
    assert (await ben.submit(opened, "100")).text.startswith("That round is over.")


async def test_one_race_to_a_channel_and_who_may_stop_it(race):
    await race.ada.slash("race")
    round = await until(race, "Round 1")
    assert "already running" in (await race.ben.slash("race")).text
    assert "Only the race's starter" in (await race.ben.press(round, "Stop")).text
    assert "stopped the race" in (await race.admin.press(round, "Stop")).text
    await until(race, "Final standings")
    assert "That race is over" in (await race.ada.press(race.public[0], "Stop")).text
    assert "a race of 5 rounds" in (await race.ben.slash("race")).text


async def test_a_race_goes_on_after_a_restart(race):
    await race.ada.slash("race", rounds=2)
    opened = await race.ada.press(await until(race, "Round 1"), "Answer")
    await race.restart(after=10)
    assert "Correct" in (await race.ada.submit(opened, SOLUTION)).text
    await until(race, "Round 2 of 2")


async def test_after_a_long_outage_it_closes_with_its_scores(race):
    await race.ada.slash("race")
    await race.ada.answer(await until(race, "Round 1"), SOLUTION)
    await race.restart(after=3600)
    assert f"🥇 {race.ada.name} · 1 point" in text(await until(race, "Final standings"))
    assert not any("Answer" in labels(message) for message in race.public)


async def test_a_deleted_channel_ends_its_race(race):
    await race.ada.slash("race")
    race.env.backend.delete_channel(race.channel.id)
    await race.wait(7)
    await race.bot.races.refresh()
    assert race.bot.races.running == {}


async def test_the_running_puzzle_is_not_spoiled(race):
    await race.ada.slash("race")
    await until(race, "Round 1")
    declined = await race.ben.slash("solve", puzzle="8 3 8 3")
    assert declined.private
    assert "being raced here" in declined.text
    assert (await race.ben.slash("check", expression=SOLUTION)).private
    assert (await race.ben.slash("check", expression="8*3", puzzle=HAND)).private


async def test_the_answer_command_points_a_racer_to_the_button(race):
    await race.ada.slash("race")
    await until(race, "Round 1")
    told = await race.ben.slash("answer", expression=SOLUTION)
    assert told.private
    assert "Use the round's **Answer** button." in told.text
    assert SOLUTION in told.text


async def test_an_excluded_player_cannot_race(race):
    await race.admin.slash("setup exclude", player=race.ben.actor)
    assert "taken you out" in (await race.ben.slash("race")).text
    await race.ada.slash("race")
    assert "taken you out" in (await race.ben.answer(await until(race, "Round 1"), SOLUTION)).text
