import re
from dataclasses import replace

import pytest

from bot.commands import reviews
from bot.games.race import dealer
from bot.games.race.dealing import NextRound
from bot.games.race.service import Races
from bot.workers import WorkerDiedError
from tests.bot.commands.scene import labels, text, until
from tests.bot.commands.tapping import tap

HAND, SOLUTION, TAPS = "3 3 8 8 = 24", "8/(3-8/3)", "8 ÷ 3 3 − 8/3 8 ÷"
TILES = NextRound("25 50 75 100 3 6 = 952", "(100 + 3) × 6 × 75 ÷ 50 + 25")
LATE = "✅ **8 ÷ (3 − 8 ÷ 3) = 24**\nCorrect, but too late: that puzzle has closed."


@pytest.fixture
def deck():
    return {"24": NextRound(HAND, "8 ÷ (3 − 8 ÷ 3)"), "countdown": TILES}


@pytest.fixture
def race(scene, deck, monkeypatch):
    """The same scene with a stacked deck, by channel or else by game, and a patient coach."""

    async def next_round(services, race, playing):
        return deck.get(race.channel_id) or deck[race.game]

    monkeypatch.setattr(dealer, "next_round", next_round)
    return scene


def deadline(said):
    return int(re.search(r"Time is up <t:(\d+)", said)[1])


async def types(person, where, answer):
    return await person.answer(where, answer, "Type it")


def now_showing(scene, message):
    return next(
        each for each in scene.channel.history(viewer=scene.ada.actor) if each.id == message.id
    )


async def wins(person):
    return sum(row["race_wins"] for row in (await person.export())["players"])


async def test_a_whole_match_and_a_rematch(race):
    ada, ben, admin, cy, di = race.ada, race.ben, race.admin, race.join("Cy"), race.join("Di")
    await ada.slash("race", rounds=2)
    for number in 1, 2:
        round = await until(race, f"Round {number} of 2")
        assert "❌" in (await types(ada, round, "8+8+3+3")).text
        await di.press(round, "Play")
        for person, award in (ben, "3 points"), (ada, "2 points"), (admin, "1 point"), (cy, "1 "):
            await race.skip(2)
            assert f"that scores {award}" in (await types(person, round, SOLUTION)).text
        assert "⚡ Ben has it!" in text(now_showing(race, round))
        opened = await di.press(round, "Type it")
        await race.skip(5)
        assert (await di.submit(opened, SOLUTION)).text == LATE
        result = await until(race, f"Result of round {number}")
        assert re.search(r"Ben · \d\.\d s · \*\*\+3\*\*", text(result))

    assert text(result).partition("Final standings\n")[2].splitlines() == [
        "🥇 Ben · 6 points",
        "🥈 Ada · 4 points",
        "🥉 admin and Cy · 2 points",
        "Di · 0 points",
        "🏆 Ben wins!",
    ]
    assert [label for each in race.public for label in labels(each)] == ["Next round", "Rematch"]
    assert (await wins(ben), await wins(ada)) == (1, 0)
    assert "a race of 2 rounds" in (await ben.press(result, "Rematch")).text


async def test_a_racers_board_goes_from_round_to_round_in_one_message(race):
    ada = race.ada
    seen = await ada.press(await ada.slash("race", rounds=2), "Join")
    for number in 1, 2:
        assert f"Your board for round {number} will appear here" in seen.text
        await until(race, f"Round {number} of 2")
        seen.message = now_showing(race, seen.message)
        assert "Hint" not in labels(seen.message)
        seen = await tap(ada, seen, TAPS)
        assert f"Round {number} of 2\n✅ Correct, in" in seen.text
        assert "🧠 Your idea: **Through a fraction**." in seen.text
        if number == 1:
            seen = await ada.press(seen, "Next round")
    assert seen.buttons == []
    assert sum(message.flags.ephemeral for message in race.channel.history(viewer=ada.actor)) == 1


