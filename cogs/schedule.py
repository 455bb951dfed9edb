"""The background loop. It sleeps until the next deadline, then settles whatever is due."""

import asyncio
import logging
from collections.abc import Iterator

from discord import AutoShardedClient
from discord.ext import commands

from actions.engine import Engine, is_disk_error
from cogs.core import members, shards
from cogs.core.clock import ClockWatch
from rules.core.clock import SECOND

log = logging.getLogger("whitemarket")

# Sleep does not count a laptop's suspension or a corrected clock, so check the wall clock this often.
GLANCE_SECONDS = 60.0
_SERVERS_AT_ONCE = 16  # enough to share commits, and few enough that commands get their turn
_WRONG_CLOCK_SECONDS = 2  # between checks, while the clock is wrong


class Schedule(commands.Cog):
    def __init__(self, client: AutoShardedClient, engine: Engine, watch: ClockWatch) -> None:
        self.glance_seconds = GLANCE_SECONDS
        self._client = client
        self._engine = engine
        self._watch = watch
        self._next: int | None = None
        self._task: asyncio.Task[None] | None = None
        self._working = False
        self._stopped = False
        self._retry_seconds = 1
        engine.listeners.append(lambda wakeup: self._run_by(wakeup.due_at))

    async def cog_load(self) -> None:
        self._run_by(0)

    async def cog_unload(self) -> None:
        self._stopped = True
        if self._task:
            self._task.cancel()  # a settlement that has begun still commits, whole
            await asyncio.gather(self._task, return_exceptions=True)

    def _run_by(self, moment: int | None) -> None:
        """Make sure that the loop runs no later than `moment`."""
        if moment is None or self._stopped or (self._next is not None and self._next <= moment):
            return
        self._next = moment
        if not self._working:  # else it reads `_next` when it is done
            if self._task:
                self._task.cancel()
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self._next is not None:
            wait = self._next - self._engine.clock()
            if wait > 0:
                await asyncio.sleep(min(wait / SECOND, self.glance_seconds))
                continue
            if not await self._watch.is_trusted():
                await asyncio.sleep(_WRONG_CLOCK_SECONDS)
                continue
            self._next, self._working = None, True
            await self._settle_due()
            self._working = False

    async def _settle_due(self) -> None:
        errors: list[Exception] = []

        async def settle(servers: Iterator[int]) -> None:
            for server_id in servers:
                if not await self._watch.is_trusted():  # it jumped during this round
                    self._run_by(0)
                    return
                try:
                    gone = await members.departed(self._client, server_id, contenders[server_id])
                    await self._engine.settle(server_id, gone)
                except Exception as error:
                    errors.append(error)

        now = self._engine.clock()
        try:
            due, later = await self._engine.schedule(now)
            contenders = await self._engine.contenders(due, now) if due else {}
        except Exception as error:
            errors.append(error)
        else:
            self._run_by(later)
            shared = (server_id for server_id in due if shards.is_ours(self._client, server_id))
            await asyncio.gather(*(settle(shared) for _ in due[:_SERVERS_AT_ONCE]))
            if self._engine.clock() < now:  # set back meanwhile, so what was due may not have been
                self._run_by(now)
        if not errors:
            self._retry_seconds = 1
            return
        first, wait = errors[0], self._retry_seconds
        trace = None if is_disk_error(first) else first
        log.error(f"Could not settle what is due ({first}). Next try in {wait} s.", exc_info=trace)
        self._run_by(self._engine.clock() + wait * SECOND)
        self._retry_seconds = min(wait * 8, 60)
