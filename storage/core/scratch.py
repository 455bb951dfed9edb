"""A private copy of one game to try an action on, so that a preview or a rehearsal needs no writer.

It is in memory, in temporary tables, which SQLite takes before real ones of the same name.
"""

import json
from collections.abc import Sequence

from rules.log import Deed
from storage.core.store import Scope, Store

# The past only grows, so no more of it is copied than is asked for.
_PAST = {"log": "number", **dict.fromkeys(("ledger", "moves", "dish_changes", "renames"), "action")}
_COPIED = {
    **dict.fromkeys((*_PAST, "involved", "outbox", "confirmations"), "FALSE"),
    **dict.fromkeys(("servers", "people"), "server_id = :server"),
    # With the newest of all, so that a new dynasty gets the id that it really would.
    "games": "server_id = :server OR game_id = (SELECT max(game_id) FROM main.games)",
}
_SCHEMA = "SELECT tbl_name, sql FROM main.sqlite_schema WHERE type = :type AND sql IS NOT NULL"


def copy(scope: Scope) -> None:
    """From here on the connection, which must then be closed, reads and writes only the copy."""
    store, copied = Store(scope), set()
    for table, making in store.rows(_SCHEMA, type="table"):
        if rows := _COPIED.get(table, "game_id = :game" if "game_id" in making else ""):
            store.execute(making.replace("CREATE TABLE", "CREATE TEMP TABLE", 1))
            store.execute(f"INSERT INTO temp.{table} SELECT * FROM main.{table} WHERE {rows}")
            copied.add(table)
    for table, making in store.rows(_SCHEMA, type="index"):
        if table in copied:
            store.execute(making)
    store.execute(  # for the next record's number
        """INSERT INTO temp.log SELECT * FROM main.log WHERE game_id = :game
        ORDER BY number DESC LIMIT 1"""
    )
    copy_records(scope, [scope.game.victory or 0])


def copy_requests(scope: Scope, user_id: int) -> None:
    """Those that wait for this user's Confirm, and the records that they would undo."""
    store = Store(scope)
    store.execute(
        """INSERT INTO temp.confirmations SELECT * FROM main.confirmations
        WHERE game_id = :game AND user_id = :user""",
        user=user_id,
    )
    undone = (
        "SELECT json_extract(request, '$.arguments.action') FROM confirmations WHERE deed = :undo"
    )
    copy_records(scope, store.column(undone, undo=Deed.UNDO))


def copy_records(scope: Scope, numbers: Sequence[int]) -> None:
    """These records, any that undid them, and the action that won a victory among them."""
    store = Store(scope)
    these = "(SELECT value FROM json_each(:numbers))"
    related = store.column(
        f"""SELECT number FROM main.log INDEXED BY log_undoes WHERE game_id = :game AND undoes IN {these}
        UNION SELECT json_extract(detail, '$.after') FROM main.log
        WHERE game_id = :game AND number IN {these}""",
        numbers=json.dumps(numbers),
    )
    for table, column in _PAST.items():
        store.execute(
            f"""INSERT OR IGNORE INTO temp.{table} SELECT * FROM main.{table}
            WHERE game_id = :game AND {column} IN {these}""",
            numbers=json.dumps([*numbers, *related]),
        )
