import argparse
import asyncio
import json
import sys
import tempfile
from pathlib import Path

import bot
from benchmarks import heavy, live, scaling, throughput
from benchmarks.figures import Figures


async def measure(folder: Path, *, quick: bool, red: Path | None) -> Figures:
    figures = Figures()
    await throughput.measure(folder, figures, rounds=3 if quick else 5, pairs=5 if quick else 20)
    scale = 1 if quick else 10
    await scaling.measure(folder, figures, rounds=5, players=100 * scale, actions=2000 * scale)
    await live.burst(folder, figures, rounds=3 if quick else 5, size=150 if quick else 500)
    if not quick:
        await heavy.measure(folder / scaling.LARGE, figures, rounds=3)
        await live.settle_lag(folder, figures, rounds=5)
        await live.thousand_due(folder, figures, rounds=3)
        await live.memory(folder, figures, games=10_000, actions=100_000)
    if red:
        await throughput.against_red(folder, figures, red, rounds=3)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument(
        "--quick", action="store_true", help="throughput, scaling and a burst, smaller"
    )
    parser.add_argument(
        "--json", action="store_true", help="end with the figures as one JSON object"
    )
    parser.add_argument(
        "--red", type=Path, metavar="PYTHON", help="a Python with Red-DiscordBot 3.5.24"
    )
    parser.add_argument(
        "--dir", default=".", help="a folder on the disk to measure (default: here)"
    )
    arguments = parser.parse_args()
    sys.setswitchinterval(bot.SWITCH_SECONDS)
    # Not the system's temporary folder, which may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix="benchmark-", dir=arguments.dir) as folder:
        figures = asyncio.run(
            measure(Path(folder).resolve(), quick=arguments.quick, red=arguments.red)
        )
    print(figures.table())
    if arguments.json:
        print(json.dumps(figures.summary()))


main()
