"""Every process knows the commands' ids."""

import pytest
from discord.http import Route

from bot.client import Make24
from bot.commands import PATHS
from tests.loopback import Discord


def ids(by_name):
    return {path: by_name[path.split()[0]] for path in PATHS}


@pytest.mark.parametrize("shard_ids", [[0], [1]])
async def test_the_first_process_to_start_registers_whichever_shards_it_has(
    sqlite, workers, shard_ids, monkeypatch
):

    async with Discord() as discord:
        monkeypatch.setattr(Route, "BASE", f"http://{discord.address}/api/v10")
        for shards in shard_ids, [1]:
            async with Make24(sqlite, workers, 2, shards) as bot:
                await bot.login(discord.token)
            assert "solve" in bot.gate.commands
            assert bot.gate.commands == ids(
                {n: int(it["id"]) for n, it in discord.commands.items()}
            )
    assert sum(line.startswith("PUT") for _, line, _ in discord.requests) == 1


async def test_the_ids_are_known_in_the_simulator_too(scene):
    bot = scene.env.bot
    assert bot.gate.commands == ids(
        {each.name: each.id for each in await bot.tree.fetch_commands()}
    )
