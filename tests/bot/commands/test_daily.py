import asyncio
import json
import re

from bot.games.daily import playing
from bot.store.database import StoreError
from solver import solve
from tests.bot.commands.scene import parts, pictures, text


async def test_the_post_leads_with_its_cards_and_shows_where_to_start(known):
    post = known.post
    assert [each.type.name for each in post.components[:2]] == ["text_display", "media_gallery"]
    assert pictures(post) == ["Playing cards: 2 4 6 8, 1 4 4 10 and 1 3 4 6"]
    assert "★★★ Hard **1 3 4 6**\n-# 30 points · 0 solvers\n🎁 Bonus: Countdown" in text(post)
    assert "**\n-# Use any of the numbers. No fractions.\n-# 20 points" in text(post)
    beside = [part["accessory"] for part in parts(post) if "accessory" in part]
    assert [(each["label"], each["style"]) for each in beside] == [
        ("Play ★", 1),
        ("Play ★★", 2),
        ("Play ★★★", 2),
        ("Play 🎁", 2),
    ]


async def test_a_wrong_answer_comes_back_filled_in_and_then_scores_once(daily):
    ada, typo = daily.ada, "(" + daily.solution(1)
    opened = await ada.press(daily.post, "Type it")
    assert daily.cards(1) in json.dumps(opened.form)
    wrong = await ada.submit(opened, typo)
    assert wrong.private
    again = await ada.press(wrong, "Try again")
    assert again.form["components"][1]["component"]["value"] == typo

    right = await ada.submit(again, daily.solution(1))
    assert "★★ Medium · **+20 points**" in right.text
    assert "🔥 Streak: 1 day" in right.text
    repeat = await ada.slash("answer", expression=daily.solution(1))
    assert "You have already found that one." in repeat.text
    assert "This round: 20 points" in repeat.text


async def test_a_further_solution_scores_two_and_a_rearrangement_nothing(daily):
    level = max(range(3), key=lambda level: len(daily.hands[level].solutions))
    await daily.ada.slash("answer", expression=daily.solution(level))
    second = await daily.ada.slash("answer", expression=daily.solution(level, 1))
    assert "+2 points" in second.text
    assert f"You have 2 of this hand's {len(daily.hands[level].solutions)} solutions" in second.text

    puzzle = daily.hands[level].puzzle
    forms = [str(each) for each in solve(puzzle, every_form=True)]
    replies = [(await daily.ada.slash("answer", expression=form)).text for form in forms[:12]]
    assert any("That is a rearrangement of one you have found" in each for each in replies)


async def test_the_counts_on_the_post_are_edited_in_one_batch(daily):
    for player in daily.ada, daily.ben:
        await player.slash("answer", expression=daily.solution(0))
    await daily.wait(11)
    assert "10 points · 2 solvers" in text(daily.post)
    assert pictures(daily.post)
    assert "attachments" not in requests(daily)[-1].json  # so the picture is not sent again
    assert (
        sum(each.method == "PATCH" and "/channels/" in each.path for each in requests(daily)) == 1
    )


def requests(scene):
    return scene.env.http_requests


async def test_several_answers_at_once_are_not_dropped_in_silence(daily):
    both = await daily.ada.slash("answer", expression=f"{daily.solution(1)}, {daily.solution(2)}")
    assert ("+20 points" in both.text, "+30 points" in both.text) == (True, True)
    assert (both.buttons.count("All hands"), "others" in both.text) == (1, False)
    two = await daily.ben.slash("answer", expression=f"{daily.solution(0)}, {daily.solution(0, 1)}")
    assert "Send the others one at a time." in two.text
    twice = await daily.ada.slash("answer", expression=f"{daily.solution(0)}; {daily.solution(0)}")
    assert "+10 points" in twice.text
    assert "others" not in twice.text


async def test_a_form_left_open_works_after_a_restart(daily):
    opened = await daily.ada.press(daily.post, "Type it")
    await daily.restart()
    assert "+10 points" in (await daily.ada.submit(opened, daily.solution(0))).text
    assert len(daily.public) == 1


async def test_the_next_post_has_the_recap_and_old_buttons_judge_without_scoring(daily):
    old_post, easy, hard = daily.post, daily.solution(0), daily.solution(2)
    medium = daily.solution(1)
    for player, answer in (daily.ada, easy), (daily.ben, easy), (daily.ben, hard):
        await player.slash("answer", expression=answer)
    await daily.next_day()

    recap = text(daily.post)
    assert recap.startswith("## Make24 #2")
    whole = (await daily.ada.press(daily.post, "All solutions")).text
    assert f"{easy} · ✅ 2" in whole
    assert f"{medium} · missed" in whole
    assert f"{hard} · 💎 Ben" in whole
    assert f"🥇 {daily.ben.name} · 40 points\n🥈 {daily.ada.name} · 10 points" in recap
    assert "This server's streak: 1 day" in recap
    assert "#1 has closed, so no points" in (await daily.ada.answer(old_post, hard, "Type it")).text
    assert (
        "Streak: 2 days" in (await daily.ada.answer(daily.post, daily.solution(0), "Type it")).text
    )


