"""Keeps a crowd of servers within Discord's 50 requests a second."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Pacer:
    """In a crowd, requests start evenly spaced, so one that hangs shuts nobody out.

    A few at a time go straight through: Discord's limit for each channel holds those back enough.
    """

    def __init__(self, a_second: int) -> None:
        self._gap = 1 / a_second
        self._crowd = a_second // 4
        self._inside = 0
        self._last_start = 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        self._inside += 1
        try:
            if self._inside > self._crowd:
                now = time.monotonic()
                self._last_start = max(self._last_start, now) + self._gap
                await asyncio.sleep(self._last_start - now)
            yield
        finally:
            self._inside -= 1
