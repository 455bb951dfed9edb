"""Requests that wait for their Confirm button. They are here so that it survives a restart."""

import json
from typing import Any, NamedTuple

from rules.game import Game
from rules.log import Deed
from storage.connection import Sql


class Pending(NamedTuple):
    user_id: int
    deed: Deed
    request: dict[str, Any]
    expires_at: int


def add(sql: Sql, game: Game, token: str, pending: Pending) -> None:
    sql.change(
        "INSERT INTO confirmations VALUES (?, ?, ?, ?, ?, ?)",
        *(game.id, token, pending.user_id, pending.deed),
        *(json.dumps(pending.request), pending.expires_at),
    )


def take(sql: Sql, game: Game, token: str) -> Pending | None:
    row = sql.row(
        """DELETE FROM confirmations WHERE game_id = ? AND token = ?
        RETURNING user_id, deed, request, expires_at""",
        *(game.id, token),
    )
    return Pending(row[0], Deed(row[1]), json.loads(row[2]), row[3]) if row else None


def drop_expired(sql: Sql, now: int) -> None:
    sql.change("DELETE FROM confirmations WHERE expires_at < ?", now)