async def test_the_game_goes_on_without_its_post(daily):
    daily.env.backend.delete_message(daily.channel.id, daily.post.id)
    assert daily.cards(0) in (await daily.ada.slash("daily")).text
    assert "+10 points" in (await daily.ada.slash("answer", expression=daily.solution(0))).text
    await daily.wait(11)
    assert daily.public == []


async def test_an_answer_that_cannot_be_stored_is_handed_back(daily, monkeypatch):
    async def away(*_):
        raise StoreError("away")

    monkeypatch.setattr(playing, "submit", away)
    seen = await daily.ada.answer(daily.post, daily.solution(0), "Type it")
    assert "that was not saved" in seen.text
    assert daily.solution(0) in seen.text


async def test_the_leaderboard_groups_a_large_tie_and_shows_my_rank(daily):
    await daily.ada.slash("answer", expression=daily.solution(0))
    await daily.ben.slash("answer", expression=daily.solution(2))
    for number in range(11):
        await daily.join(f"player{number}").slash("answer", expression=daily.solution(1))
    seen = await daily.ada.slash("leaderboard")
    assert seen.text.splitlines()[:5] == [
        "### Leaderboard: This week",
        f"🥇 {daily.ben.name} · 30 points",
        "🥈 11 players · 20 points",
        "⋯",
        f"**13.** {daily.ada.name} · 10 points",
    ]
    assert requests(daily)[-1].json["data"]["allowed_mentions"] == {"parse": []}
    stats = await daily.ada.slash("stats", player=daily.ben.actor)
    assert "★ Easy **0** · ★★ Medium **0**\n★★★ Hard **1**" in stats.text


async def test_exporting_and_deleting_my_data(daily):
    ada = daily.ada
    await ada.slash("answer", expression=daily.solution(0))
    export = await ada.slash("mydata export")
    [answer] = json.loads(await export.message.attachments[0].read())["answers"]
    assert export.private
    assert (answer["user_id"], answer["expression"]) == (str(ada.actor.id), daily.solution(0))

    await ada.press(await ada.slash("mydata delete"), "Keep it")
    assert re.search(r"\b10 points", (await ada.slash("stats")).text)
    await ada.press(await ada.slash("mydata delete"), "Delete everything")
    assert (await ada.slash("mydata export")).text == "I store nothing about you."


async def test_counts_are_edited_once_the_database_is_back(daily, monkeypatch):
    async def away(*_):
        monkeypatch.undo()
        raise StoreError("away")

    monkeypatch.setattr("bot.games.daily.posting.redrawn", away)
    await daily.ada.slash("answer", expression=daily.solution(0))
    await daily.wait(11)
    assert "1 solver" not in text(daily.post)
    await daily.wait(11)
    assert "1 solver" in text(daily.post)


async def test_scheduled_work_gives_way_to_answers(daily, monkeypatch):
    monkeypatch.setattr(daily.daily.score_writer, "give_way", lambda _: asyncio.sleep(60))
    await daily.ada.slash("answer", expression=daily.solution(0))
    await daily.wait(11)
    assert "1 solver" not in text(daily.post)
    await daily.wait(60)
    assert "1 solver" in text(daily.post)


async def test_between_two_rounds_a_player_is_told_when_the_next_comes(daily):
    await daily.admin.slash("setup daily", time="23:00")
    await daily.next_day()
    assert "The next daily challenge comes" in (await daily.ada.slash("daily")).text


async def test_an_answer_to_the_round_that_has_just_closed_is_told_so(known):
    old_post = known.post
    await known.next_day()
    late = await known.ada.slash("answer", expression="6/(1-3/4)")
    assert "Correct, but #1 has closed, so no points." in late.text
    assert "Make24 #2" in (await known.ada.press(late, "Today's hands")).text
    assert "#1 has closed" in json.dumps((await known.ada.press(old_post, "Type it")).form)
    assert "has closed" not in json.dumps((await known.ada.press(known.post, "Type it")).form)


async def test_between_two_rounds_a_right_answer_is_still_called_right(known):
    await known.admin.slash("setup daily", time="23:00")
    await known.next_day()
    assert "#1 has closed" in (await known.ada.slash("answer", expression="6/(1-3/4)")).text


async def test_the_recap_is_short_and_its_button_shows_every_solution(known):
    solutions = list(map(str, known.hands[0].solutions.values()))
    for player, solution in (known.ada, 1), (known.ben, 1), (known.admin, 2), (known.ada, 5):
        await player.slash("answer", expression=solutions[solution])
    await known.next_day()
    recap = text(known.post).partition("### How #1 went")[2]
    assert "**1 3 4 6**\n6 ÷ (1 − 3 ÷ 4)\n🧠 **Through a fraction**" in recap
    assert (len(recap.splitlines()), "2 4 6 8" in recap) == (8, False)
    whole = await known.ben.press(known.post, "All solutions")
    assert whole.private
    assert all(solution in whole.text for solution in solutions)
    assert (
        f"{solutions[1]} · ✅ 2\n{solutions[2]} · 💎 admin\n{solutions[5]} · 💎 Ada" in whole.text
    )
