"""Market Entries and their Bidders."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.books import Bacterium
from rules.game import Game
from rules.market import Entry, Status
from rules.players import Person
from storage import people
from storage.connection import Sql

# The planner has no statistics, and would walk every Entry that a game ever had.
_OPEN = "entries INDEXED BY entries_open"
_WITH_NAMES = """CROSS JOIN people ON people.server_id = ?2 AND people.number = seller
    CROSS JOIN bacteria ON bacteria.game_id = ?1 AND bacteria.number = bacterium"""


class Sort(StrEnum):
    ENDING = "ending"
    PRICE = "price"
    NEWEST = "newest"


_ORDER = {
    Sort.ENDING: "ends_at, entries.number",
    Sort.PRICE: "price, ends_at, entries.number",
    Sort.NEWEST: "entries.number DESC",
}


@dataclass(frozen=True, slots=True)
class Filter:
    search: str = ""  # in the Bacterium's name
    seller_id: int | None = None  # Discord ids, here and below
    max_price: int | None = None
    mine: bool = False  # the asker is the Seller or a Bidder
    sort: Sort = Sort.ENDING


class Listing(NamedTuple):
    """An Entry at a glance."""

    number: int
    seller: Person
    price: int
    bacterium: Bacterium
    ends_at: int
    status: Status
    bidders: int
    bidding: bool  # whether the asker is one of them


class Sale(NamedTuple):
    entry: int
    at: int
    price: int
    bacterium: Bacterium


def find(sql: Sql, game: Game, number: int) -> Entry | None:
    row = sql.row(
        f"""SELECT {people.COLUMNS}, bacteria.name AS bacterium_name, entries.* FROM entries
        {_WITH_NAMES} WHERE entries.game_id = ?1 AND entries.number = ?3""",
        *(game.id, game.server_id, number),
    )
    if not row:
        return None
    bidder_rows = sql.rows(
        f"""SELECT {people.COLUMNS}, state FROM bidders
        CROSS JOIN people ON server_id = ?2 AND number = player
        WHERE game_id = ?1 AND entry = ?3 ORDER BY action""",
        *(game.id, game.server_id, number),
    )
    bidders = {bidder[0]: people.person(bidder) for bidder in bidder_rows}
    return Entry(
        number=number,
        seller=people.person(row),
        price=row["price"],
        bacterium=Bacterium(row["bacterium"], row["bacterium_name"]),
        ends_at=row["ends_at"],
        fee=row["fee"],
        loser_refund=bool(row["loser_refund"]),
        full_dish_refund=bool(row["full_dish_refund"]),
        seed=row["seed"],
        bidders=tuple(bidders.values()),
        status=Status(row["status"]),
        frozen=bool(row["frozen"]),
        dropped=frozenset(bidders[bidder[0]] for bidder in bidder_rows if bidder[4] == "dropped"),
        buyer=bidders.get(row["buyer"]),
        ended_by=row["ended_by"],
    )


def open_entries(sql: Sql, game: Game) -> list[Entry]:
    rows = sql.rows(
        f"SELECT number FROM {_OPEN} WHERE game_id = ? AND status = 'open' ORDER BY number", game.id
    )
    return [entry for row in rows if (entry := find(sql, game, row[0]))]


def count_open(sql: Sql, game: Game) -> int:
    return int(
        sql.value(f"SELECT count(*) FROM {_OPEN} WHERE game_id = ? AND status = 'open'", game.id)
    )


def selling(sql: Sql, game: Game, seller: Person) -> Entry | None:
    number = sql.value(
        f"SELECT number FROM {_OPEN} WHERE game_id = ? AND seller = ? AND status = 'open'",
        *(game.id, seller.number),
    )
    return find(sql, game, number) if number else None


def last_number(sql: Sql, game: Game) -> int:
    return sql.value("SELECT max(number) FROM entries WHERE game_id = ?", game.id) or 0


def last_sold(sql: Sql, game: Game) -> Entry | None:
    number = sql.value(
        """SELECT number FROM entries INDEXED BY entries_sold
        WHERE game_id = ? AND status = 'sold' ORDER BY ended_by DESC LIMIT 1""",
        game.id,
    )
    return find(sql, game, number) if number else None


def browse(
    sql: Sql, game: Game, wanted: Filter, asker: Person | None, limit: int, offset: int = 0
) -> list[Listing]:
    """Open Entries."""
    return _listings(
        sql,
        f"""{_OPEN} {_WITH_NAMES} WHERE entries.game_id = ?1 AND status = 'open'
        AND (?4 = '' OR instr(fold(bacteria.name), fold(?4)))
        AND (?5 IS NULL OR user_id = ?5) AND (?6 IS NULL OR price <= ?6)
        AND (NOT ?7 OR seller = ?3 OR bidding)
        ORDER BY {_ORDER[wanted.sort]} LIMIT ?8 OFFSET ?9""",
        *(game.id, game.server_id, asker.number if asker else None),
        *(wanted.search, wanted.seller_id, wanted.max_price, wanted.mine, limit, offset),
    )


def latest(sql: Sql, game: Game, limit: int) -> list[Listing]:
    """Entries open and ended, newest first."""
    return _listings(
        sql,
        f"entries {_WITH_NAMES} WHERE entries.game_id = ?1 ORDER BY entries.number DESC LIMIT ?4",
        *(game.id, game.server_id, None, limit),
    )


def _listings(sql: Sql, source: str, *values: object) -> list[Listing]:
    rows = sql.rows(
        f"""SELECT {people.COLUMNS}, entries.number, price, bacterium, bacteria.name, ends_at, status,
            (SELECT count(*) FROM bidders WHERE game_id = ?1 AND entry = entries.number),
            EXISTS (SELECT 1 FROM bidders
                WHERE game_id = ?1 AND entry = entries.number AND player = ?3) AS bidding
        FROM {source}""",
        *values,
    )
    return [_listing(people.person(row), *row[4:]) for row in rows]


def _listing(
    seller: Person,
    number: int,
    price: int,
    bacterium: int,
    name: str,
    ends_at: int,
    status: str,
    bidders: int,
    bidding: int,
) -> Listing:
    specimen = Bacterium(bacterium, name)
    return Listing(number, seller, price, specimen, ends_at, Status(status), bidders, bool(bidding))


def sales(sql: Sql, game: Game, search: str) -> list[Sale]:
    """Oldest first. A Seller who bought their own Bacterium set no market price."""
    rows = sql.rows(
        """SELECT entries.number, at, price, bacterium, name FROM entries INDEXED BY entries_sold
        CROSS JOIN bacteria ON bacteria.game_id = ?1 AND bacteria.number = bacterium
        CROSS JOIN log ON log.game_id = ?1 AND log.number = ended_by
        WHERE entries.game_id = ?1 AND status = 'sold' AND buyer != seller
        AND (?2 = '' OR instr(fold(name), fold(?2))) ORDER BY ended_by""",
        *(game.id, search),
    )
    return [Sale(row[0], row[1], row[2], Bacterium(row[3], row[4])) for row in rows]


def add(sql: Sql, game: Game, entry: Entry) -> None:
    sql.change(
        """INSERT INTO entries (game_id, number, seller, price, bacterium, ends_at, fee,
        loser_refund, full_dish_refund, seed) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        *(game.id, entry.number, entry.seller.number, entry.price, entry.bacterium.number),
        *(entry.ends_at, entry.fee, entry.loser_refund, entry.full_dish_refund, entry.seed),
    )


