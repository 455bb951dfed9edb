"""What every store shares. A store reads and writes one family of tables, for one game."""

import functools
import json
import re
import sqlite3
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, Protocol, TypeVar

from rules.channel import Wakeup
from rules.core.game import Game
from storage.core.connection import Sql

T = TypeVar("T")

_decode = json.JSONDecoder().raw_decode  # json.loads, less its search for spaces
_NAME = re.compile(r":(\w+)")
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
        return self._execute(statement, values)

    def rows(self, statement: str, /, **values: object) -> list[sqlite3.Row]:
        return self._execute(statement, values).fetchall()

    def row(self, statement: str, /, **values: object) -> sqlite3.Row | None:
        row: sqlite3.Row | None = self._execute(statement, values).fetchone()
        return row

    def value(self, statement: str, /, **values: object) -> Any:
        row = self._execute(statement, values).fetchone()
        return row[0] if row else None

    def column(self, statement: str, /, **values: object) -> list[Any]:
        return [row[0] for row in self._execute(statement, values)]

    def _execute(self, statement: str, values: dict[str, object]) -> sqlite3.Cursor:
        values["game"], values["server"] = self.game.id, self.game.server_id
        positional, in_order = _positional(statement)
        return self.sql.execute(positional, in_order(values))

    def many(self, columns: str, source: str, /, **values: object) -> list[list[Any]]:
        """Return the rows of `SELECT columns FROM source`, in no order. Use it for thousands.

        They are fetched as one JSON value, because sqlite3 releases the GIL at each row, and beside
        a busy thread would wait to get it back each time.
        """
        (as_json,) = self._execute(_as_json(columns, source, many=True), values).fetchone()
        found: list[list[Any]] = _decode(as_json)[0]
        return found

    def one(self, columns: str, source: str, /, **values: object) -> list[Any] | None:
        """Return a single row in the form that `many` gives it, or None."""
        row = self._execute(_as_json(columns, source, many=False), values).fetchone()
        return _decode(row[0])[0] if row else None

    def change_many(self, statement: str, rows: Sequence[Sequence[object]]) -> int:
        """Run a statement on many rows, and return how many it changed.

        `{rows}` in it becomes a VALUES list. `column1` is the game's id, and each row follows.
        """
        if not rows:
            return 0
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
        self.change_many(_insert_many(table, columns), rows)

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


# A statement's text is put together once, as that takes as long as running a simple one.


@functools.lru_cache(maxsize=1024)
def _positional(statement: str) -> tuple[str, Callable[[dict[str, object]], Sequence[object]]]:
    """Return the statement with a ? for each :name, and a function that puts its values in order.

    sqlite3 releases the GIL to look up each name, and beside a busy thread waits to get it back.
    """
    names = _NAME.findall(statement)
    in_order = itemgetter(*names) if names[1:] else lambda values: [values[one] for one in names]
    return _NAME.sub("?", statement), in_order


@functools.lru_cache(maxsize=256)
def _as_json(columns: str, source: str, *, many: bool) -> str:
    row = f"json_array({columns})"
    return f"SELECT {f'json_group_array({row})' if many else row} FROM {source}"


@functools.cache
def _insert_many(table: str, columns: str) -> str:
    return f"INSERT INTO {table} (game_id, {columns}) {{rows}}"


@functools.cache
def _insert(verb: str, table: str, *columns: str) -> str:
    return f"{verb} INTO {table} (game_id, {', '.join(columns)}) VALUES (?{', ?' * len(columns)})"


@functools.cache
def _with_rows(statement: str, rows: int, columns: int) -> str:
    return statement.format(rows="VALUES " + ", ".join([f"(?{', ?' * columns})"] * rows))
