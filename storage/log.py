"""The numbered log of actions."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from rules.game import Game
from rules.log import Deed, Record
from storage import ledger, people
from storage.connection import Sql

_AT_A_TIME = 100


def last_number(sql: Sql, game: Game) -> int:
    return sql.value("SELECT max(number) FROM log WHERE game_id = ?", game.id) or 0


def append(
    sql: Sql, game: Game, record: Record, involved: Iterable[int], interaction_id: int | None
) -> None:
    actor, subject = (
        person.number if person else None for person in (record.actor, record.subject)
    )
    sql.change(
        "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(game.id, record.number, record.at, record.deed, actor, subject),
        *(record.entry, record.opportunity, record.undoes, record.reason),
        *(json.dumps(record.detail) if record.detail else None, interaction_id),
    )
    for person in involved:
        sql.change("INSERT INTO involved VALUES (?, ?, ?)", game.id, person, record.number)


def has_seen(sql: Sql, server_id: int, interaction_id: int) -> bool:
    return bool(
        sql.row(
            """SELECT 1 FROM log CROSS JOIN games USING (game_id)
            WHERE interaction_id = ? AND server_id = ?""",
            *(interaction_id, server_id),
        )
    )


def undone_by(sql: Sql, game: Game, number: int) -> int | None:
    found: int | None = sql.value(
        "SELECT number FROM log INDEXED BY log_undoes WHERE game_id = ? AND undoes = ?",
        *(game.id, number),
    )
    return found


def get(sql: Sql, game: Game, number: int, player: int | None = None, most: int = -1) -> Record:
    """`player` and `most` narrow its changes, as in `ledger.read`."""
    return _records(sql, game, range(number, number + 1), player, most)[0]


def everything(sql: Sql, game: Game) -> Iterator[Record]:
    """Oldest first, a few at a time: a year of history need not fit in memory."""
    for first in range(1, last_number(sql, game) + 1, _AT_A_TIME):
        yield from _records(sql, game, range(first, first + _AT_A_TIME))


def _records(
    sql: Sql, game: Game, wanted: range, player: int | None = None, most: int = -1
) -> list[Record]:
    rows = sql.rows(
        "SELECT * FROM log WHERE game_id = ? AND number BETWEEN ? AND ? ORDER BY number",
        *(game.id, wanted[0], wanted[-1]),
    )
    changes = ledger.read(sql, game, wanted, player, most)
    details: list[dict[str, Any]] = [
        json.loads(row["detail"]) if row["detail"] else {} for row in rows
    ]
    mentioned: set[int | None] = set()
    for row, detail in zip(rows, details, strict=True):
        mentioned.update(
            (row["actor"], row["subject"]),
            changes[row["number"]].players,
            detail.get("enrolled", ()),
        )
    named = people.numbered(sql, game.server_id, mentioned)
    return [
        Record(
            number=row["number"],
            at=row["at"],
            deed=Deed(row["deed"]),
            actor=named.get(row["actor"]),
            subject=named.get(row["subject"]),
            entry=row["entry"],
            opportunity=row["opportunity"],
            undoes=row["undoes"],
            reason=row["reason"],
            detail=detail,
            changes=changes[row["number"]],
            people=named,
        )
        for row, detail in zip(rows, details, strict=True)
    ]


def numbers(
    sql: Sql,
    game: Game,
    person: int | None,
    entry: int | None,
    past: int,
    limit: int,
    *,
    older: bool,
) -> list[int]:
    """The records next to number `past` on one side, nearest first."""
    beyond, order = ("< ?2", "DESC") if older else ("> ?2", "ASC")
    if entry is not None:
        query = f"""SELECT number FROM log INDEXED BY log_entry
            WHERE game_id = ?1 AND entry = ?5 AND number {beyond} AND (?4 IS NULL OR EXISTS
            (SELECT 1 FROM involved WHERE game_id = ?1 AND person = ?4 AND action = number))"""
        values: tuple[int | None, ...] = (person, entry)
    elif person is not None:
        query = (
            f"SELECT action FROM involved WHERE game_id = ?1 AND person = ?4 AND action {beyond}"
        )
        values = (person,)
    else:
        query, values = f"SELECT number FROM log WHERE game_id = ?1 AND number {beyond}", ()
    rows = sql.rows(f"{query} ORDER BY 1 {order} LIMIT ?3", game.id, past, limit, *values)
    return [row[0] for row in rows]


def not_undone(sql: Sql, game: Game, deeds: Iterable[Deed], within: int, limit: int) -> list[int]:
    """The newest such records among the last `within`."""
    rows = sql.rows(
        """SELECT number FROM log WHERE game_id = ?1 AND number > ?2
        AND deed IN (SELECT value FROM json_each(?3)) AND NOT EXISTS (SELECT 1 FROM log AS later
            INDEXED BY log_undoes WHERE later.game_id = ?1 AND later.undoes = log.number)
        ORDER BY number DESC LIMIT ?4""",
        *(game.id, last_number(sql, game) - within, json.dumps(list(deeds)), limit),
    )
    return [row[0] for row in rows]
