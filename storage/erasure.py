"""Erasing a person (D7), or a whole server."""

import re

from rules.limits import LONGEST_NAME, LONGEST_REASON
from rules.log import Deed
from storage import games
from storage.connection import Sql

# Where a typed mention or id can end up: table, the column that picks the row, the text's column.
_TYPED = (
    ("log", "number", "reason", LONGEST_REASON),
    ("bacteria", "number", "name", LONGEST_NAME),
    ("games", "dynasty", "name", LONGEST_NAME),
)


def erase_person(sql: Sql, server_id: int, user_id: int) -> None:
    sql.change(
        """UPDATE people SET user_id = NULL, name = NULL, notify = 'off'
        WHERE server_id = ? AND user_id = ?""",
        *(server_id, user_id),
    )
    digits = str(user_id)
    naming = re.compile(rf"<@!?{digits}>|(?<!\d){digits}(?!\d)")
    for game_id in games.ids(sql, server_id):
        # A roster that waits for Confirm may name them in any spelling.
        sql.change(
            """DELETE FROM confirmations
            WHERE game_id = ? AND (user_id = ? OR deed = ? OR instr(request, ?))""",
            *(game_id, user_id, Deed.IMPORT, digits),
        )
        for table, key, column, longest in _TYPED:
            for number, text in sql.rows(
                f"SELECT {key}, {column} FROM {table} WHERE game_id = ? AND instr({column}, ?)",
                *(game_id, digits),
            ):
                sql.change(
                    f"UPDATE {table} SET {column} = ? WHERE game_id = ? AND {key} = ?",
                    *(naming.sub("a former player", text)[:longest], game_id, number),
                )


def purge_server(sql: Sql, server_id: int) -> int:
    """Returns how many rows went. The caller turns foreign keys off: they would be checked row
    by row, in time that grows with the square of the history."""
    removed = 0
    tables = sql.rows("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY rowid DESC")
    for (table,) in tables:
        columns = {row["name"] for row in sql.rows("SELECT name FROM pragma_table_info(?)", table)}
        if "server_id" in columns:
            removed += sql.change(f"DELETE FROM {table} WHERE server_id = ?", server_id)
        elif "game_id" in columns:
            removed += sql.change(
                f"""DELETE FROM {table}
                WHERE game_id IN (SELECT game_id FROM games WHERE server_id = ?)""",
                server_id,
            )
    return removed
