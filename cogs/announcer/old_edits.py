"""Keeps within Discord's limit for messages over an hour old: 3 edits in 6 s for each channel."""

import asyncio
import heapq
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

import discord

_EDITS = 3
_OLD = timedelta(minutes=55)  # short of the hour, as Discord's clock is not ours


class OldEdits:
    """Each channel has three slots. An edit takes one, which is free again 6 s after its answer."""

    seconds = 6.1

    def __init__(self) -> None:
        # A heap for each channel. At most two slots are out at once: one card's and the board's.
        self._free_at: defaultdict[int, list[float]] = defaultdict(lambda: [0.0] * _EDITS)

    def wait(self, channel_id: int, message_id: int) -> float:
        """Return the seconds until this message may be edited."""
        if not _is_old(message_id):
            return 0
        return max(0, self._free_at[channel_id][0] - time.monotonic())

    @asynccontextmanager
    async def turn(self, channel_id: int, message_id: int) -> AsyncIterator[None]:
        if not _is_old(message_id):
            yield
            return
        wait = self.wait(channel_id, message_id)
        heapq.heappop(self._free_at[channel_id])
        try:
            await asyncio.sleep(wait)
            yield
        finally:
            heapq.heappush(self._free_at[channel_id], time.monotonic() + self.seconds)


def _is_old(message_id: int) -> bool:
    return discord.utils.utcnow() - discord.utils.snowflake_time(message_id) > _OLD
