"""Requests that wait for their Confirm button. They are here so that it survives a restart."""

import json
from typing import Any, NamedTuple

from rules.log import Deed
from storage.connection import Sql
from storage.store import Store


class Pending(NamedTuple):
    user_id: int
    deed: Deed
    expires_at: int
    arguments: dict[str, Any]
    effect: str  # a digest of what the preview showed; empty if nothing can change that


class Confirmations(Store):
    def add(self, token: str, pending: Pending) -> None:
        self.insert(
            "confirmations",
            token=token,
            user_id=pending.user_id,
            deed=pending.deed,
            request=json.dumps({"arguments": pending.arguments, "effect": pending.effect}),
            expires_at=pending.expires_at,
        )

    def take(self, token: str) -> Pending | None:
        row = self.row(
            "DELETE FROM confirmations WHERE game_id = :game AND token = :token RETURNING *",
            token=token,
        )
        if not row:
            return None
        request = json.loads(row["request"])
        return Pending(row["user_id"], Deed(row["deed"]), row["expires_at"], **request)


def drop_expired(sql: Sql, now: int) -> None:
    sql.change("DELETE FROM confirmations WHERE expires_at < :now", now=now)
