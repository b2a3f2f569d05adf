import re

import pytest
from discord.app_commands import Command

from bot.commands import PATHS
from bot.views.help import GUIDES
from bot.views.solutions import GAME_NAMES
from solver.games import GAMES as SOLVERS_GAMES
from tests.bot.commands.scene import Seen


def commands_in(seen):
    return set(re.findall(r"`/([a-z ]+)`", seen.text))


async def test_in_a_server_it_names_every_command_that_a_player_has(scene):
    seen = await scene.ada.slash("help")
    assert seen.private
    assert "Make **24** from four numbers" in seen.text
    assert {path for path in PATHS - commands_in(seen) if "setup" not in path} == {"help"}
    assert commands_in(await scene.admin.slash("help")) - commands_in(seen) == {"setup daily"}
    assert f"</solve:{scene.bot.gate.commands['solve']}>" in str(
        seen.message.components[0].to_dict()
    )


async def test_in_a_dm_it_names_only_what_is_offered_there(scene):
    cy = scene.env.create_user("Cy")
    seen = Seen(await cy.slash("help"))
    assert commands_in(seen) == set(cy.available_commands()) - {"help"}
    assert "Start here" in seen.text


@pytest.mark.parametrize("game", SOLVERS_GAMES)
async def test_each_game_has_a_page_whose_command_works(scene, game):
    page = await scene.ada.press(await scene.ada.slash("help"), GAME_NAMES[game])
    assert f"/solve puzzle:{GUIDES[game].puzzle} game:{GAME_NAMES[game]}" in page.text
    assert f"🧠 {GUIDES[game].thinking}" in page.text
    assert (await scene.ada.slash("help", game=game)).text == page.text
    solved = await scene.ada.slash("solve", puzzle=GUIDES[game].puzzle, game=game)
    assert "**1" in solved.text


async def test_a_commands_first_prompt_leaves_a_phone_room_for_the_send_arrow(scene):
    prompts = []
    for command in scene.bot.tree.walk_commands():
        if isinstance(command, Command):
            first = next((each for each in command.parameters if each.required), None)
            name = first.name if first else f"/{command.qualified_name}"
            prompts.append(f"{name} {(first or command).description}")
    assert len(longest := max(prompts, key=len)) <= 45, longest
