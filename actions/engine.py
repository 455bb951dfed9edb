"""Runs Actions: entry lock, writer, clock, what is due, the action, commit, and only then the answer."""

import random
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from actions import aftermath, naming, permissions, settling
from actions.action import Action, Mode
from actions.table import Caller, Table, new_seed
from rules.announcements import Wakeup
from rules.game import Game
from rules.refusal import Refusal
from rules.risks import Risk
from rules.sentences import Sentence
from rules.settings import Settings
from storage import games, timers
from storage.connection import Sql
from storage.connection import is_disk_error as is_disk_error  # for those who catch what we raise
from storage.database import Database
from storage.locks import Locks

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Outcome(Generic[T]):
    """An action's result, with all that it takes to put the answer into words."""

    result: T
    game: Game  # as the action left it
    notes: Sequence[Sentence] = ()
    risks: Sequence[Risk] = ()
    target: str | None = (
        None  # G2: the caller's, by which they are shown what each Bacterium is worth
    )


def _outcome(result: T, table: Table, at_risk: Sequence[Risk] = ()) -> Outcome[T]:
    target = table.players.target_of(table.user_id) if table.settings.research else None
    return Outcome(result, table.game, table.notes, at_risk, target)


@dataclass(slots=True)
class _Turn(Generic[T]):
    wakeup: Wakeup
    outcome: Outcome[T] | None = None  # None: the turn went to other work, and there is more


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
        return (await self.perform(caller, action)).result

    async def perform(self, caller: Caller, action: Action[T]) -> Outcome[T]:
        if action.mode is not Mode.ATOMIC:
            heavy = action.mode is Mode.HEAVY
            read = partial(self.read_long, caller.server_id) if heavy else self.database.read
            while not (outcome := await read(partial(self._ask, caller, action))):
                await self.database.write(partial(self._rename, caller, action), self._tell)
            return outcome
        # The entry lock orders the actions on one Entry. Balances are guarded by the one writer.
        async with self._locks[caller.server_id, action.lock] if action.lock else nullcontext():
            while True:
                turn = await self.database.write(partial(self._act, caller, action), self._tell)
                if turn.outcome:
                    return turn.outcome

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
        while not (await self.database.write(partial(self._settle, server_id), self._tell)).outcome:
            pass

    def tell(self, wakeup: Wakeup) -> None:
        for listener in self.listeners:
            listener(wakeup)

    def _ask(self, caller: Caller, action: Action[T], sql: Sql) -> Outcome[T] | None:
        """None if the caller has a new name, which must be stored before anything shows it."""
        table = self._table(caller, action, sql)
        if naming.renamed(table):
            return None
        if action.firm:
            permissions.check_firm(caller, table.game)
        return _outcome(action.work(table), table)

    def _rename(self, caller: Caller, action: Action[T], sql: Sql) -> _Turn[T]:
        table = self._table(caller, action, sql)
        naming.meet_renamed(table)
        return _Turn(table.wakeup)

    def _act(self, caller: Caller, action: Action[T], sql: Sql) -> _Turn[T]:
        table = self._table(caller, action, sql)
        # T1. Settling takes a turn of its own, so that it stands even if the action is refused.
        bot = Table(sql, table.game, table.now, self._chance)
        if settling.catch_up(bot):
            return _Turn(bot.wakeup)
        if caller.interaction_id and table.log.has_seen(caller.interaction_id):
            raise Refusal("That has been done already.", "`/history` shows it.")
        if action.firm:
            permissions.check_firm(caller, table.game)
        naming.meet_caller(table)
        result = action.work(table)
        at_risk = aftermath.follow_up(table)
        return _Turn(table.wakeup, _outcome(result, table, at_risk))

    def _settle(self, server_id: int, sql: Sql) -> _Turn[None]:
        game = games.current(sql, server_id)
        assert game, "only a server with a game has timers"
        bot = Table(sql, game, self.clock(), self._chance)
        settling.catch_up(bot)
        return _Turn(bot.wakeup, None if bot.timers.first_due(bot.now) else Outcome(None, bot.game))

    def _table(self, caller: Caller, action: Action[object], sql: Sql) -> Table:
        game = games.current(sql, caller.server_id) or self._start_game(caller, action, sql)
        return Table(sql, game, self.clock(), self._chance, caller)

    def _start_game(self, caller: Caller, action: Action[object], sql: Sql) -> Game:
        if action.founds_in is None:
            raise Refusal(
                "There is no game on this server yet.",
                "Someone with Manage Server starts one with `/firm setup`.",
            )
        games.add_server(sql, caller.server_id, action.founds_in, caller.interaction_id or 0)
        seeds = partial(new_seed, self._chance)
        return games.start(sql, caller.server_id, "First Dynasty", Settings(), self.clock(), seeds)

    def _tell(self, turn: _Turn[T]) -> None:
        self.tell(turn.wakeup)
