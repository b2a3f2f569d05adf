"""Members' own puzzles."""

import pytest

from solver import Puzzle, solve
from tests.bot.commands.scene import labels, text

KOMACHI = [str(each) for each in solve(Puzzle.parse("1..9", "komachi"))]


async def pose(scene, who, puzzle, **options):
    told = await who.slash("challenge", puzzle=puzzle, **options)
    assert told.private
    assert "posting your challenge" in told.text
    return scene.public[-1]


async def test_a_weekend_hunt_for_every_komachi_solution(scene):
    ada, ben = scene.ada, scene.ben
    post = await pose(scene, scene.admin, "1..9", game="komachi", hours=48)
    assert "A challenge from admin" in text(post)
    assert "Solutions found: **0 of 11**\n0 solvers" in text(post)
    first = await ben.answer(post, "123-45-67+89", "Type it")
    assert (first.private, "Your solutions: **1 of 11**" in first.text) == (True, True)
    await scene.restart(after=60)
    for solution in "123-45-67+89", "123+4-5+67-89":
        await ada.slash("answer", expression=solution)
    assert "already found" in (await ada.slash("answer", expression="123-45-67+89")).text
    assert "not 100" in (await ada.slash("answer", expression="123456789")).text
    await scene.wait(11)
    assert "Solutions found: **2 of 11**\n2 solvers" in text(scene.public[0])

    await scene.restart(after=48 * 3600)
    await scene.wait(30)
    await scene.restart(after=600)
    closed, reveal = scene.public
    assert labels(closed) == []
    assert "Solved by Ben and Ada" in text(reveal)
    assert "123 − 45 − 67 + 89 · 🥇 Ben +1\n123 + 4 − 5 + 67 − 89 · 🥇 Ada\n" in text(reveal)
    assert all(solution in text(reveal) for solution in KOMACHI)
    assert "That challenge has ended" in (await ben.press(first, "Find another")).text
    assert "`/challenge`" in (await ben.press(reveal, "Pose your own")).text


async def test_a_teachers_hand_is_tapped_out_and_scores_no_daily_points(known):
    board = await known.ada.press(await pose(known, known.admin, "3 3 8 8"), "Play")
    assert "Hint" not in board.buttons
    solved = await known.ada.tap_out(board, "8 ÷ 3 3 − 8/3 8 ÷")
    assert (solved.message.id, solved.buttons) == (board.message.id, [])
    assert "Your solutions: **1 of 1**" in solved.text
    assert "This round: 0 points" in (await known.ada.slash("daily")).text


async def test_a_puzzle_without_a_board_is_typed_and_many_solutions_are_not_counted(scene):
    post = await pose(scene, scene.ada, "4444 = 8", game="fours")
    assert "Solutions found: **0**\n" in text(post)
    seen = await scene.ben.answer(await scene.ben.press(post, "Play"), "4+4+4-4", "Type it")
    assert "Your solutions: **1**" in seen.text


async def test_an_unsolvable_puzzle_is_refused_with_the_closest_value(scene):
    seen = await scene.ada.slash("challenge", puzzle="1 1 1 1")
    assert (seen.private, scene.public) == (True, [])
    assert "The closest possible is **4**" in seen.text


async def test_a_member_has_one_open_and_a_server_five(scene):
    await pose(scene, scene.ada, "1 2 = 3")
    assert "You have a challenge open" in (await scene.ada.slash("challenge", puzzle="2 12")).text
    assert "played here already" in (await scene.ben.slash("challenge", puzzle="2 1 = 3")).text
    for number in range(3, 7):
        await pose(scene, scene.join(f"poser{number}"), f"1 {number} = {number}")
    assert "has 5 challenges open" in (await scene.ben.slash("challenge", puzzle="2 12")).text


@pytest.mark.parametrize("who", ["ada", "admin"])
async def test_its_poser_or_a_moderator_ends_it_early(scene, who):
    post, ender = await pose(scene, scene.ada, "3 3 8 8"), getattr(scene, who)
    assert "Only its poser" in (await scene.ben.press(post, "End")).text
    await ender.press(await ender.press(post, "End"), "End")
    await scene.wait(11)
    assert ["8 ÷ (3 − 8 ÷ 3)" in text(message) for message in scene.public] == [False, True]


async def test_it_is_guarded_while_open_and_its_reveal_spoils_no_daily_hand(known):
    post = await pose(known, known.ada, "1 3 4 6 0")
    assert "open challenge" in (await known.ben.slash("solve", puzzle="0 1 3 4 6")).text
    assert (await known.ben.slash("check", expression="4*6+0*(1+3)")).private
    await known.ada.press(await known.ada.press(post, "End"), "End")
    reveal = text(known.public[-1])
    assert ("× 0" in reveal, "3 ÷ 4" in reveal, "Held back" in reveal) == (True, False, True)


async def test_an_excluded_player_neither_poses_nor_counts(scene):
    post = await pose(scene, scene.ada, "3 3 8 8", hours=1)
    await scene.ben.slash("answer", expression="8/(3-8/3)")
    await scene.admin.slash("setup exclude", player=scene.ben.actor)
    assert "taken you off" in (await scene.ben.slash("challenge", puzzle="2 12")).text
    assert "taken you off" in (await scene.ben.answer(post, "8/(3-8/3)", "Type it")).text
    await scene.restart(after=3601)
    assert "0 solvers" in text(scene.public[-1])
    assert "has ended" in text(scene.public[-1])


async def test_my_data_holds_what_i_posed_and_found_and_the_challenge_outlives_it(scene):
    await pose(scene, scene.ada, "1 2 3 4")
    await scene.ada.slash("answer", expression="1*2*3*4")
    export = await scene.ada.export()
    assert [each["expression"] for each in export["finds"]] == ["1 × 2 × 3 × 4"]
    assert len(export["challenges"]) == 1
    assert "solutions" not in export["challenges"][0]
    await scene.ada.press(await scene.ada.slash("mydata delete"), "Delete everything")
    assert (await scene.ada.slash("mydata export")).text == "I store nothing about you."
    assert "1 of 3" in (await scene.ben.slash("answer", expression="1*2*3*4")).text


async def test_a_refusal_names_the_limit_that_it_rests_on(scene):
    seen = await scene.ada.slash("challenge", puzzle="0 0 0 0", operators="+ - * / !")
    assert "not posted that puzzle.\nThere is no solution within the limits." in seen.text
    assert "Raise it with the option unary" in seen.text
