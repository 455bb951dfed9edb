"""Runs Actions: entry lock, writer, clock, what is due, the action, commit, and only then the answer."""

import random
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from actions import settling
from actions.action import Action, Mode
from actions.table import Caller, Table, Wakeup, new_seed
from rules.game import Game
from rules.refusal import Refusal
from rules.settings import Settings
from storage import games, log, timers
from storage.connection import Sql
from storage.database import Database
from storage.locks import Locks

T = TypeVar("T")


@dataclass(slots=True)
class _Turn(Generic[T]):
    wakeup: Wakeup
    result: tuple[T] | None = None  # None: the turn went to settling what was due


class Engine:
    def __init__(
        self, database: Database, clock: Callable[[], int], chance: random.Random | None = None
    ) -> None:
        self.database = database
        self.clock = clock
        self.listeners: list[Callable[[Wakeup], None]] = []  # called after each commit
        self._chance = chance or random.SystemRandom()
        self._locks = Locks()

    async def run(self, caller: Caller, action: Action[T]) -> T:
        """Raises Refusal, having changed nothing, if the rules forbid it."""
        if action.mode is Mode.QUERY:
            return await self.database.read(partial(self._ask, caller, action))
        if action.mode is Mode.HEAVY:
            return await self.read_long(caller.server_id, partial(self._ask, caller, action))
        # The entry lock orders the actions on one Entry. Balances are guarded by the one writer.
        async with self._locks[caller.server_id, action.lock] if action.lock else nullcontext():
            while True:
                turn = await self.database.write(partial(self._act, caller, action), self._tell)
                if turn.result:
                    return turn.result[0]

    async def read_long(self, server_id: int, work: Callable[[Sql], T]) -> T:
        """One game's heavy work runs one job at a time."""
        async with self._locks[server_id, Mode.HEAVY]:
            return await self.database.read_long(work)

    async def schedule(self, now: int) -> tuple[list[int], int | None]:
        """The servers in which something is due, and the next deadline after those."""
        return await self.database.read(
            lambda sql: (timers.servers_due(sql, now), timers.next_due(sql, now))
        )

    async def settle(self, server_id: int) -> None:
        """Do all that is due in one server, a slice at a time."""
        while not (await self.database.write(partial(self._settle, server_id), self._tell)).result:
            pass

    def tell(self, wakeup: Wakeup) -> None:
        for listener in self.listeners:
            listener(wakeup)

    def _ask(self, caller: Caller, action: Action[T], sql: Sql) -> T:
        table = Table(sql, self._game(sql, caller, action), self.clock(), self._chance, caller)
        if action.firm:
            table.check_firm()
        return action.work(table)

    def _act(self, caller: Caller, action: Action[T], sql: Sql) -> _Turn[T]:
        game, now = self._game(sql, caller, action), self.clock()
        # T1. Settling takes a turn of its own, so that it stands even if the action is refused.
        bot = Table(sql, game, now, self._chance)
        if settling.catch_up(bot):
            return _Turn(bot.wakeup)
        if caller.interaction_id and log.has_seen(sql, caller.server_id, caller.interaction_id):
            raise Refusal("That has been done already. `/history` shows it.")
        table = Table(sql, game, now, self._chance, caller)
        if action.firm:
            table.check_firm()
        table.meet_caller()
        return _Turn(table.wakeup, (action.work(table),))

    def _settle(self, server_id: int, sql: Sql) -> _Turn[None]:
        game = games.current(sql, server_id)
        assert game, "only a server with a game has timers"
        bot = Table(sql, game, self.clock(), self._chance)
        settling.catch_up(bot)
        return _Turn(bot.wakeup, None if timers.first_due(sql, game, bot.now) else (None,))

    def _game(self, sql: Sql, caller: Caller, action: Action[object]) -> Game:
        if game := games.current(sql, caller.server_id):
            return game
        if action.founds_in is None:
            raise Refusal(
                "There is no game on this server yet. "
                "Someone with Manage Server starts one with `/firm setup`."
            )
        games.add_server(sql, caller.server_id, action.founds_in, caller.interaction_id or 0)
        seeds = new_seed(self._chance), new_seed(self._chance)
        return games.start(sql, caller.server_id, "First Dynasty", Settings(), self.clock(), *seeds)

    def _tell(self, turn: _Turn[T]) -> None:
        self.tell(turn.wakeup)
