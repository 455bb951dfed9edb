"""Work that waits for the writer: each server's in the order that it came, and the servers in turn."""

import itertools
from collections import deque
from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")


class Turns(Generic[T]):
    def __init__(self) -> None:
        self._queues: dict[Hashable, deque[T]] = {}  # whose turn comes first is first
        self._slow: list[Hashable] = []

    def __bool__(self) -> bool:
        return bool(self._queues)

    def add(self, server: Hashable, work: T) -> None:
        self._queues.setdefault(server, deque()).append(work)

    def upcoming(self, most: int) -> list[tuple[Hashable, T]]:
        """One of each server's, then a second of each, and so on. They stay until they are `done`."""
        # Behind others in a commit, a slow server's next would make them wait for it a second time.
        others = (server for server in self._queues if server not in self._slow)
        servers = list(itertools.islice(others, most)) or list(self._queues)
        rounds = itertools.zip_longest(*(self._queues[server] for server in servers))
        in_turn = (pair for one in rounds for pair in zip(servers, one, strict=True) if pair[1])
        return list(itertools.islice(in_turn, most))

    def done(self, servers: Sequence[Hashable], *, last_was_slow: bool) -> None:
        """Take the first of each of these, who then go behind all others."""
        for server in servers:
            queue = self._queues.pop(server)
            queue.popleft()
            if queue:
                self._queues[server] = queue
        self._slow = list(servers[-1:]) if last_was_slow else []
