"""What other players feel while a long history is exported, audited and charted."""

import asyncio
import time
from pathlib import Path

from actions.game import history, status
from actions.market import browsing, sales
from benchmarks.figures import Figures
from benchmarks.world import World, world_at
from ui.files import exports
from ui.market import prices

_UPLOAD_LIMIT = 10 * 2**20
_GLANCE = 0.005


async def measure(path: Path, figures: Figures) -> None:
    async with world_at(path) as world:
        await _measure(world, figures)


async def _measure(world: World, figures: Figures) -> None:
    entry = await world.list_one(2)
    jobs = (
        history.whole_log().then(lambda log: exports.log(*log, _UPLOAD_LIMIT)),
        status.gamestate().then(lambda state: exports.gamestate(state, "json", _UPLOAD_LIMIT)),
        browsing.prices().then(lambda sales: prices.prices(sales, "")),
        status.audit(),
    )
    start = time.perf_counter()
    heavy = asyncio.gather(*(world.act(0, job) for job in jobs))
    waits, stalls = await asyncio.gather(_bid(world, entry, heavy), _watch_the_loop(heavy))
    await heavy
    figures.add(
        heavy_work_s=time.perf_counter() - start,
        heavy_bid_max_s=max(waits),
        heavy_loop_stall_max_s=max(stalls),
    )


async def _bid(world: World, entry: int, heavy: asyncio.Future[list[object]]) -> list[float]:
    waits = []
    while not heavy.done():
        for action in (sales.place_bid(entry), sales.recall_bid(entry)):
            start = time.perf_counter()
            await world.act(1, action)
            waits.append(time.perf_counter() - start)
        await asyncio.sleep(0.05)
    return waits


async def _watch_the_loop(heavy: asyncio.Future[list[object]]) -> list[float]:
    """The heartbeat waits on the same loop."""
    stalls = []
    while not heavy.done():
        start = time.perf_counter()
        await asyncio.sleep(_GLANCE)
        stalls.append(time.perf_counter() - start - _GLANCE)
    return stalls
