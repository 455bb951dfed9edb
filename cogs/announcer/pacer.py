"""Keeps the announcements of many servers within Discord's 50 requests a second."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Pacer:
    """Spaces out the starts of requests under load, so that one that hangs blocks no other.

    A few at a time go straight through: Discord's limit for each channel holds those back enough.
    """

    def __init__(self, per_second: int) -> None:
        self._gap = 1 / per_second
        self._unpaced = per_second // 4
        self._in_flight = 0
        self._last_start = 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        self._in_flight += 1
        try:
            if self._in_flight > self._unpaced:
                now = time.monotonic()
                self._last_start = max(self._last_start, now) + self._gap
                await asyncio.sleep(self._last_start - now)
            yield
        finally:
            self._in_flight -= 1