async def test_a_board_left_behind_is_one_tap_from_the_open_round(race):
    await race.ada.slash("race", seconds=15)
    board = await race.ada.press(await until(race, "Round 1"), "Play")
    await until(race, "Round 2")
    late = await tap(race.ada, board, TAPS)
    assert late.text == LATE
    board = await race.ada.press(late, "Next round")
    assert (board.message.id, "Round 2" in board.text) == (late.message.id, True)


@pytest.mark.parametrize(("rival", "won"), [(False, 0), (True, 1)])
async def test_a_win_needs_a_rival_who_has_at_least_opened_a_board(race, rival, won):
    await race.ada.slash("race", rounds=1)
    await types(race.ada, round := await until(race, "Round 1"), SOLUTION)
    if rival:
        await race.ben.press(round, "Play")
    await until(race, "Final standings")
    assert await wins(race.ada) == won


async def test_each_tap_brings_the_clock_up_to_date_without_the_database(race, monkeypatch):
    await race.ada.slash("race")
    board = await race.ada.press(round := await until(race, "Round 1"), "Play")
    began = deadline(board.text) - 60
    assert (deadline(board.text), "⚡" in board.text) == (deadline(text(round)), False)
    await types(race.ben, round, SOLUTION)
    with monkeypatch.context() as patch:
        patch.delattr(race.bot.services.one(Races), "_database")
        board = await tap(race.ada, board, "8 ÷ 3")
    assert "⚡ Somebody has it!" in board.text
    assert 10 <= deadline(board.text) - began <= 12
    await race.skip(11)
    board = await tap(race.ada, board, "3")
    assert board.text.startswith("### ⌛ That round is over.")
    assert ("Time is up" in board.text, "8 ÷ 3 = 8/3" in board.text) == (False, True)
    assert (await tap(race.ada, board, "− 8/3 8 ÷")).text == LATE


async def test_a_right_answer_is_still_called_right_when_the_whole_race_has_ended(race):
    await race.ada.slash("race", rounds=1)
    board = await race.ada.press(round := await until(race, "Round 1"), "Play")
    right, wrong = [await race.ben.press(round, "Type it") for _ in range(2)]
    await until(race, "Final standings")
    assert (await race.ben.submit(right, SOLUTION)).text == LATE
    assert (await race.ben.submit(wrong, "3+3+8+8")).text == "That round is over."
    await race.restart()
    board = await tap(race.ada, board, "8")
    assert ("That round is over." in board.text, "Next round" in board.buttons) == (True, False)
    assert (await tap(race.ada, board, "÷ 3 3 − 8/3 8 ÷")).text == LATE


async def test_a_late_form_is_judged_against_its_own_round(race, deck):
    await race.ada.slash("race")
    round = await until(race, "Round 1")
    own, other = [await race.ben.press(round, "Type it") for _ in range(2)]
    deck["24"] = NextRound("6 6 6 6 = 24", "6 + 6 + 6 + 6")
    await until(race, "Round 2")
    assert (await race.ben.submit(own, SOLUTION)).text == LATE
    assert (await race.ben.submit(other, "6+6+6+6")).text == "That round is over."


async def test_with_full_time_the_slowest_still_scores_and_so_in_the_rematch(race):
    opening = await race.ada.slash("race", rounds=1, full_time=True)
    assert "Everybody has the full time" in opening.text
    board = await race.ben.press(round := await until(race, "Round 1"), "Play")
    await types(race.ada, round, SOLUTION)
    await race.skip(55)
    later = await tap(race.ben, board, "8")
    assert (deadline(later.text), "⚡" in later.text) == (deadline(board.text), False)
    assert "that scores 2 points" in (await types(race.ben, later, SOLUTION)).text
    final = await until(race, "Final standings")
    assert "Everybody has the full time" in (await race.ben.press(final, "Rematch")).text


