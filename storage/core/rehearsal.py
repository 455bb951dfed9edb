"""Rehearses work for thousands of players, which is mostly Python, away from the writer.

The work runs on a scratch copy that records each statement and its answer. The writer then replays
only the statements. If every answer is the same, the work would have done the same there.
"""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Generic, TypeVar

from rules.core.refusal import Refusal
from storage.core.connection import Sql, is_disk_error
from storage.core.scratch import ScratchSql

log = logging.getLogger("whitemarket")

T = TypeVar("T")
Step = Callable[[Sql], None]


class _CannotReplay(Exception):
    """The rehearsal does not show what the work would do on the real database."""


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


class RecordingSql(ScratchSql):
    """A connection that, once it is a copy, records each statement as a step to replay."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.steps: list[Step] = []
        self.failure = ""  # why the steps cannot be replayed

    def execute(self, statement: str, values: Any = (), /) -> Any:
        if not self.is_copy:
            return super().execute(statement, values)
        try:
            answer = _Answer(super().execute(statement, values))
        except Exception as error:  # kept, because the work may catch it and go on
            self.failure = f"a statement failed on the copy with {error!r}"
            raise
        self.steps.append(partial(_replay, statement, values, answer))
        return answer

    def run_on_writer(self, step: Step) -> None:
        self.steps.append(step)


def _replay(statement: str, values: Any, recorded: _Answer, sql: Sql) -> None:
    if vars(_Answer(sql.execute(statement, values))) != vars(recorded):
        raise _CannotReplay(f"the copy gave another answer to {' '.join(statement.split()):.200}")


class Rehearsal(Generic[T]):
    """Runs `work` on the copy when it is made, and keeps the steps and the result."""

    def __init__(self, work: Callable[[Sql], T], copy: Sql, server_id: int) -> None:
        assert isinstance(copy, RecordingSql)
        self._work, self._server_id = work, server_id
        self._result: T | Refusal
        try:
            self._result = work(copy)
        except Refusal as refusal:
            self._result = refusal
        except Exception as error:  # the writer will meet it too, unless it was the copy's fault
            copy.failure = f"the work failed on the copy with {error!r}"
        self._steps = copy.steps.copy()
        self._failure = "it erases data, which needs a scrub" if copy.has_erased else copy.failure

    def perform(self, sql: Sql) -> T:
        """Replay the steps on the writer. If that fails, log why and run the work itself."""
        try:
            if self._failure:
                raise _CannotReplay(self._failure)
            # A 64 MiB cache, because in the usual 2 MiB a changed page is written many times.
            with sql.pragma("cache_size", -65536), sql.savepoint(name="rehearsed"):
                for step in self._steps:
                    step(sql)
        except (_CannotReplay, sqlite3.Error) as error:
            if is_disk_error(error):
                raise
            log.warning("Server %d: redoing a rehearsal on the writer: %s", self._server_id, error)
            return self._work(sql)
        if isinstance(self._result, Refusal):
            raise self._result
        return self._result
