"""One aiosqlite connection, and the way to run a whole unit of work on its thread."""

import contextvars
import itertools
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite

from rules.values import fold

T = TypeVar("T")

WRITING = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA journal_size_limit = 16777216;
"""

_DISK_ERRORS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_READONLY,
}


class TransactionLost(sqlite3.OperationalError):
    """More than the savepoint is gone or in doubt, so nothing in the transaction may commit."""


def is_disk_error(error: BaseException) -> bool:
    """Whether the disk or a lock is at fault, and not the work that met it."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, TransactionLost) or code in _DISK_ERRORS


class Sql(sqlite3.Connection):
    """What a unit of work is handed. It is only ever used on the connection's own thread."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.row_factory = sqlite3.Row
        self.create_function("fold", 1, fold, deterministic=True)

    def rows(self, statement: str, *values: object) -> list[sqlite3.Row]:
        return self.execute(statement, values).fetchall()

    def row(self, statement: str, *values: object) -> sqlite3.Row | None:
        row: sqlite3.Row | None = self.execute(statement, values).fetchone()
        return row

    def value(self, statement: str, *values: object) -> Any:
        row = self.row(statement, *values)
        return row[0] if row else None

    def change(self, statement: str, *values: object) -> int:
        """Returns how many rows changed."""
        return self.execute(statement, values).rowcount

    @contextmanager
    def savepoint(self, *, keep: bool = True) -> Iterator[None]:
        """All or nothing. Without `keep` it is a rehearsal: nothing, either way."""
        self.execute("SAVEPOINT unit")
        try:
            yield
            if not keep:
                self.execute("ROLLBACK TO unit")
            self.execute("RELEASE unit")
        except TransactionLost:
            raise
        except BaseException as cause:
            try:
                self.execute("ROLLBACK TO unit")
                self.execute("RELEASE unit")
            except sqlite3.Error:
                raise TransactionLost(str(cause)) from cause
            raise

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Every read inside sees the same moment."""
        if self.in_transaction:  # the last one could not be ended, and shows the past
            self.execute("COMMIT")
        self.execute("BEGIN")
        try:
            yield
        finally:
            if self.in_transaction:
                self.execute("COMMIT")


def address(path: Path, mode: str) -> str:
    return f"{path.resolve().as_uri()}?mode={mode}"


class Connection:
    """aiosqlite pays a thread hop for each statement, which costs more than most statements do.

    SQLite lets an application-defined function use the connection that called it. So `run` hands
    over a whole function in one statement, and that function's statements cost no hops.
    """

    def __init__(self) -> None:
        self.aio: aiosqlite.Connection
        self._sql: Sql
        self._jobs: dict[int, tuple[Callable[[Sql], Any], Future[Any]]] = {}
        self._tickets = itertools.count()

    @classmethod
    async def open(cls, path: Path, *, writing: bool) -> Self:
        self = cls()

        def factory(*args: Any, **kwargs: Any) -> Sql:
            self._sql = Sql(*args, **kwargs)
            return self._sql

        self.aio = await aiosqlite.connect(
            address(path, "rw" if writing else "ro"),
            uri=True,
            isolation_level=None,
            cached_statements=256,
            factory=factory,
        )
        try:
            await self.aio.create_function("run_job", 1, self._run_job)
            await self.aio.executescript(WRITING if writing else "PRAGMA temp_store = MEMORY")
        except BaseException:
            await self.aio.close()
            raise
        return self

    async def run(self, work: Callable[[Sql], T]) -> T:
        context = contextvars.copy_context()  # as asyncio.to_thread does
        ticket, outcome = next(self._tickets), Future[T]()
        self._jobs[ticket] = (lambda sql: context.run(work, sql), outcome)
        try:
            await self.aio.execute_fetchall("SELECT run_job(?)", (ticket,))
        finally:
            self._jobs.pop(ticket, None)
        return outcome.result()

    def _run_job(self, ticket: int) -> None:
        job = self._jobs.get(ticket)
        if job:  # unless its caller was cancelled first
            work, outcome = job
            try:
                outcome.set_result(work(self._sql))
            except Exception as error:  # SQLite would replace it with a message of its own
                outcome.set_exception(error)
