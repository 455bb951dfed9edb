"""Where each card was posted, and whether it shows the game as it stands."""

import sqlite3

from rules.channel import Card, Thread, Topic
from rules.core.books import Account, Holder
from storage.core.connection import Sql
from storage.core.store import Store

_TABLES = {Holder.ENTRY: "entries", Holder.OPPORTUNITY: "opportunities", Holder.OFFER: "offers"}
_THIS = "game_id = :game AND holder = :holder AND number = :number"
_STALE = "cards INDEXED BY cards_stale WHERE version > drawn AND message_id IS NOT NULL"


class Cards(Store):
    def add(self, about: Account) -> None:
        """A card that is yet to be posted, in place of any earlier one."""
        self.replace(
            "cards", holder=about.holder, number=about.number, server_id=self.game.server_id
        )

    def mark_stale(self, about: Account) -> None:
        """Have it drawn again. Its message is edited only if that comes out differently."""
        self.execute(
            f"UPDATE cards SET version = version + 1 WHERE {_THIS}",
            holder=about.holder,
            number=about.number,
        )
        self.wakeup.has_stale_card = True

    def mark_open_stale(self) -> None:
        self._update_open("version = version + 1")

    def doubt_open(self) -> None:
        """Have each one's message edited, changed or not, which shows whether it is still there."""
        self._update_open("version = version + 1, digest = ''")

    def _update_open(self, changes: str) -> None:
        for holder in _TABLES:
            updated = self.execute(f"UPDATE cards SET {changes} WHERE {_open(holder)}")
            self.wakeup.has_stale_card |= bool(updated.rowcount)

    def never_posted(self) -> list[Account]:
        """The open items whose cards have no message, and wait for none in the outbox."""
        return [
            Account(holder, number)
            for holder in _TABLES
            for number in self.column(
                f"""SELECT number FROM cards WHERE {_open(holder)} AND message_id IS NULL
                AND number NOT IN (SELECT number FROM outbox WHERE server_id = :server
                AND set_aside IS NULL AND game_id = :game AND holder = :holder AND topic = :topic)""",
                holder=holder,
                topic=Topic.CARD,
            )
        ]

    def find(self, about: Account) -> Card | None:
        row = self.row(
            f"SELECT * FROM cards WHERE {_THIS}", holder=about.holder, number=about.number
        )
        return _card(row) if row else None


def _open(holder: Holder) -> str:
    table = _TABLES[holder]
    return f"""game_id = :game AND holder = '{holder}' AND number IN (SELECT number
        FROM {table} INDEXED BY {table}_open WHERE game_id = :game AND status = 'open')"""


def stale(sql: Sql, server_id: int) -> list[Card]:
    """An Opportunity's comes first, as its bidders race. Then come those drawn least often."""
    rows = sql.rows(
        f"""SELECT * FROM {_STALE} AND server_id = :server
        ORDER BY holder != 'opportunity', drawn""",
        server=server_id,
    )
    return [_card(row) for row in rows]


def servers_stale(sql: Sql) -> set[int]:
    return {row[0] for row in sql.rows(f"SELECT DISTINCT server_id FROM {_STALE}")}


def posted(sql: Sql, card: Card, channel_id: int, message_id: int, digest: str) -> None:
    """`digest` is empty if the message may come from an earlier attempt, with older words."""
    sql.change(
        f"""UPDATE cards SET channel_id = :channel, message_id = :message, drawn = :drawn,
        digest = :digest WHERE {_THIS}""",
        **_key(card),
        channel=channel_id,
        message=message_id,
        drawn=card.version if digest else -1,
        digest=digest,
    )


def forget_digest(sql: Sql, card: Card) -> None:
    sql.change(f"UPDATE cards SET digest = '' WHERE {_THIS}", **_key(card))


def drawn(sql: Sql, card: Card, digest: str | None) -> None:
    """`digest` is None if the message was left as it was."""
    sql.change(
        f"""UPDATE cards SET drawn = :version, digest = coalesce(:digest, digest)
        WHERE {_THIS} AND message_id = :message""",
        **_key(card),
        digest=digest,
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
        digest=row["digest"],
    )
