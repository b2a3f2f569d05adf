"""What a race refuses, and the slips that it forgives."""

from dataclasses import replace

import discord

from tests.bot.commands.scene import text, until


async def test_a_race_does_not_deal_and_so_solve_an_open_challenge(scene):
    await scene.ben.slash("challenge", puzzle="6 6 6 6")
    refused = await scene.ada.slash("race", numbers="6..6", rounds=1)
    assert "Too few hands" in refused.text
    await scene.wait(2)
    await scene.ben.press(await scene.ben.press(scene.public[-1], "End"), "End")
    assert not (await scene.ada.slash("race", numbers="6..6", rounds=1)).private


async def test_no_rematch_is_posted_for_somebody_who_may_not_write_there(scene):
    muted = scene.guild.create_role("Muted")
    silence = {muted: discord.PermissionOverwrite(send_messages=False)}
    scene.channel = scene.guild.create_text_channel("arena", overwrites=silence)
    ada = replace(scene.ada, channel=scene.channel)
    await ada.press(await ada.slash("race"), "Stop")
    await scene.skip(3)
    refused = await scene.join("Cy", muted).press(final := scene.public[-1], "Rematch")
    assert (refused.private, "can't write in this channel" in refused.text) == (True, True)
    assert text(scene.public[-1]) == text(final)


async def test_a_slip_onto_next_round_can_be_taken_back(scene):
    await scene.ada.slash("race")
    board = await scene.ada.press(await until(scene, "Round 1"), "Play")
    waiting = await scene.ada.press(board, "Next round")
    assert waiting.buttons == ["Back", "Refresh"]
    assert (await scene.ada.press(waiting, "Back")).text == board.text
