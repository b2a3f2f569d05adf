"""What players are told when they, their server or a crowd ask for too much."""

from dataclasses import replace

import pytest

from bot.crowd import admission, budgets
from bot.crowd.admission import Admission
from bot.crowd.budgets import Allowance
from tests.loopback.game import HARD_ANSWER


async def test_one_user_is_slowed_down_and_loses_nothing(known, monkeypatch):
    monkeypatch.setattr(budgets, "REQUESTS", Allowance(3, 5))
    board = await known.ada.play(known.post, 0)
    opened = await known.ada.press(known.post, "Type it")
    await known.ada.slash("help")
    for refused in (
        await known.ada.slash("answer", expression=HARD_ANSWER),
        await known.ada.submit(opened, HARD_ANSWER),
    ):
        assert ("slow down" in refused.text, refused.private) == (True, True)
        assert HARD_ANSWER in refused.text
    assert "2 + 4 = 6" in (await known.ada.tap_out(board, "2 + 4")).text  # taps have their own
    assert "+30 points" in (await known.ben.slash("answer", expression=HARD_ANSWER)).text
    await known.wait(5)
    assert "+30 points" in (await known.ada.slash("answer", expression=HARD_ANSWER)).text


async def test_a_long_text_costs_more(scene, monkeypatch):
    monkeypatch.setattr(budgets, "REQUESTS", Allowance(3, 5))
    assert "slow down" not in (await scene.ada.slash("check", expression="1+" * 100 + "1")).text
    assert "slow down" in (await scene.ada.slash("check", expression="1+1")).text


async def test_taps_have_a_limit_too(known, monkeypatch):
    monkeypatch.setattr(budgets, "TAPS", Allowance(2, 5))
    board = await known.ada.play(known.post, 0)
    assert "slow down" in (await known.ada.tap_out(board, "2 + 4")).text


async def test_a_full_bot_hands_the_answer_back_unsaved(known, monkeypatch):
    bot, usual = known.bot, known.bot.context
    monkeypatch.setattr(admission, "TURNS", 0)
    monkeypatch.setattr(admission, "LINE", Allowance(0, 1))
    bot.context = replace(usual, admission=Admission(known.env.now, usual.budgets))
    refused = await known.ada.slash("answer", expression=HARD_ANSWER)
    assert ("busy" in refused.text, HARD_ANSWER in refused.text, refused.private) == (True,) * 3
    assert "/solve" in (await known.ada.slash("help")).text  # which needs no turn
    assert bot.context.admission.refused == {"busy": 1}
    bot.context = usual
    assert "+30 points" in (await known.ada.slash("answer", expression=HARD_ANSWER)).text


@pytest.mark.parametrize(
    ("budget", "command", "options"),
    [
        ("RACES", "race", [{}, {}]),
        ("CHALLENGES", "challenge", [{"puzzle": "1 2 3 = 7"}, {"puzzle": "1 2 3 = 9"}]),
        ("SET_UPS", "setup daily", [{}, {}]),
    ],
)
async def test_a_server_can_make_the_bot_post_only_so_much(
    scene, monkeypatch, budget, command, options
):
    monkeypatch.setattr(budgets, budget, Allowance(1, 600))
    other = scene.join("Cy", *scene.admin_roles)
    other.channel = scene.guild.create_text_channel("other")
    await scene.admin.slash(command, **options[0])
    refused = await other.slash(command, **options[1])
    assert ("has done that a lot" in refused.text, refused.private) == (True, True)
    assert all(message.flags.ephemeral for message in other.channel.history())


async def test_a_refused_race_costs_the_server_nothing(scene, monkeypatch):
    monkeypatch.setattr(budgets, "RACES", Allowance(1, 600))
    await scene.admin.slash("setup exclude", player=scene.ben.actor)
    assert "taken you off" in (await scene.ben.slash("race")).text
    assert "Too few hands" in (await scene.ada.slash("race", numbers="1..2")).text
    assert not (await scene.ada.slash("race")).private
