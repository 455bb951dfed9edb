"""Where each server's board is, and what it was last drawn with."""

from rules.channel import PostedBoard, Topic
from storage.core.connection import Sql


def find(sql: Sql, server_id: int) -> PostedBoard | None:
    row = sql.row(
        """SELECT channel_id, message_id, digest, drawn_at, pin_tried, pin_code FROM boards
        WHERE server_id = :server""",
        server=server_id,
    )
    return PostedBoard(*row) if row else None


def save(sql: Sql, server_id: int, board: PostedBoard) -> None:
    sql.change(
        """INSERT OR REPLACE INTO boards
        (server_id, channel_id, message_id, digest, drawn_at, pin_tried, pin_code)
        VALUES (:server, :channel_id, :message_id, :digest, :drawn_at, :pin_tried, :pin_code)""",
        server=server_id,
        **board._asdict(),
    )


def is_in_the_outbox(sql: Sql, server_id: int) -> bool:
    return bool(
        sql.row(
            "SELECT 1 FROM outbox WHERE server_id = :server AND set_aside IS NULL AND topic = :topic",
            server=server_id,
            topic=Topic.BOARD,
        )
    )