def add_bidder(sql: Sql, game: Game, entry: Entry, person: Person, action: int) -> None:
    sql.change(
        "INSERT INTO bidders (game_id, entry, player, action) VALUES (?, ?, ?, ?)",
        *(game.id, entry.number, person.number, action),
    )


def remove_bidder(sql: Sql, game: Game, entry: Entry, person: Person) -> None:
    sql.change(
        "DELETE FROM bidders WHERE game_id = ? AND entry = ? AND player = ?",
        *(game.id, entry.number, person.number),
    )


def set_end_date(sql: Sql, game: Game, entry: Entry) -> None:
    sql.change(
        "UPDATE entries SET ends_at = ? WHERE game_id = ? AND number = ?",
        *(entry.ends_at, game.id, entry.number),
    )
    _forget_warnings(sql, game, entry)


def freeze(sql: Sql, game: Game, number: int) -> None:
    sql.change("UPDATE entries SET frozen = 1 WHERE game_id = ? AND number = ?", game.id, number)


def end(sql: Sql, game: Game, entry: Entry) -> None:
    key = (game.id, entry.number)
    sql.change(
        """UPDATE entries SET status = ?, buyer = ?, ended_by = ?, frozen = 0
        WHERE game_id = ? AND number = ?""",
        *(entry.status, entry.buyer.number if entry.buyer else None, entry.ended_by, *key),
    )
    sql.change("UPDATE bidders SET state = 'ended' WHERE game_id = ? AND entry = ?", *key)
    for person in entry.dropped:
        sql.change(
            "UPDATE bidders SET state = 'dropped' WHERE game_id = ? AND entry = ? AND player = ?",
            *(*key, person.number),
        )
    _forget_warnings(sql, game, entry)


def _forget_warnings(sql: Sql, game: Game, entry: Entry) -> None:
    sql.change("DELETE FROM warnings WHERE game_id = ? AND entry = ?", game.id, entry.number)


def warn(sql: Sql, game: Game, entry: Entry, person: Person) -> bool:
    """True the first time only."""
    key = (game.id, entry.number, person.number)
    return bool(sql.change("INSERT OR IGNORE INTO warnings VALUES (?, ?, ?)", *key))
