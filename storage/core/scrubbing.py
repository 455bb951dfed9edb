"""Gets what has been erased out of the bytes of the file and of its write-ahead log."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress

from storage.core.connection import Connection, Sql

_MAX_PEOPLE = 10_000  # to rewrite under a running bot, as every server waits meanwhile
_PATIENCE_MS = 50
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
    """It never raises, as the erasure itself has been committed."""
    try:
        if sql.has_erased:
            rewrite_people(sql, _MAX_PEOPLE)
            sql.has_erased = False
        return _empty_log(sql)
    except sqlite3.Error:
        return False


def rewrite_people(sql: Sql, most: int | None = None) -> None:
    """`secure_delete` zeroes a row, but not the copy that an earlier split of its page may have left.

    Emptying the table zeroes all of its pages. It is skipped if there are more than `most` rows.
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


def _empty_log(sql: Sql) -> bool:
    """False if a long read still needs the old pages. The writer does not wait for that one."""
    usual = sql.value("PRAGMA busy_timeout")
    sql.execute(f"PRAGMA busy_timeout = {_PATIENCE_MS}")
    try:
        return not sql.value("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        sql.execute(f"PRAGMA busy_timeout = {usual}")
