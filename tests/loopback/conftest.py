"""A bare discord.py client, connected to the stand-in."""

import asyncio

import pytest
import yarl
from discord import (
    AutoShardedClient,
    HTTPException,
    Intents,
    Interaction,
    Message,
    app_commands,
)
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.loopback import Discord, until


@pytest.fixture
async def discord():
    async with Discord(guilds=4, shards=2) as discord:
        yield discord


@pytest.fixture
async def client(discord, monkeypatch):
    monkeypatch.setattr(Route, "BASE", f"http://{discord.address}/api/v10")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{discord.address}/"))

    class Client(AutoShardedClient):
        async def before_identify_hook(self, shard_id, *, initial=False):
            """Skip the five seconds between logins."""

    async with Client(intents=Intents(guilds=True), guild_ready_timeout=0.05) as client:
        await client.login(discord.token)
        running = asyncio.create_task(client.connect())
        await until(lambda: client.is_ready() and sum(bool(g.channels) for g in client.guilds) == 4)
        yield client
    await running


@pytest.fixture
def channel(discord, client):
    return client.get_channel(int(discord.guilds[0].channel_id))


@pytest.fixture
async def seen(discord, client):
    """The interactions that reach the client, which has /ask and a message command."""
    tree, queue = app_commands.CommandTree(client), asyncio.Queue()

    @tree.command()
    async def ask(interaction: Interaction, about: app_commands.Range[str, 1, 5] = ""):
        pass

    @tree.context_menu(name="Look")
    async def look(interaction: Interaction, message: Message):
        await interaction.response.send_message(f"It says {message.content}")

    client.on_interaction = queue.put
    await tree.sync()
    return queue


@pytest.fixture
def refusal():
    """Awaits a request that must fail, and gives Discord's code."""

    async def code(request):
        with pytest.raises(HTTPException) as caught:
            await request
        return caught.value.code

    return code
