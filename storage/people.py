"""The one table that ties an internal number to a Discord id and a name."""

import json
import sqlite3
from collections.abc import Iterable

from rules.players import Notify, Person
from storage.connection import Sql

COLUMNS = "people.number, people.name, people.user_id, people.notify"
_NOTIFY = {mode.value: mode for mode in Notify}


def person(row: sqlite3.Row) -> Person:
    """From a row that starts with COLUMNS."""
    number, name, user_id, notify = row[:4]
    return Person(number, name or f"Former player {number}", user_id, _NOTIFY[notify])


def find(sql: Sql, server_id: int, user_id: int) -> Person | None:
    row = sql.row(
        f"SELECT {COLUMNS} FROM people WHERE server_id = ? AND user_id = ?", server_id, user_id
    )
    return person(row) if row else None


def numbered(sql: Sql, server_id: int, numbers: Iterable[int | None]) -> dict[int, Person]:
    rows = sql.rows(
        f"""SELECT {COLUMNS} FROM people
        WHERE server_id = ? AND number IN (SELECT value FROM json_each(?))""",
        server_id,
        json.dumps(list(numbers)),
    )
    return {row[0]: person(row) for row in rows}


def meet(sql: Sql, server_id: int, user_id: int, name: str) -> Person:
    """The person with this id, added or renamed if need be."""
    known = find(sql, server_id, user_id)
    if known and known.name == name:
        return known
    rows = sql.rows(
        """INSERT INTO people (server_id, number, user_id, name)
        SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3 FROM people WHERE server_id = ?1
        ON CONFLICT (server_id, user_id) DO UPDATE SET name = ?3
        RETURNING number, name, user_id, notify""",
        *(server_id, user_id, name),
    )
    return person(rows[0])


def set_notify(sql: Sql, server_id: int, number: int, mode: Notify) -> None:
    sql.change(
        "UPDATE people SET notify = ? WHERE server_id = ? AND number = ?", mode, server_id, number
    )
