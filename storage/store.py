"""What every store shares. A store reads and writes one family of tables, for one game."""

import functools
import sqlite3
from typing import Any, Protocol

from rules.announcements import Wakeup
from rules.game import Game
from storage.connection import Sql


class Scope(Protocol):
    sql: Sql
    game: Game
    wakeup: Wakeup


class Store:
    """Its statements may use :game and :server without passing them."""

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

    def insert(self, table: str, /, **columns: object) -> None:
        """A row of this game, by the names of its columns."""
        self.sql.execute(_insert("INSERT", table, *columns), (self.game.id, *columns.values()))

    def replace(self, table: str, /, **columns: object) -> None:
        """As `insert`, in place of any row with the same key."""
        statement = _insert("INSERT OR REPLACE", table, *columns)
        self.sql.execute(statement, (self.game.id, *columns.values()))


@functools.cache
def _insert(verb: str, table: str, *columns: str) -> str:
    return f"{verb} INTO {table} (game_id, {', '.join(columns)}) VALUES (?{', ?' * len(columns)})"
