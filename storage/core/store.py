"""What every store shares. A store reads and writes one family of tables, for one game."""

import functools
import json
import sqlite3
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from rules.channel import Wakeup
from rules.core.game import Game
from storage.core.connection import Sql

T = TypeVar("T")

_ROWS_PER_STATEMENT = (256, 16, 1)  # few sizes, so that few statements are compiled and kept


class Scope(Protocol):
    sql: Sql
    game: Game
    wakeup: Wakeup


class Store:
    """Runs statements for one game. They may use :game and :server without passing them."""

    def __init__(self, scope: Scope) -> None:
        self.sql = scope.sql
        self.game = scope.game
        self.wakeup = scope.wakeup

    def execute(self, statement: str, /, **values: object) -> sqlite3.Cursor:
        values["game"], values["server"] = self.game.id, self.game.server_id
        return self.sql.execute(statement, values)

    def rows(self, statement: str, /, **values: object) -> list[sqlite3.Row]:
        return self.execute(statement, **values).fetchall()

    def row(self, statement: str, /, **values: object) -> sqlite3.Row | None:
        row: sqlite3.Row | None = self.execute(statement, **values).fetchone()
        return row

    def value(self, statement: str, /, **values: object) -> Any:
        row = self.execute(statement, **values).fetchone()
        return row[0] if row else None

    def column(self, statement: str, /, **values: object) -> list[Any]:
        return [row[0] for row in self.execute(statement, **values)]

    def many(self, columns: str, source: str, /, **values: object) -> list[list[Any]]:
        """Return the rows of `SELECT columns FROM source`, in no order. Use it for thousands.

        They are fetched as one JSON value, because sqlite3 releases the GIL at each row, and beside
        a busy thread would wait to get it back each time.
        """
        statement = f"SELECT json_group_array(json_array({columns})) FROM {source}"
        found: list[list[Any]] = json.loads(self.value(statement, **values))
        return found

    def change_many(self, statement: str, rows: Sequence[Sequence[object]]) -> int:
        """Run a statement on many rows, and return how many it changed.

        `{rows}` in it becomes a VALUES list. `column1` is the game's id, and each row follows.
        """
        if len(rows) == 1:  # as nearly always
            filled = _with_rows(statement, 1, len(rows[0]))
            return self.sql.execute(filled, (self.game.id, *rows[0])).rowcount
        changed = start = 0
        for size in _ROWS_PER_STATEMENT:
            while len(rows) - start >= size:
                values: list[object] = []
                for row in rows[start : start + size]:
                    values.append(self.game.id)
                    values += row
                filled = _with_rows(statement, size, len(rows[0]))
                changed += self.sql.execute(filled, values).rowcount
                start += size
        return changed

    def insert_many(self, table: str, columns: str, rows: Sequence[Sequence[object]]) -> None:
        self.change_many(f"INSERT INTO {table} (game_id, {columns}) {{rows}}", rows)

    def insert(self, table: str, /, **columns: object) -> None:
        """Insert a row of this game, given by the names of its columns."""
        self.sql.execute(_insert("INSERT", table, *columns), (self.game.id, *columns.values()))

    def replace(self, table: str, /, **columns: object) -> None:
        """Insert a row of this game, in place of any row with the same key."""
        statement = _insert("INSERT OR REPLACE", table, *columns)
        self.sql.execute(statement, (self.game.id, *columns.values()))

    def update(self, table: str, number: int, /, **columns: object) -> None:
        """Set these columns in this game's row with that number."""
        changes = ", ".join(f"{name} = ?" for name in columns)
        statement = f"UPDATE {table} SET {changes} WHERE game_id = ? AND number = ?"
        self.sql.execute(statement, (*columns.values(), self.game.id, number))


def from_row(kind: Callable[..., T], row: sqlite3.Row, **given: object) -> T:
    """Build a dataclass or named tuple. Fields not `given` come from the columns of their names."""
    fields = vars(kind)["__match_args__"]
    return kind(*[given[name] if name in given else row[name] for name in fields])


def attributes(thing: object, names: str) -> dict[str, object]:
    """Return the named attributes, to be stored in the columns of the same names."""
    return {name: getattr(thing, name) for name in names.split()}


@functools.cache
def _insert(verb: str, table: str, *columns: str) -> str:
    return f"{verb} INTO {table} (game_id, {', '.join(columns)}) VALUES (?{', ?' * len(columns)})"


@functools.cache
def _with_rows(statement: str, rows: int, columns: int) -> str:
    return statement.format(rows="VALUES " + ", ".join([f"(?{', ?' * columns})"] * rows))
