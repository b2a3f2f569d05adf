"""A small host: the memory of all the bot's processes at rest, in the hardest searches, and after.

It is a first start, which is the heaviest, in one server and with one worker for long searches.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from benchmarks import load_rig as rig
from benchmarks.load_rig import Row
from tests.loopback import BotProcess, Discord, Player, until
from tests.loopback.game import HOPELESS, ask

AT_REST, PEAK, KEPT = 140, 240, 20  # MB
LATER = 60  # seconds
SEARCHES = [
    {"puzzle": HOPELESS},
    {"puzzle": "3 7 11 13 17 19 23 29 31 = 9999999967"},
    {"puzzle": "3 7 11 13 17 19 23 29 = 9999999967"},
    {"puzzle": "3 7 11 25 50 75 100 = 1000..1999"},
    {"puzzle": "4 4 4 4 = 1..200", "game": "fours"},
    {"puzzle": "2 3 5 7 11 13 = 987654321", "game": "fours"},
    {"puzzle": "1..9 = 10958", "game": "komachi", "operators": "+ - * / ^"},
    {"puzzle": "3 6 7 9 25 50 75 100 101 = 987654321", "game": "countdown"},
]


async def run(url: str, folder: Path) -> AsyncIterator[Row]:
    async with (
        Discord(1, schema=False) as discord,
        BotProcess(discord, folder, hurried=False, quiet=True, DATABASE_URL=url) as bot,
    ):
        await bot.ready()
        await _everyday_play(discord)
        rest = _megabytes(bot)
        yield rest <= AT_REST, f"at rest: {rest:.0f} MB ({AT_REST})"
        for options in SEARCHES:
            peak = await _peak(bot, options)
            yield peak <= PEAK, f"peak: {peak:.0f} MB ({PEAK}) in {' '.join(options.values())}"
        await asyncio.sleep(LATER)
        kept = _megabytes(bot) - rest
        yield kept <= KEPT, f"{LATER} s later: {kept:+.0f} MB ({KEPT})"
        yield rig.errors_row(bot)


async def _everyday_play(discord: Discord) -> None:
    """Whatever loads on first use: the time zones, the deals, pictures and the quick worker."""
    guild = discord.guilds[0]
    await ask(Player(discord, guild, admin=True), "setup daily", timezone="Tokyo")
    await until(lambda: discord.channels.history(guild.channel_id))
    for command in "daily", "play", "stats", "leaderboard":
        await ask(Player(discord, guild), command)
    await ask(Player(discord, guild), "solve", puzzle="3 3 8 8")
    await ask(Player(discord, guild), "race", game="countdown", rounds=1)
    post = f"POST /channels/{guild.channel_id}/messages"
    await until(lambda: sum(line == post for _, line, _ in discord.requests) > 1)  # its round


async def _peak(bot: BotProcess, options: dict[str, str]) -> float:
    """The kernel keeps each process's high-water mark, so no peak slips between two samples."""
    for pid in bot.process.pid, *bot.helpers():
        Path(f"/proc/{pid}/clear_refs").write_text("5")  # noqa: ASYNC240 (it is no disk)
    search, peak = asyncio.create_task(ask(Player(bot.discord), "solve", **options)), 0.0
    while not search.done():
        await asyncio.wait([search], timeout=0.25)
        peak = max(peak, _megabytes(bot, at_peak=True))
    await search
    return peak


def _megabytes(bot: BotProcess, at_peak: bool = False) -> float:
    """Proportional set size, which counts once what the processes share."""
    kibibytes = 0
    for pid in bot.process.pid, *bot.helpers():
        with suppress(OSError, KeyError):  # it has just ended
            text = "".join(Path(f"/proc/{pid}/{f}").read_text() for f in ("status", "smaps_rollup"))
            sizes = {name: int(size) for name, size in re.findall(r"(\w+):\s+(\d+) kB", text)}
            kibibytes += sizes["Pss"] + at_peak * (sizes["VmHWM"] - sizes["Rss"])
    return kibibytes * 1024 / 1e6