async def test_a_verdict_does_not_wait_long_for_the_coach(race, monkeypatch):
    await race.ada.slash("race")
    round = await until(race, "Round 1")
    monkeypatch.setattr(reviews, "PATIENCE", 0)
    assert (await types(race.ada, round, SOLUTION)).text.endswith("that scores 3 points.")


async def test_an_answer_scores_though_the_coach_fails(race, monkeypatch):
    async def dies(*job):
        raise WorkerDiedError

    await race.ada.slash("race")
    round = await until(race, "Round 1")
    monkeypatch.setattr(race.bot.services.workers, "chore", dies)
    assert (await types(race.ada, round, SOLUTION)).text.endswith("that scores 3 points.")


async def test_an_unsolved_round_is_explained(race):
    await race.ada.slash("race")
    told = "Nobody got it.\n**One solution**\n8 ÷ (3 − 8 ÷ 3)\n🧠 **Through a fraction**\n"
    await until(race, told)


@pytest.mark.parametrize("game", ["24", "countdown"])
async def test_steps_and_idea_are_held_back_while_another_channel_has_that_puzzle(race, game):
    other = replace(race.ben, channel=race.guild.create_text_channel("other"))
    await other.slash("race", game=game, seconds=300)
    await race.skip(6)
    await race.ada.slash("race", game=game, rounds=1, seconds=15)
    final = text(await until(race, "Final standings"))
    assert re.search(r"(solution\*\*|· exact)\n🤫 Held back[^\n]*\n### 🏁", final)


async def test_a_race_ends_politely_if_no_hand_comes(race, deck):
    await race.ada.slash("race")
    await types(race.ada, await until(race, "Round 1"), SOLUTION)
    deck["24"] = None
    assert "🥇 Ada · 3 points" in text(await until(race, "I could not deal the next hand"))


async def test_using_up_the_tiles_seals_what_they_made(race, deck):
    deck["countdown"] = NextRound("1 2 3 4 5 6 = 970", "(1 + 3) × 2 × 4 × 5 × 6")
    await race.ada.slash("race", game="countdown", rounds=1)
    board = await race.ada.press(await until(race, "Round 1"), "Play")
    board = await tap(race.ada, board, "1 + 3 × 2 × 4 × 5")
    assert "Sealed" not in board.text
    board = await tap(race.ada, board, "×")
    assert ("🔒 Sealed: 10 away" in board.text, "⚠️" in board.text) == (True, False)
    assert "🔒 Sealed: 10 away" in (await tap(race.ada, board, "Undo")).text
    final = text(await until(race, "Final standings"))
    assert "Ada · 10 away · **+5**" in final
    assert "**Best possible** · 10 away\n1 + 3 = 4" in final


async def test_a_near_miss_goes_to_the_race_in_its_own_channel(race, deck):
    other = replace(race.ben, channel=race.guild.create_text_channel("other"))
    deck[other.channel.id] = NextRound("25 50 75 100 3 6 = 901", "100 × (3 + 6)")
    for starter in other, race.ada:
        await starter.slash("race", game="countdown")
        await race.skip(6)
    assert "Sealed: 52 away" in (await race.ada.slash("answer", expression="100*(3+6)")).text
    assert "Sealed: 49 away" in (await other.slash("answer", expression="100*(3+6)+50")).text
    assert "Sealed: exact" in (await other.slash("answer", expression=TILES.best)).text


async def test_rules_too_wide_for_a_board_are_typed_and_no_giant_is_sealed(race):
    await race.ada.slash("race", game="countdown", operators="+ - * / ^ sqrt ! square", rounds=1)
    board = await race.ada.press(await until(race, "Round 1"), "Play")
    assert board.buttons == ["Type it"]
    assert "Sealed" not in (board := await types(race.ada, board, "3^50")).text
    assert "Sealed: 223 away" in (await types(race.ada, board, "3^6")).text


