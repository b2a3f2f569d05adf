"""One answer, with a daily, a race and challenges open at once. The hard hand is 1 3 4 6."""

from dataclasses import replace

import discord
import pytest

from bot.games import coaching
from tests.bot.commands.scene import Seen, text, until
from tests.bot.commands.test_challenge import pose

HARD = "6/(1-3/4)"


@pytest.fixture
async def busy(known):
    """The same, with 6 6 6 6 being raced and 3 3 8 8 posed."""
    await pose(known, known.admin, "3 3 8 8")
    await known.admin.slash("race", numbers="6..6", rounds=1)
    await until(known, "Round 1")
    return known


async def say(person, expression, command="answer", **options):
    seen = await person.slash(command, expression=expression, **options)
    assert seen.private
    return seen


@pytest.mark.parametrize("command", ["answer", "check"])
async def test_each_answer_finds_its_own_game(busy, command):
    assert "+30 points" in (await say(busy.ada, HARD, command)).text
    assert "Your solutions: **1 of 1**" in (await say(busy.ada, "8/(3-8/3)", command)).text
    assert "that scores 3 points" in (await say(busy.ada, "6+6+6+6", command)).text


async def test_the_same_numbers_with_another_target_take_nothing_from_the_hand(known):
    await pose(known, known.ben, "1 3 4 6 = 25")
    await pose(known, known.admin, "1 3 4 6 = 14")
    assert "+30 points" in (await say(known.ada, HARD)).text
    for right in "1+3+4+6", "(1+6)*3+4":
        assert "Your solutions: **1" in (await say(known.ada, right)).text
    assert "That makes 13, not 14." in (await say(known.ada, "1*3+4+6")).text
    assert "That makes 28, not 25." in (await say(known.ada, "1+3+4*6")).text


async def test_an_answer_counts_for_every_puzzle_that_it_solves(known):
    await pose(known, known.ben, "1 3 4 6 50 75", subset=True)
    both = await say(known.ada, HARD)
    assert ("+30 points" in both.text, "Your solutions: **1" in both.text) == (True, True)
    assert "Streak: 1 day" in (await known.ada.slash("daily")).text


async def test_so_does_one_from_a_racers_board(busy):
    await pose(busy, busy.ben, "6 6 6 6 7", subset=True)
    board = await busy.ada.press(
        next(each for each in busy.public if "Round 1" in text(each)), "Play"
    )
    both = await busy.ada.answer(board, "6+6+6+6")
    assert ("scores 3 points" in both.text, "Your solutions: **1" in both.text) == (True, True)


async def test_a_game_that_refuses_the_player_does_not_cost_them_another(known):
    await pose(known, known.ben, "1 3 4 6 50 75", subset=True)
    await known.admin.slash("setup exclude", player=known.ada.actor)
    assert "+30 points" in (await say(known.ada, HARD)).text


async def test_a_wrong_answer_is_explained_against_its_own_puzzle_with_its_buttons(busy):
    wrong = await say(busy.ada, "8+8+3+4")
    assert "There is no 4 in 3 3 8 8" in wrong.text
    again = await busy.ada.press(wrong, "Try again")
    assert "Your solutions: **1 of 1**" in (await busy.ada.submit(again, "8/(3-8/3)")).text
    assert "match no hand" in (await say(busy.ada, "70+71+72")).text


async def test_a_right_answer_just_after_the_end_is_right_but_late(busy):
    challenge = next(each for each in busy.public if "A challenge from" in text(each))
    form = await busy.ada.press(challenge, "Type it")
    await busy.admin.press(await busy.admin.press(challenge, "End"), "End")
    await until(busy, "Final standings")
    for late in (
        await say(busy.ada, "8/(3-8/3)"),
        await say(busy.ada, "6+6+6+6"),
        await busy.ada.submit(form, "8/(3-8/3)"),
    ):
        assert late.text.endswith("= 24**\nCorrect, but too late: that puzzle has closed.")


async def test_check_scores_the_personal_daily_and_answers_its_own_question_too(
    stacked_deck, scene
):
    seen = await say(scene.ada, HARD, "check", puzzle="1 3 4 6 = 25")
    assert ("not 25" in seen.text, "+30 points" in seen.text) == (True, True)


async def test_check_this_judges_as_the_router_does_and_scores_nothing(busy):
    await pose(busy, busy.ben, "3 3 8 8 = 22")
    message = await busy.ben.actor.send(busy.channel, "8+8+3+3")
    seen = Seen(await busy.ada.actor.context_menu(busy.channel, "Check this", message))
    assert seen.text.startswith("✅ Correct: 8 + 8 + 3 + 3 = 22")
    assert (await busy.ada.slash("mydata export")).text == "I store nothing about you."


async def test_with_nothing_open_the_player_is_told_so(known):
    await known.admin.slash("setup daily", time="23:00")
    await known.next_day()
    assert "No puzzle is open here" in (await say(known.ada, "1+1")).text


async def test_an_answer_on_one_games_board_or_form_counts_for_the_other_too(known):
    challenge = await pose(known, known.admin, "1 3 4 6 50 75", subset=True)
    typed = await known.ada.answer(challenge, HARD)
    tapped = await known.ben.tap_out(await known.ben.play(known.post, 2), "3 ÷ 4 1 − 3/4 6 ÷")
    for both in typed, tapped:
        assert ("+30 points" in both.text, "Your solutions: **1" in both.text) == (True, True)


async def test_check_enters_a_near_miss_in_countdown_unless_it_asks_about_something_else(scene):
    await scene.admin.slash("race", game="countdown", numbers="6..6", target=36, rounds=1)
    await until(scene, "Round 1")
    other = await scene.ada.slash("check", expression="6+6", puzzle="6 6 = 12")
    assert ("✅ Correct" in other.text, "Sealed" in other.text) == (True, False)
    assert "Sealed: 24 away" in (await say(scene.ben, "6+6", "check")).text


async def test_check_keeps_to_the_rules_that_it_was_given(known):
    seen = await say(known.ada, HARD, "check", puzzle="1 3 4 6", whole=True)
    assert (seen.text[0], "+30 points" in seen.text) == ("❌", True)


async def test_a_right_answer_is_stored_and_told_though_the_coach_fails(scene, monkeypatch):
    await pose(scene, scene.ben, "3 3 8 8")
    monkeypatch.setattr(coaching, "review", int)
    assert "Your solutions: **1 of 1**" in (await say(scene.ada, "8/(3-8/3)")).text


async def test_a_challenge_needs_no_attach_files(scene):
    denied = {scene.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    scene.channel = scene.guild.create_text_channel("words", overwrites=denied)
    post = await pose(scene, replace(scene.ada, channel=scene.channel), "3 3 8 8")
    assert "A challenge from Ada" in text(post)
