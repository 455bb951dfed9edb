"""The open database: one writer that commits waiting units together, and read-only readers."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from storage import files, schema
from storage.connection import Connection, Sql, TransactionLost
from storage.scrubbing import Scrubber

T = TypeVar("T")

_MOST_IN_A_COMMIT = 128
_LONG_READS_AT_ONCE = 2


@dataclass(slots=True)
class _Unit:
    work: Callable[[Sql], Any]
    committed: Callable[[Any], None] | None
    answer: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class Database:
    def __init__(
        self,
        path: Path,
        writer: Connection,
        reader: Connection,
        held: AsyncExitStack,
        *,
        is_new: bool,
    ) -> None:
        self.path = path
        self.is_new = is_new
        self._writer = writer
        self._reader = reader
        self._held = held
        self._waiting: deque[_Unit] = deque()
        self._writing: asyncio.Task[None] | None = None
        self._unfinished = False
        self._long_reads = asyncio.Semaphore(_LONG_READS_AT_ONCE)
        self._closed = False
        self._scrubber = Scrubber(writer, lambda: self.write(lambda _: None))
        held.callback(self._scrubber.stop)

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Raises HostError if the file is in use, damaged, newer, not ours or out of reach."""
        async with AsyncExitStack() as held:
            held.enter_context(files.owning(path))
            with files.plain_errors(path):
                found = await asyncio.to_thread(schema.prepare, path)
                writer = await Connection.open(path, writing=True)
                held.push_async_callback(writer.aio.close)
                reader = await Connection.open(path, writing=False)
                held.push_async_callback(reader.aio.close)
            return cls(path, writer, reader, held.pop_all(), is_new=not found)

    async def close(self) -> None:
        """Commits what is waiting first."""
        self._closed = True
        if self._writing and not self._writing.done():
            await asyncio.wait([self._writing])
        await self._held.aclose()

    async def read(self, work: Callable[[Sql], T]) -> T:
        return await self._reader.run(partial(_in_snapshot, work))

    async def read_long(self, work: Callable[[Sql], T]) -> T:
        """As `read`, on a connection of its own, so that nobody's view waits behind it."""
        async with self._long_reads:
            reader = await Connection.open(self.path, writing=False)
            try:
                return await reader.run(partial(_in_snapshot, work))
            finally:
                await reader.aio.interrupt()  # a cancelled export must not hold up a shutdown
                await reader.aio.close()

    async def write(
        self, work: Callable[[Sql], T], committed: Callable[[T], None] | None = None
    ) -> T:
        """Run `work` all or nothing, alone, and return only once it is durable.

        `committed` is called after the commit even if the caller has been cancelled meanwhile.
        """
        if self._closed:
            raise sqlite3.ProgrammingError("The database is closed.")
        unit = _Unit(work, committed, asyncio.get_running_loop().create_future())
        self._waiting.append(unit)
        # This task is the writer lock: there is never more than one, and only it writes.
        if not self._writing or self._writing.done():
            self._writing = asyncio.create_task(self._write_waiting())
        result: T = await unit.answer
        return result

    async def _write_waiting(self) -> None:
        while self._waiting:
            count = min(len(self._waiting), _MOST_IN_A_COMMIT)
            taken = [self._waiting.popleft() for _ in range(count)]
            units = [unit for unit in taken if not unit.answer.cancelled()]
            try:
                await self._commit(units)
            except Exception as error:
                for unit in units:
                    unit.error = error
                with suppress(sqlite3.Error):  # the next commit tries again first
                    await self._writer.aio.rollback()
            for unit in units:
                _answer(unit)
            # Let those just answered free their entry locks, and the next in line join this commit.
            for _ in range(3):
                await asyncio.sleep(0)

    async def _commit(self, units: list[_Unit]) -> None:
        if self._unfinished:
            await self._writer.aio.rollback()
        self._unfinished = True
        await self._writer.aio.execute_fetchall("BEGIN IMMEDIATE")
        await self._writer.run(partial(_run_units, units))
        await self._writer.aio.execute_fetchall("COMMIT")
        self._unfinished = False
        await self._scrubber.after_commit()


def _run_units(units: list[_Unit], sql: Sql) -> None:
    for unit in units:
        try:
            with sql.savepoint():
                unit.result = unit.work(sql)
        except Exception as error:
            if isinstance(error, TransactionLost) or not sql.in_transaction:
                raise
            unit.error = error


def _answer(unit: _Unit) -> None:
    if unit.committed and not unit.error:
        # Apart from this task, so that a listener's fault cannot stop the writer.
        asyncio.get_running_loop().call_soon(unit.committed, unit.result)
    if unit.answer.cancelled():
        return
    if unit.error:
        unit.answer.set_exception(unit.error)
    else:
        unit.answer.set_result(unit.result)


def _in_snapshot(work: Callable[[Sql], T], sql: Sql) -> T:
    with sql.snapshot():
        return work(sql)
