"""Where each server's board is, and what it was last drawn with."""

from rules.channel import PostedBoard, Topic
from storage.core.connection import Sql

_COLUMNS = ", ".join(PostedBoard._fields)


def find(sql: Sql, server_id: int) -> PostedBoard | None:
    row = sql.row(f"SELECT {_COLUMNS} FROM boards WHERE server_id = ?", server_id)
    return PostedBoard(*row) if row else None


def save(sql: Sql, server_id: int, board: PostedBoard) -> None:
    insert = f"INSERT OR REPLACE INTO boards (server_id, {_COLUMNS}) VALUES (?{', ?' * len(board)})"
    sql.change(insert, server_id, *board)


def is_in_the_outbox(sql: Sql, server_id: int) -> bool:
    query = "SELECT 1 FROM outbox WHERE server_id = ? AND set_aside IS NULL AND topic = ?"
    return bool(sql.row(query, server_id, Topic.BOARD))
