"""A private copy of one game, on which a preview or a rehearsal runs without the writer.

The copy is in memory, in temporary tables, which SQLite prefers to real ones of the same name.
History is too long to copy, so each of its tables is a view of the real rows and the copy's new ones.
"""

import functools
import re
from typing import Any

from storage.core.connection import Sql
from storage.core.store import Scope, Store

_HISTORY = ("log", "involved", "ledger", "moves", "dish_changes", "renames")
# Which rows to copy, where that is not simply the game's own.
_ROWS = {
    "outbox": "FALSE",
    "confirmations": "game_id = :game AND user_id = :user",
    "servers": "server_id = :server",
    "people": "server_id = :server",
    # The newest game of all comes too, so that a new dynasty gets the id that it really would.
    "games": "server_id = :server OR game_id = (SELECT max(game_id) FROM main.games)",
}
_SCHEMA = "SELECT tbl_name, sql FROM main.sqlite_schema WHERE type = :type AND sql IS NOT NULL"


class ScratchSql(Sql):
    """A read-only connection that `copy` can turn into a writable copy of one game."""

    is_copy = False

    def execute(self, statement: str, values: Any = (), /) -> Any:
        return super().execute(_for_views(statement) if self.is_copy else statement, values)


@functools.lru_cache(maxsize=256)
def _for_views(statement: str) -> str:
    """Adapt a statement to the views of history, which take no inserts and have no indexes."""
    statement = re.sub(rf"^INSERT INTO ({'|'.join(_HISTORY)}) ", r"INSERT INTO new_\1 ", statement)
    return re.sub(r"INDEXED BY log_\w+", "", statement)


def copy(scope: Scope, user_id: int = 0) -> None:
    """Turn the connection into a copy of the game, with this user's pending confirmations.

    There is no way back, so the connection must be closed afterwards.
    """
    assert isinstance(scope.sql, ScratchSql)
    store, copied = Store(scope), set()
    for table, definition in store.rows(_SCHEMA, type="table"):
        columns = definition[definition.index("(") :]
        if table in _HISTORY:
            store.execute(f"CREATE TEMP TABLE new_{table} {columns}")
            both = f"SELECT * FROM main.{table} UNION ALL SELECT * FROM new_{table}"
            store.execute(f"CREATE TEMP VIEW {table} AS {both}")
        elif rows := _ROWS.get(table, "game_id = :game" if "game_id" in columns else ""):
            store.execute(f"CREATE TEMP TABLE {table} {columns}")
            wanted = f"SELECT * FROM main.{table} WHERE {rows}"
            store.execute(f"INSERT INTO temp.{table} {wanted}", user=user_id)
            copied.add(table)
    for table, definition in store.rows(_SCHEMA, type="index"):
        if table in copied:
            store.execute(definition)
    scope.sql.is_copy = True
