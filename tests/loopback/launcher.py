"""Point discord.py at the loopback Discord, then do just what `python -m bot` does."""

import runpy
import sys

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

if __name__ == "__main__":
    address = sys.argv.pop(1)
    Route.BASE = f"http://{address}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/")
    runpy.run_module("bot", run_name="__main__", alter_sys=True)
