"""A player's sitting at the daily, by taps, in one private message."""

from tests.bot.commands.scene import text

HARD_TAPS = "3 ÷ 4 1 − 3/4 6 ÷"


async def test_the_hardest_hand_takes_nine_taps_and_scores_as_if_typed(known):
    board = await known.ada.play(known.post, 2)
    solved = await known.ada.tap_out(board, HARD_TAPS)
    assert solved.private
    assert solved.message.id == board.message.id
    assert "✅ **6 ÷ (1 − 3 ÷ 4) = 24**\n★★★ Hard · **+30 points**" in solved.text
    assert "🧠 Your idea: **Through a fraction**.\n" in solved.text
    assert "already found" in (await known.ada.slash("answer", expression="6/(1-3/4)")).text


async def test_a_whole_sitting_stays_in_one_message(known):
    ada = known.ada
    first = seen = await ada.play(known.post, 0)
    seen = await ada.tap_out(seen, "6 × 8 4 − 2 48 ÷")
    assert "There is a way with another idea, too." in seen.text
    assert seen.buttons == ["Next: ★★ Medium", "Find another", "All hands", "Share"]
    seen = await ada.press(seen, "Find another")
    assert "Each new one scores 2 points." in seen.text
    seen = await ada.answer(seen, "2*6+8", "Type it")
    seen = await ada.answer(seen, "2*6+8+4", "Try again")
    assert "+2 points" in seen.text
    seen = await ada.press(await ada.press(seen, "Next: ★★ Medium"), "All hands")
    assert "✅ 12 points · 2 of" in seen.text
    assert seen.message.id == first.message.id
    assert len(known.channel.history(viewer=ada.actor)) == 2


async def test_hints_show_their_cost_first_keep_the_steps_and_end_in_giving_up(known):
    seen = await known.ada.tap_out(await known.ada.play(known.post, 2), "3 ÷ 4")
    for taken, (worth, cost) in enumerate([(30, 6), (24, 9), (15, 9)]):
        assert f"Worth {worth} points. A hint costs {cost}." in seen.text
        assert (seen.text.count("💡"), "Give up and show solutions" in seen.buttons) == (
            taken,
            False,
        )
        seen = await known.ada.press(seen, "Hint")
    assert "💡 Try 1 − 3/4 = 1/4." in seen.text
    assert "3 ÷ 4 = 3/4\n👍 24 can still be made from here." in seen.text
    seen = await known.ada.press(await known.ada.tap_out(seen, "Undo 1 + 3"), "Hint")
    assert "Worth 6 points. Hint is now free" in seen.text
    assert "was a dead end" in seen.text
    seen = await known.ada.tap_out(await known.ada.press(seen, "Start over"), "3 ÷ 4 Hint")
    assert ("dead end" in seen.text, "💡 Try 1 − 3/4 = 1/4." in seen.text) == (False, True)
    shown = await known.ada.press(seen, "Give up and show solutions")
    assert "6 ÷ (1 − 3 ÷ 4)" in shown.text
    assert "Your board was on the way. It goes on:\n1 − 3/4 = 1/4\n" in shown.text
    assert "**1 3 4 6**\n-# given up" in (await known.ada.slash("daily")).text
    assert "you gave this hand up" in (await known.ada.slash("answer", expression="6/(1-3/4)")).text


async def test_the_bonus_has_a_board_hints_and_a_line_in_share(known):
    seen = await known.ada.press(await known.ada.play(known.post, 3), "Hint")
    assert "### 🎁 Bonus: Countdown" in seen.text
    assert "Undo" in seen.buttons
    seen = await known.ada.answer(seen, known.solution(3), "Type it")
    assert "🎁 Bonus · **+16 points**" in seen.text
    shared = await known.ada.press(seen, "Share")
    assert not shared.private
    assert shared.text == (
        "Ada · **Make24 #1** · 16 points\n★⬛  ★★⬛  ★★★⬛  🎁🟩💡\n🔥 Streak: 1 day"
    )
    assert "This round: 0 points" in (await known.ben.press(shared, "Play")).text


async def test_a_round_has_one_share_which_is_kept_up_to_date_and_never_empty(known):
    ada = known.ada
    seen = await ada.slash("answer", expression=known.solution(0))
    await ada.press(seen, "Share")
    await ada.slash("answer", expression=known.solution(1))
    await known.restart()
    again = await ada.press(seen, "Share")
    assert (again.private, "up to date" in again.text) == (True, True)
    assert text(known.public[-1]).startswith("Ada · **Make24 #1** · 30 points\n★🟩  ★★🟩  ★★★⬛")
    known.env.backend.delete_message(known.channel.id, known.public[-1].id)
    assert "I can't edit that message" in (await ada.press(seen, "Share")).text
    await ada.press(await ada.slash("mydata delete"), "Delete everything")
    assert "Solve a hand first" in (await ada.press(seen, "Share")).text
    assert len(known.public) == 1


async def test_an_excluded_player_is_told(known):
    await known.admin.slash("setup exclude", player=known.ada.actor)
    for name, options in ("answer", {"expression": known.solution(0)}), ("daily", {}):
        assert "An admin has taken you off" in (await known.ada.slash(name, **options)).text
    assert "An admin" not in (await known.ben.slash("daily")).text


async def test_a_name_is_the_last_one_seen_stays_text_and_goes_with_the_data(known):
    odd = known.join("**x**<@1>")
    await odd.slash("answer", expression=known.solution(0))
    await known.ben.slash("solve", puzzle="3 3 8 8")
    await known.wait(35)
    await known.restart()
    assert "🥇 \\*\\*x\\*\\*\\<@\u200b1> · 10" in (await known.ada.slash("leaderboard")).text
    assert (await known.ben.slash("mydata export")).text == "I store nothing about you."
    assert (await odd.export())["players"][0]["name"] == "**x**<@1>"
    await odd.press(await odd.slash("mydata delete"), "Delete everything")
    await known.wait(35)
    assert (await odd.slash("mydata export")).text == "I store nothing about you."
