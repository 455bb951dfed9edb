"""Keeps the actions on one Entry in the order of their arrival, and lets them share a commit."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from storage.core.connection import TooManyPlayers

T = TypeVar("T")


class Place:
    """An action's place in line. On the writer's thread, the action is done `with` it."""

    def __init__(self, line: list["Place"]) -> None:
        self._line = line
        self._has_acted = False
        line.append(self)

    @property
    def is_next(self) -> bool:
        # It may have acted already: a rehearsal that cannot be replayed runs its work twice.
        return self._has_acted or self._line[:1] == [self]

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if not isinstance(error, TooManyPlayers):  # which only puts the action off
            self.leave()
            self._has_acted = True

    def leave(self) -> None:
        if not self._has_acted:
            with suppress(ValueError):  # both threads may try, if its caller is cancelled
                self._line.remove(self)


class EntryLock:
    """An action holds the lock only until it is in the writer's queue, which keeps the order.

    But its turn there may go to settling something that is due, and it then queues again. Its
    Place stops those behind it from acting first, and the lock holds newcomers back meanwhile.
    """

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._line: list[Place] = []  # those that are yet to act
        self._delayed: set[asyncio.Future[None]] = set()  # one for each that has queued again

    async def run(self, attempt: Callable[[Place], Awaitable[T | None]]) -> T:
        """Repeat `attempt` until it returns a result."""
        async with self._lock:
            while self._delayed:
                await asyncio.wait(self._delayed)
            place = Place(self._line)
        try:
            return await attempt(place) or await self._retry(attempt, place)
        finally:
            place.leave()

    async def _retry(self, attempt: Callable[[Place], Awaitable[T | None]], place: Place) -> T:
        over = asyncio.get_running_loop().create_future()
        self._delayed.add(over)
        try:
            while not (result := await attempt(place)):
                pass
            return result
        finally:
            self._delayed.remove(over)
            over.set_result(None)
