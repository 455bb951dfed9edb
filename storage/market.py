"""Market Entries and their Bidders."""

import json
from collections.abc import Iterable

from rules.books import Bacterium
from rules.market import Entry, Status
from rules.players import Person
from storage import people
from storage.store import Store

# The planner has no statistics, and would walk every Entry that a game ever had.
OPEN = "entries INDEXED BY entries_open"
IS_OPEN = "entries.game_id = :game AND status = 'open'"
WITH_NAMES = """CROSS JOIN people ON people.server_id = :server AND people.number = seller
    CROSS JOIN bacteria ON bacteria.game_id = :game AND bacteria.number = bacterium"""
_THE_ENTRY = "game_id = :game AND number = :entry"
_ON_THE_ENTRY = "game_id = :game AND entry = :entry"


class Market(Store):
    def find(self, number: int) -> Entry | None:
        row = self.row(
            f"""SELECT {people.COLUMNS}, bacteria.name AS bacterium_name, entries.* FROM entries
            {WITH_NAMES} WHERE entries.game_id = :game AND entries.number = :entry""",
            entry=number,
        )
        if not row:
            return None
        bids = self.rows(
            f"""SELECT {people.COLUMNS}, state FROM bidders
            CROSS JOIN people ON server_id = :server AND number = player
            WHERE {_ON_THE_ENTRY} ORDER BY action""",
            entry=number,
        )
        bidders = {bid[0]: people.person(bid) for bid in bids}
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
            dropped=frozenset(bidders[bid[0]] for bid in bids if bid["state"] == "dropped"),
            buyer=bidders.get(row["buyer"]),
            ended_by=row["ended_by"],
        )

    def open_entries(self) -> list[Entry]:
        numbers = self.column(f"SELECT number FROM {OPEN} WHERE {IS_OPEN} ORDER BY number")
        return [entry for number in numbers if (entry := self.find(number))]

    def seeds(self, numbers: Iterable[int]) -> dict[int, str]:
        rows = self.rows(
            """SELECT number, seed FROM entries
            WHERE game_id = :game AND number IN (SELECT value FROM json_each(:numbers))""",
            numbers=json.dumps(list(numbers)),
        )
        return {row["number"]: row["seed"] for row in rows}

    def count_open(self) -> int:
        return int(self.value(f"SELECT count(*) FROM {OPEN} WHERE {IS_OPEN}"))

    def last_number(self) -> int:
        return self.value("SELECT max(number) FROM entries WHERE game_id = :game") or 0

    def last_sold(self) -> Entry | None:
        number = self.value(
            """SELECT number FROM entries INDEXED BY entries_sold
            WHERE game_id = :game AND status = 'sold' ORDER BY ended_by DESC LIMIT 1"""
        )
        return self.find(number) if number else None

    def add(self, entry: Entry) -> None:
        self.insert(
            "entries",
            number=entry.number,
            seller=entry.seller.number,
            price=entry.price,
            bacterium=entry.bacterium.number,
            ends_at=entry.ends_at,
            fee=entry.fee,
            loser_refund=entry.loser_refund,
            full_dish_refund=entry.full_dish_refund,
            seed=entry.seed,
        )

    def add_bidder(self, entry: Entry, person: Person, action: int) -> None:
        self.insert("bidders", entry=entry.number, player=person.number, action=action)

    def remove_bidder(self, entry: Entry, person: Person) -> None:
        self.execute(
            f"DELETE FROM bidders WHERE {_ON_THE_ENTRY} AND player = :player",
            entry=entry.number,
            player=person.number,
        )

    def set_end_date(self, entry: Entry) -> None:
        self.execute(
            f"UPDATE entries SET ends_at = :ends_at WHERE {_THE_ENTRY}",
            entry=entry.number,
            ends_at=entry.ends_at,
        )

    def freeze(self, number: int) -> None:
        self.execute(f"UPDATE entries SET frozen = 1 WHERE {_THE_ENTRY}", entry=number)

    def end(self, entry: Entry) -> None:
        self.execute(
            f"""UPDATE entries SET status = :status, buyer = :buyer, ended_by = :ended_by, frozen = 0
            WHERE {_THE_ENTRY}""",
            entry=entry.number,
            status=entry.status,
            buyer=entry.buyer.number if entry.buyer else None,
            ended_by=entry.ended_by,
        )
        self.execute(
            f"UPDATE bidders SET state = 'ended' WHERE {_ON_THE_ENTRY}", entry=entry.number
        )
        self.execute(f"DELETE FROM warnings WHERE {_ON_THE_ENTRY}", entry=entry.number)
        for person in entry.dropped:
            self.execute(
                f"UPDATE bidders SET state = 'dropped' WHERE {_ON_THE_ENTRY} AND player = :player",
                entry=entry.number,
                player=person.number,
            )
