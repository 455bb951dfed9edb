"""Announcements that have been committed and not yet sent."""

import json
import secrets
import sqlite3
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from rules.books import Account, Holder
from rules.game import Game
from storage.connection import Sql


class Topic(StrEnum):
    """Stored in the database. Beside each is what its `items` hold."""

    CARD = "card"
    COMMENTS = "comments"  # [player, Bid, whom it outbid or null]
    BIDDING_CLOSED = "bidding_closed"
    RESULT = "result"
    READY = "ready"
    REMINDER = "reminder"  # the closing time
    WARNING = "warning"  # [player, whether as the Seller, whether as a Bidder]
    FROZEN = "frozen"
    NEWS = "news"  # a record's number
    FIRM = "firm"  # a record's number
    STANDINGS = "standings"


# Those that pile up share a message, up to what surely fits in one.
_MOST_ITEMS = {Topic.COMMENTS: 15, Topic.NEWS: 10}


@dataclass(frozen=True, slots=True)
class Announcement:
    id: int
    server_id: int
    game_id: int
    topic: Topic
    about: Account
    items: list[Any]
    nonce: str
    attempted_at: int | None
    mentions: list[int] | None  # None until the DMs have gone
    parts_sent: int


class Backlog(NamedTuple):
    waiting: int
    since: int | None
    set_aside: int
    why_set_aside: str | None


def add(sql: Sql, game: Game, topic: Topic, about: Account, items: list[Any], now: int) -> None:
    if topic in _MOST_ITEMS and _join_last(sql, game, topic, about, items):
        return
    sql.change(
        """INSERT INTO outbox (server_id, game_id, topic, holder, number, items, nonce, made_at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        *(game.server_id, game.id, topic, *about[:2], json.dumps(items), secrets.token_hex(8), now),
    )


def _join_last(sql: Sql, game: Game, topic: Topic, about: Account, items: list[Any]) -> bool:
    last = _end(sql, game.server_id, "DESC")
    # Once attempted, its nonce stands for those very words.
    if not last or last.attempted_at is not None:
        return False
    joined = last.items + items
    if (last.game_id, last.topic, last.about) != (game.id, topic, about):
        return False
    if len(joined) > _MOST_ITEMS[topic]:
        return False
    sql.change("UPDATE outbox SET items = ? WHERE id = ?", json.dumps(joined), last.id)
    return True


def first(sql: Sql, server_id: int) -> Announcement | None:
    return _end(sql, server_id, "ASC")


def _end(sql: Sql, server_id: int, order: str) -> Announcement | None:
    row = sql.row(
        f"""SELECT * FROM outbox WHERE server_id = ? AND set_aside IS NULL
        ORDER BY id {order} LIMIT 1""",
        server_id,
    )
    return _announcement(row) if row else None


def _announcement(row: sqlite3.Row) -> Announcement:
    return Announcement(
        id=row["id"],
        server_id=row["server_id"],
        game_id=row["game_id"],
        topic=Topic(row["topic"]),
        about=Account(Holder(row["holder"]), row["number"]),
        items=json.loads(row["items"]),
        nonce=row["nonce"],
        attempted_at=row["attempted_at"],
        mentions=json.loads(row["mentions"] or "null"),
        parts_sent=row["parts_sent"],
    )


def servers_waiting(sql: Sql) -> set[int]:
    rows = sql.rows("SELECT DISTINCT server_id FROM outbox WHERE set_aside IS NULL")
    return {row[0] for row in rows}


def backlog(sql: Sql, server_id: int) -> Backlog:
    waiting = sql.rows(
        "SELECT count(*), min(made_at) FROM outbox WHERE server_id = ? AND set_aside IS NULL",
        server_id,
    )[0]
    aside = sql.rows(
        """SELECT count(*), set_aside, max(id) FROM outbox
        WHERE server_id = ? AND set_aside IS NOT NULL""",
        server_id,
    )[0]
    return Backlog(waiting[0], waiting[1], aside[0], aside[1])


def last_message_id(sql: Sql, server_id: int) -> int:
    return int(sql.value("SELECT last_message_id FROM servers WHERE server_id = ?", server_id))


def attempt(sql: Sql, row: Announcement, now: int) -> None:
    sql.change("UPDATE outbox SET attempted_at = ? WHERE id = ?", now, row.id)


def set_mentions(sql: Sql, row: Announcement, people: list[int]) -> None:
    sql.change("UPDATE outbox SET mentions = ? WHERE id = ?", json.dumps(people), row.id)


def part_sent(sql: Sql, row: Announcement, part: int, message_id: int | None) -> None:
    sql.change("UPDATE outbox SET parts_sent = ? WHERE id = ?", part + 1, row.id)
    if message_id:
        sql.change(
            "UPDATE servers SET last_message_id = ? WHERE server_id = ?", message_id, row.server_id
        )


def done(sql: Sql, row: Announcement) -> None:
    sql.change("DELETE FROM outbox WHERE id = ?", row.id)


def set_aside(sql: Sql, row: Announcement, why: str) -> None:
    sql.change("UPDATE outbox SET set_aside = ? WHERE id = ?", why, row.id)
