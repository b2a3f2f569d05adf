"""`make load`: the real bot process under load from the loopback Discord, on each database.

It prints what it measured beside each target, and exits with 1 if one is missed. Linux only.
"""

import argparse
import asyncio
import gc
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import (
    load_boards,
    load_crowd,
    load_growth,
    load_memory,
    load_pest,
    load_rush,
    load_taps,
)
from tests.loopback.databases import KINDS, POSTGRES, empty_database

WORKLOADS = {
    "memory": load_memory.run,
    "crowd": load_crowd.run,
    "burst": load_rush.at_once,
    "flood": load_rush.sustained,
    "taps": load_taps.run,
    "pest": load_pest.run,
    "growth": load_growth.run,
    "boards": load_boards.run,
}


async def main(kinds: list[str], workloads: list[str]) -> bool:
    met = True
    for kind in kinds:
        for name in workloads:
            print(f"\n{kind}, {name}: {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
            with TemporaryDirectory() as folder:
                async with empty_database(kind, Path(folder)) as url:
                    async for passed, figures in WORKLOADS[name](url, Path(folder)):
                        print(f"  {'ok  ' if passed else 'MISS'} {figures}", flush=True)
                        met &= passed
            gc.collect()
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", nargs="+", choices=KINDS, default=list(KINDS))
    parser.add_argument("--workload", nargs="+", choices=WORKLOADS, default=list(WORKLOADS))
    options = parser.parse_args()
    if "postgresql" in options.database and not POSTGRES:
        parser.error("run it under .ci/with-postgres, or with --database sqlite")
    gc.disable()  # a pause here would be counted against the bot
    sys.exit(not asyncio.run(main(options.database, options.workload)))
