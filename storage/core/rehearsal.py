"""Work for thousands of players is mostly Python, which the writer must not wait for.

So it is rehearsed on a copy, which notes each statement and its answer. The writer then runs only
the statements. If every answer is the same, so is all that the work would have done there.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, Generic, TypeVar

from rules.core.refusal import Refusal
from storage.core.connection import Sql, is_disk_error

T = TypeVar("T")
Step = Callable[[Sql], None]


class _Differs(Exception):
    """The database is not as the copy was."""


class _Answer:
    """Stands in for a cursor, whose rows could be read only once."""

    def __init__(self, cursor: sqlite3.Cursor) -> None:
        self.rows = cursor.fetchall()
        self.rowcount = cursor.rowcount

    def __iter__(self) -> Iterator[sqlite3.Row]:
        return iter(self.rows)

    def fetchall(self) -> list[sqlite3.Row]:
        return list(self.rows)

    def fetchone(self) -> sqlite3.Row | None:
        return self.rows[0] if self.rows else None


class Noting(Sql):
    """A connection that notes what it is asked, while it has `steps`."""

    steps: list[Step] | None = None

    def execute(self, statement: str, values: Any = (), /) -> Any:
        if self.steps is None:
            return super().execute(statement, values)
        self.steps.append(_failed)  # and stays, if the work catches an error and goes on
        answer = _Answer(super().execute(statement, values))
        self.steps[-1] = partial(_repeat, statement, values, answer)
        return answer

    def unseen(self, step: Step) -> None:
        assert self.steps is not None
        self.steps.append(step)


def _repeat(statement: str, values: Any, noted: _Answer, sql: Sql) -> None:
    if vars(_Answer(sql.execute(statement, values))) != vars(noted):
        raise _Differs(statement)


def _failed(sql: Sql) -> None:
    raise _Differs("A statement failed on the copy.")


class Rehearsal(Generic[T]):
    def __init__(self, work: Callable[[Sql], T], copy: Sql) -> None:
        assert isinstance(copy, Noting)
        self._work = work
        self._steps: list[Step] = []
        self._ending: T | Refusal
        copy.steps = self._steps
        try:
            self._ending = work(copy)
        except Refusal as refusal:
            self._ending = refusal
        except Exception:  # the writer will meet it too, unless it was the copy's fault
            self._steps[:] = [_failed]
        finally:
            copy.steps = None
        if copy.has_erased:
            self._steps[:] = [_failed]

    def perform(self, sql: Sql) -> T:
        """On the writer. If anything differs from the rehearsal, the work is simply done again."""
        try:
            with _large_cache(sql), sql.savepoint(name="rehearsed"):
                for step in self._steps:
                    step(sql)
        except (_Differs, sqlite3.Error) as error:
            if is_disk_error(error):
                raise
            return self._work(sql)
        if isinstance(self._ending, Refusal):
            raise self._ending
        return self._ending


@contextmanager
def _large_cache(sql: Sql) -> Iterator[None]:
    """In the usual 2 MiB, each changed page would be written out many times."""
    usual = sql.value("PRAGMA cache_size")
    sql.execute("PRAGMA cache_size = -65536")  # KiB
    try:
        yield
    finally:
        with suppress(sqlite3.Error):  # it must not hide why the work failed
            sql.execute(f"PRAGMA cache_size = {usual}")
