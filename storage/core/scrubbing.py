"""Removes every trace of erased people from the database file and its write-ahead log."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress

from storage.core.connection import Connection, Sql

_MAX_PEOPLE = 10_000  # the most to rewrite while the bot runs, as every server waits meanwhile
_BUSY_TIMEOUT_MS = 50
_RETRY_SECONDS = 1


class Scrubber:
    def __init__(self, writer: Connection, commit: Callable[[], Awaitable[object]]) -> None:
        """`commit` gives the writer something to commit, so that it calls `after_commit`."""
        self._writer = writer
        self._commit = commit
        self._due = False
        self._retry: asyncio.Task[None] | None = None

    async def after_commit(self) -> None:
        if self._writer.has_erased or self._due:
            self._due = False
            self.stop()
            if not await self._writer.run(_scrub):
                self._retry = asyncio.create_task(self._try_again())

    def stop(self) -> None:
        if self._retry:
            self._retry.cancel()

    async def _try_again(self) -> None:
        await asyncio.sleep(_RETRY_SECONDS)
        self._due = True
        with suppress(sqlite3.Error):  # it stays due
            await self._commit()


def _scrub(sql: Sql) -> bool:
    """Return whether the scrub succeeded. It never raises, as the erasure has been committed."""
    try:
        if sql.has_erased:
            rewrite_people(sql, _MAX_PEOPLE)
            sql.has_erased = False
        # This fails if a long read still needs the old pages. The writer does not wait for it.
        with sql.pragma("busy_timeout", _BUSY_TIMEOUT_MS):
            return not sql.value("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.Error:
        return False


def rewrite_people(sql: Sql, most: int | None = None) -> None:
    """Empty and refill the `people` table, unless it has more than `most` rows.

    That zeroes all of its pages. `secure_delete` alone misses copies left by earlier page splits.
    """
    if most and sql.row("SELECT 1 FROM people LIMIT 1 OFFSET ?", most):
        return
    enforced = sql.value("PRAGMA foreign_keys")
    sql.execute("PRAGMA foreign_keys = OFF")  # the same rows go back
    try:
        with sql.savepoint():
            sql.execute("CREATE TEMP TABLE everyone AS SELECT * FROM people")
            sql.execute("DELETE FROM people")
            sql.execute("INSERT INTO people SELECT * FROM everyone")
            sql.execute("DROP TABLE everyone")
    finally:
        if sql.in_transaction:  # the pragma would do nothing inside one
            sql.rollback()
        sql.execute(f"PRAGMA foreign_keys = {enforced}")
