"""The Market's Atomic Actions. Resolving a sale is in `settling`."""

from dataclasses import dataclass, replace

from actions import timing
from actions.action import Lock, atomic
from actions.table import Table, new_seed
from rules import market as rules
from rules.books import FIRM, Changes
from rules.log import Deed, Record
from rules.market import Entry
from rules.players import Person
from rules.settings import AGAR
from rules.values import read_reason
from storage import market, timers
from storage.outbox import Topic
from storage.timers import Task


@dataclass(frozen=True, slots=True)
class Receipt:
    entry: Entry
    agar: int  # what the player has left
    no_room: bool = False  # of a Bidder, who would be dropped


@atomic()
def list_bacterium(table: Table, bacterium: int, price: int) -> Receipt:
    seller = table.active_player()
    entry, changes = rules.list_bacterium(
        seller,
        bacterium,
        price,
        selling=market.selling(table.sql, table.game, seller.person),
        number=market.last_number(table.sql, table.game) + 1,
        seed=new_seed(table.chance),
        settings=table.settings,
        now=table.time,
    )
    market.add(table.sql, table.game, entry)
    table.record(Deed.LIST, changes, entry=entry.number, price=price, commitment=entry.commitment)
    timing.time_entry(table, entry)
    table.post_card(entry.escrow)
    return Receipt(entry, seller.has(AGAR) - entry.fee)


@atomic(lock=Lock.ENTRY)
def place_bid(table: Table, number: int, /, mark: str = "") -> Receipt:
    player = table.active_player()
    entry, changes = rules.place_bid(table.entry(number, mark), player, table.settings)
    record = table.record(Deed.BID, changes, entry=number)
    market.add_bidder(table.sql, table.game, entry, player.person, record.number)
    table.touch_card(entry.escrow)
    return Receipt(entry, player.has(AGAR) - entry.price, not player.has_room(table.settings))


@atomic(lock=Lock.ENTRY)
def recall_bid(table: Table, number: int, /, mark: str = "") -> Receipt:
    player = table.active_player()
    entry = recall(table, table.entry(number, mark), player.person)
    return Receipt(entry, player.has(AGAR) + entry.price)


@atomic(firm=True, lock=Lock.ENTRY)
def cancel_entry(table: Table, number: int, /, reason: str) -> Record:
    return cancel(table, table.entry(number), read_reason(reason))


@atomic(firm=True, lock=Lock.ENTRY)
def extend_entry(table: Table, number: int, /, hours: float, reason: str) -> Record:
    entry = rules.extend(table.entry(number), hours, table.time)
    record = move_end_date(table, entry, Deed.EXTEND, read_reason(reason))
    table.announce(Topic.FIRM, FIRM, record.number)
    return record


def recall(table: Table, entry: Entry, person: Person) -> Entry:
    entry, changes = rules.recall_bid(entry, person)
    table.record(Deed.RECALL, changes, subject=person, entry=entry.number)
    market.remove_bidder(table.sql, table.game, entry, person)
    table.touch_card(entry.escrow)
    return entry


def cancel(table: Table, entry: Entry, reason: str) -> Record:
    entry, changes = rules.cancel(entry, table.holdings(entry.seller))
    return end(table, entry, changes, Deed.CANCEL, reason)


def move_end_date(table: Table, entry: Entry, deed: Deed, reason: str | None = None) -> Record:
    market.set_end_date(table.sql, table.game, entry)
    timing.time_entry(table, entry)
    table.touch_card(entry.escrow)
    return table.record(deed, entry=entry.number, reason=reason, until=entry.ends_at)


def end(
    table: Table, entry: Entry, changes: Changes, deed: Deed, reason: str | None = None
) -> Record:
    """The one way out of the Market."""
    record = table.record(
        deed,
        changes,
        subject=entry.buyer,
        involving=(entry.seller, *entry.bidders),
        entry=entry.number,
        reason=reason,
        status=entry.status,
        seed=entry.revealed_seed,
    )
    market.end(table.sql, table.game, replace(entry, ended_by=record.number))
    timers.clear(table.sql, table.game, entry.number, Task.RESOLVE, Task.WARN)
    table.touch_card(entry.escrow)
    table.announce(Topic.RESULT, entry.escrow)
    return record
