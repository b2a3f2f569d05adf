"""The bot's CPU time for one tap on the board, as a real process on the loopback Discord.

Run `python -m benchmarks.taps`, on Linux.
"""

import asyncio
import random
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.games.board import position_after
from bot.views.board import HINT, TAP, TYPE_IT, read_back
from bot.views.reply import SEPARATOR
from tests.loopback import BotProcess, Discord, Player, payloads

BOARDS = {
    "24": {},
    "five cards": {"cards": 5},
    "Countdown": {"game": "countdown"},
    "Komachi": {"game": "komachi"},
}
BATCHES, TAPS = 15, 40


async def main(folder: Path) -> None:
    chance = random.Random(1)
    async with (
        Discord(schema=False) as discord,
        BotProcess(discord, folder, hurried=False, quiet=True) as bot,
    ):
        await bot.ready()
        player = Player(discord, discord.guilds[0])
        for name, options in BOARDS.items():
            message, costs = await (await player.slash("play", **options)).reply(), []
            for _ in range(BATCHES):
                before = _milliseconds(bot)
                for _ in range(TAPS):
                    ids = (button["custom_id"] for button in payloads.buttons(message))
                    chosen = chance.choice(list(filter(_only_redraws, ids)))
                    message = await (await player.press(message, chosen)).reply()
                costs.append((_milliseconds(bot) - before) / TAPS)
            print(f"{name}: median {statistics.median(costs):.1f} ms, best {min(costs):.1f} ms")


def _only_redraws(custom_id: str) -> bool:
    name, *state = custom_id.split(SEPARATOR)
    if name != TAP or custom_id.endswith((HINT, TYPE_IT)):
        return False
    board = read_back(*state)
    return position_after(board.puzzle, board.moves).answer is None


def _milliseconds(bot: BotProcess) -> float:
    """Of CPU, in all the threads of the main process."""
    threads = Path(f"/proc/{bot.process.pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e6


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
