"""Where each card was posted, and whether it shows the game as it stands."""

import sqlite3

from rules.announcements import Card, Thread
from rules.books import Account, Holder
from storage.connection import Sql
from storage.store import Store

_TABLES = {Holder.ENTRY: "entries", Holder.OPPORTUNITY: "opportunities", Holder.OFFER: "offers"}
_THIS = "game_id = :game AND holder = :holder AND number = :number"
_STALE = "cards INDEXED BY cards_stale WHERE version > drawn AND message_id IS NOT NULL"


class Cards(Store):
    def add(self, about: Account) -> None:
        """A card that is yet to be posted, in place of any earlier one."""
        self.replace(
            "cards", holder=about.holder, number=about.number, server_id=self.game.server_id
        )

    def touch(self, about: Account) -> None:
        """Have it drawn again."""
        self.execute(
            f"UPDATE cards SET version = version + 1 WHERE {_THIS}",
            holder=about.holder,
            number=about.number,
        )
        self.wakeup.touched_card = True

    def touch_open(self) -> None:
        for holder, table in _TABLES.items():
            self.wakeup.touched_card |= bool(
                self.execute(
                    f"""UPDATE cards SET version = version + 1
                    WHERE game_id = :game AND holder = :holder AND number IN (SELECT number
                    FROM {table} INDEXED BY {table}_open WHERE game_id = :game AND status = 'open')""",
                    holder=holder,
                ).rowcount
            )

    def find(self, about: Account) -> Card | None:
        row = self.row(
            f"SELECT * FROM cards WHERE {_THIS}", holder=about.holder, number=about.number
        )
        return _card(row) if row else None


def stale(sql: Sql, server_id: int) -> list[Card]:
    rows = sql.rows(f"SELECT * FROM {_STALE} AND server_id = :server", server=server_id)
    return [_card(row) for row in rows]


def servers_stale(sql: Sql) -> set[int]:
    return {row[0] for row in sql.rows(f"SELECT DISTINCT server_id FROM {_STALE}")}


def posted(sql: Sql, card: Card, channel_id: int, message_id: int, *, current: bool) -> None:
    """Not `current` if the message may come from an earlier attempt, with older words."""
    sql.change(
        f"""UPDATE cards SET channel_id = :channel, message_id = :message, drawn = :drawn
        WHERE {_THIS}""",
        **_key(card),
        channel=channel_id,
        message=message_id,
        drawn=card.version if current else -1,
    )


def drawn(sql: Sql, card: Card) -> None:
    sql.change(
        f"UPDATE cards SET drawn = :version WHERE {_THIS} AND message_id = :message",
        **_key(card),
        version=card.version,
        message=card.message_id,
    )


def set_thread(sql: Sql, card: Card, thread: Thread) -> None:
    sql.change(
        f"UPDATE cards SET thread = :thread WHERE {_THIS} AND message_id = :message",
        **_key(card),
        thread=thread,
        message=card.message_id,
    )


def _key(card: Card) -> dict[str, object]:
    return {"game": card.game_id, "holder": card.about.holder, "number": card.about.number}


def _card(row: sqlite3.Row) -> Card:
    return Card(
        game_id=row["game_id"],
        about=Account(Holder(row["holder"]), row["number"]),
        channel_id=row["channel_id"],
        message_id=row["message_id"],
        thread=Thread(row["thread"]),
        version=row["version"],
    )