async def test_countdown_answers_are_sealed_and_can_be_improved(race):
    ada, ben = race.ada, race.ben
    opening = await ada.slash("race", game="countdown", rounds=2, seconds=30)
    assert "exact: 10 points\n- within 5: 7 points\n- within 10: 5 points" in opening.text
    round = await until(race, "Round 1")
    board = await ada.press(round, "Play")
    assert "from\n**25 50 75 100 3 6**" in board.text
    assert "**Submit** seals" in board.text
    far = await tap(ada, board, "3 + 6 × 100 Submit")
    assert "🔒 Sealed: 52 away\n(3 + 6) × 100 = 900" in far.text
    near = await tap(ada, far, "+ 50 Submit")
    assert "your earlier answer stands" in (await types(ada, near, "100+3")).text
    await types(ben, round, "100*(3+6)+75-25")
    await types(race.admin, round, "100*(3+6)")
    assert "900" not in text(race.public[-1])
    opened = await ben.press(round, "Type it")
    await race.skip(31)
    late = await ben.submit(opened, "1+")
    assert (late.text, late.buttons) == ("That round is over.", ["Next round"])

    result = await until(race, "Result of round 1")
    assert result.id != round.id
    assert text(result).splitlines()[3:] == [
        "Ada · 2 away · **+7**",
        "-# (3 + 6) × 100 + 50 = 950",
        "Ben · 2 away · **+7**",
        "-# 100 × (3 + 6) + 75 − 25 = 950",
        "admin · 52 away",
        "-# 100 × (3 + 6) = 900",
        "**Best possible** · exact",
        "100 + 3 = 103",
        "103 × 6 = 618",
        "618 × 75 = 46350",
        "46350 ÷ 50 = 927",
        "927 + 25 = 952",
        *text(result).splitlines()[-4:-2],  # the idea
        "**So far**",
        "🥇 Ada and Ben · 7 points",
    ]


async def test_a_crowd_with_long_names_and_answers_gets_a_whole_reveal(race):
    await race.ada.slash("race", game="countdown", rounds=1, seconds=15)
    await until(race, "Round 1")
    for number in range(12):
        racer = race.join(f"{number:02}" + "_" * 30)
        await racer.slash("answer", expression="(100+3)*(75+6)*(50+25)")
    final = await until(race, "Final standings")
    assert text(final).count("-# (100 + 3) × (75 + 6) × (50 + 25) = 625725") == 10
    assert "…and 2 more answers\n**Best possible** · exact\n100 + 3 = 103" in text(final)
    assert (text(final).endswith("· 0 points"), labels(final)) == (True, ["Rematch"])


async def test_one_race_to_a_channel_and_who_may_stop_it(race):
    await race.ada.slash("race")
    round = await until(race, "Round 1")
    assert "already running" in (await race.ben.slash("race")).text
    assert "Only the race's starter" in (await race.ben.press(round, "Stop")).text
    first, second = await race.admin.press(round, "Stop"), await race.ada.press(round, "Stop")
    assert (first.text, first.private, second.private) == ("admin stopped the race.", False, True)
    await until(race, "Final standings")
    assert "a race of 5 rounds" in (await race.ben.slash("race")).text


@pytest.mark.parametrize(
    ("game", "answer", "lead"), [("24", SOLUTION, 3), ("countdown", "100*(3+6)+50", 7)]
)
async def test_stopping_while_ahead_gives_no_win_and_that_round_no_points(race, game, answer, lead):
    await race.ada.slash("race", game=game, seconds=15)
    for number in 1, 2:
        await types(race.ada, round := await until(race, f"Round {number} of"), answer)
        await race.ben.press(round, "Play")
    await race.ada.press(round, "Stop")
    final = text(await until(race, "The race was stopped, so nobody wins it."))
    assert "so it gives no points" in final
    assert f"🥇 Ada · {lead} points" in final
    assert await wins(race.ada) == 0


async def test_a_race_stopped_in_a_quiet_second_round_says_only_that(race):
    await race.ada.slash("race", seconds=15)
    await race.ada.press(await until(race, "Round 2 of"), "Stop")
    assert "Nobody answered" not in text(await until(race, "The race was stopped"))


