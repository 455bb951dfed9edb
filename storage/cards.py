"""Where each card was posted, and whether it shows the game as it stands."""

import sqlite3
from enum import StrEnum
from typing import NamedTuple

from rules.books import Account, Holder
from rules.game import Game
from storage.connection import Sql

_KEY = "game_id = ? AND holder = ? AND number = ?"
_STALE = "version > drawn AND message_id IS NOT NULL"


class Thread(StrEnum):
    UNTRIED = "untried"
    OPEN = "open"
    NONE = "none"


class Card(NamedTuple):
    game_id: int
    about: Account
    channel_id: int | None
    message_id: int | None  # None while it waits in the outbox, or if it is gone for good
    thread: Thread
    version: int

    @property
    def key(self) -> tuple[int, str, int]:
        return (self.game_id, self.about.holder, self.about.number)


def add(sql: Sql, game: Game, about: Account) -> None:
    """A card that is yet to be posted, in place of any earlier one."""
    sql.change(
        "INSERT OR REPLACE INTO cards (game_id, holder, number, server_id) VALUES (?, ?, ?, ?)",
        *(game.id, *about[:2], game.server_id),
    )


def touch(sql: Sql, game: Game, about: Account) -> None:
    sql.change(f"UPDATE cards SET version = version + 1 WHERE {_KEY}", game.id, *about[:2])


def find(sql: Sql, game: Game, about: Account) -> Card | None:
    row = sql.row(f"SELECT * FROM cards WHERE {_KEY}", game.id, *about[:2])
    return _card(row) if row else None


def stale(sql: Sql, server_id: int) -> list[Card]:
    rows = sql.rows(
        f"SELECT * FROM cards INDEXED BY cards_stale WHERE server_id = ? AND {_STALE}", server_id
    )
    return [_card(row) for row in rows]


def servers_stale(sql: Sql) -> set[int]:
    rows = sql.rows(f"SELECT DISTINCT server_id FROM cards INDEXED BY cards_stale WHERE {_STALE}")
    return {row[0] for row in rows}


def posted(sql: Sql, card: Card, channel_id: int, message_id: int, *, current: bool) -> None:
    """Not `current` if the message may come from an earlier attempt, with older words."""
    sql.change(
        f"UPDATE cards SET channel_id = ?, message_id = ?, drawn = ? WHERE {_KEY}",
        *(channel_id, message_id, card.version if current else -1, *card.key),
    )


def drawn(sql: Sql, card: Card) -> None:
    sql.change(
        f"UPDATE cards SET drawn = ? WHERE {_KEY} AND message_id = ?",
        *(card.version, *card.key, card.message_id),
    )


def set_thread(sql: Sql, card: Card, thread: Thread) -> None:
    sql.change(
        f"UPDATE cards SET thread = ? WHERE {_KEY} AND message_id = ?",
        *(thread, *card.key, card.message_id),
    )


def _card(row: sqlite3.Row) -> Card:
    about = Account(Holder(row["holder"]), row["number"])
    where = (row["channel_id"], row["message_id"], Thread(row["thread"]))
    return Card(row["game_id"], about, *where, row["version"])