async def test_stop_after_the_last_deadline_takes_no_win_away(race):
    await race.ada.slash("race", rounds=1)
    await race.ada.press(round := await until(race, "Round 1"), "Play")
    await types(race.ben, round, SOLUTION)
    await race.skip(11)
    assert "That race is over" in (await race.ada.press(round, "Stop")).text
    await until(race, "🏆 Ben wins!")


async def test_a_race_goes_on_after_a_restart(race):
    await race.ada.slash("race", rounds=2)
    board = await race.ada.press(await until(race, "Round 1"), "Play")
    await race.restart(after=10)
    assert "Correct" in (await tap(race.ada, board, TAPS)).text
    await until(race, "Round 2 of 2")


async def test_after_a_long_outage_it_closes_with_its_scores(race):
    await race.ada.slash("race")
    await types(race.ada, await until(race, "Round 1"), SOLUTION)
    await race.restart(after=3600)
    assert "🥇 Ada · 3 points" in text(await until(race, "Final standings"))
    assert [label for each in race.public for label in labels(each)] == ["Rematch"]


async def test_a_deleted_channel_ends_its_race(race):
    await race.ada.slash("race")
    race.env.backend.delete_channel(race.channel.id)
    await race.skip(7)
    await race.bot.services.one(Races).refresh()
    assert race.bot.services.one(Races).running == {}


async def test_the_running_puzzle_is_not_spoiled(race):
    await race.ada.slash("race")
    await until(race, "Round 1")
    declined = await race.ben.slash("solve", puzzle="8 3 8 3")
    assert declined.private
    assert "being raced here" in declined.text
    assert (await race.ben.slash("check", expression=SOLUTION)).private
    assert (await race.ben.slash("check", expression="8*3", puzzle=HAND)).private


async def test_the_answer_command_enters_what_uses_the_races_numbers(race, daily):
    async def answer(expression):
        return (await race.ben.slash("answer", expression=expression)).text

    await race.ada.slash("race", rounds=1)
    await until(race, "Round 1")
    assert "Round 1 of 1" not in await answer(str(race.solution(0)))
    for wrong in "8+8+3+3", "8/(3-8/3", "8/(3-3)+8":
        assert re.search("Round 1 of 1.*❌", await answer(wrong), re.DOTALL)
    assert "that scores 3 points" in await answer(SOLUTION)
    await until(race, "🥇 Ben · 3 points")


async def test_an_excluded_player_cannot_race(race):
    await race.admin.slash("setup exclude", player=race.ben.actor)
    assert "taken you off" in (await race.ben.slash("race")).text
    await race.ada.slash("race")
    round = await until(race, "Round 1")
    assert "taken you off" in (await race.ben.press(round, "Play")).text
    assert "taken you off" in (await types(race.ben, round, SOLUTION)).text


async def test_a_player_excluded_during_a_race_is_left_out_of_its_results(race):
    await race.ada.slash("race", rounds=1)
    await types(race.ben, round := await until(race, "Round 1"), SOLUTION)
    await types(race.ada, round, SOLUTION)
    await race.admin.slash("setup exclude", player=race.ben.actor)
    final = text(await until(race, "Final standings"))
    assert ("Ben" in final, "🥇 Ada · 3 points" in final) == (False, True)


async def test_who_started_a_race_is_exported_and_deleted_and_the_race_goes_on(race):
    await race.ada.slash("race", rounds=1)
    round = await until(race, "Round 1")
    [started] = (await race.ada.export())["races"]
    assert (started["starter_id"], "best" in started) == (str(race.ada.actor.id), False)
    await race.ada.press(await race.ada.slash("mydata delete"), "Delete everything")
    await types(race.ben, round, SOLUTION)
    assert "I store nothing" in (await race.ada.slash("mydata export")).text
    await until(race, "🥇 Ben")
