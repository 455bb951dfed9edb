"""The Market's Atomic Actions. Resolving a sale is in `schedule/settling.py`."""

from dataclasses import dataclass, replace

from actions.core import lookups, timing
from actions.core.action import Lock, atomic
from actions.core.recording import Draft, record_all
from actions.core.table import Table, new_seed
from rules.channel import FirmNews, Result
from rules.core.books import Changes
from rules.core.limits import MAX_CANCEL_ANNOUNCEMENTS
from rules.core.people import Person
from rules.core.sentences import Sentence
from rules.core.settings import AGAR
from rules.core.values import read_reason
from rules.firm import records
from rules.log import Deed, Facts, Record
from rules.market import records as market_records
from rules.market import sales as rules
from rules.market.sales import Entry
from rules.players import Player
from storage.core.timers import Task


@dataclass(frozen=True, slots=True)
class Receipt:
    entry: Entry
    agar: int  # what the player has left
    no_room: bool = False  # whether the Bidder's dishes are full, so that they would be dropped


@atomic()
def list_bacterium(table: Table, bacterium: int, price: int) -> Receipt:
    seller = table.active_player()
    entry, changes = try_listing(table, seller, bacterium, price, new_seed(table.chance))
    table.market.add(entry)
    table.record(market_records.Listed(price, entry.commitment), changes, entry=entry.number)
    timing.schedule_entry(table, entry)
    table.post_card(entry.escrow)
    return Receipt(entry, seller.has(AGAR) - entry.fee)


@atomic(lock=Lock.ENTRY)
def place_bid(table: Table, number: int, /, mark: str = "") -> Receipt:
    player = table.active_player()
    others = table.sql.kept()  # a bid changes no game, and no other Entry
    entry, changes = try_bid(table, lookups.entry(table, number, mark), player)
    record = table.record(Deed.BID, changes, entry=number)
    table.market.add_bidder(entry, player.person, record.number)
    table.cards.mark_stale(entry.escrow)
    table.market.keep(entry, others)
    _skip_review(table, player, stakes=len(player.entries) + 1)
    return Receipt(entry, player.has(AGAR) - entry.price, not player.has_room(table.settings))


@atomic(lock=Lock.ENTRY)
def recall_bid(table: Table, number: int, /, mark: str = "") -> Receipt:
    player = table.active_player()
    others = table.sql.kept()  # as in a bid
    entry, _ = recall(table, lookups.entry(table, number, mark), player.person)
    table.market.keep(entry, others)
    _skip_review(table, player, stakes=len(player.entries))
    return Receipt(entry, player.has(AGAR) + entry.price)


def _skip_review(table: Table, player: Player, stakes: int) -> None:
    """With room for all their stakes, before and after, a player has no risk to review (T5)."""
    if stakes <= player.free_places(table.settings):
        table.to_review.discard(player.person.number)


@atomic(firm=True, lock=Lock.ENTRY)
def cancel_entry(table: Table, number: int, /, reason: str) -> Record:
    return cancel(table, lookups.entry(table, number), read_reason(reason))


@atomic(firm=True, lock=Lock.ENTRY)
def extend_entry(table: Table, number: int, /, hours: float, reason: str) -> Record:
    before = lookups.entry(table, number)
    entry = rules.extend(before, hours, table.time, table.game.hard_end)
    if table.game.is_too_late(entry.due_at):
        table.notes.append(Sentence("⚠️ It now ends after the season does, too late to count."))
    while_paused = 0 if table.game.paused_at is None else entry.ends_at - before.ends_at
    extended = market_records.Extended(entry.ends_at, while_paused)
    return table.publish(FirmNews, move_end_date(table, entry, extended, read_reason(reason)))


def try_listing(
    table: Table, seller: Player, bacterium: int, price: int, seed: str
) -> tuple[Entry, Changes]:
    """Return the Entry and changes that a listing would make, or refuse. Nothing is stored."""
    return rules.list_bacterium(
        seller,
        bacterium,
        price,
        selling=table.market.find(seller.selling) if seller.selling else None,
        number=table.market.last_number() + 1,
        seed=seed,
        settings=table.settings,
        now=table.time,
        payday_at=timing.next_payday(table),
        season_ends_at=table.game.season_ends_at,
    )


def try_bid(table: Table, entry: Entry, player: Player) -> tuple[Entry, Changes]:
    # The payday is read only to advise a player who cannot pay.
    payday_at = timing.next_payday(table) if player.has(AGAR) < entry.price else None
    return rules.place_bid(entry, player, table.settings, payday_at, table.game.season_ends_at)


def recall(
    table: Table,
    entry: Entry,
    person: Person,
    how: Deed | Facts = Deed.RECALL,
    reason: str | None = None,
) -> tuple[Entry, Record]:
    entry, changes = rules.recall_bid(entry, person)
    record = table.record(how, changes, subject=person, entry=entry.number, reason=reason)
    table.market.remove_bidder(entry, person)
    table.cards.mark_stale(entry.escrow)
    return entry, record


def cancel(table: Table, entry: Entry, reason: str) -> Record:
    entry, changes = rules.cancel(entry, table.players.get(entry.seller))
    return end(table, entry, changes, records.Cancelled(entry.status), reason)


def cancel_all(table: Table, reason: str) -> None:
    """Cancel every open Entry as the dynasty ends. It sends no warning and clears no timer (D8)."""
    entries = table.market.open_entries()
    sellers = table.players.numbered(entry.seller.number for entry in entries)
    ended = [rules.cancel(entry, sellers[entry.seller.number]) for entry in entries]
    drafts = [
        Draft(records.Cancelled(entry.status), entry.parties, changes, entry.number, reason)
        for entry, changes in ended
    ]
    numbered = zip(ended, record_all(table, drafts), strict=True)
    table.cards.mark_open_stale()
    table.market.end(*(replace(entry, ended_by=number) for (entry, _), number in numbered))
    if len(entries) <= MAX_CANCEL_ANNOUNCEMENTS:
        for entry in entries:
            table.post(Result(entry.escrow))


def move_end_date(table: Table, entry: Entry, why: Facts, reason: str | None = None) -> Record:
    timing.move_end_date(table, entry)
    return table.record(why, entry=entry.number, reason=reason)


def end(
    table: Table, entry: Entry, changes: Changes, how: Facts, reason: str | None = None
) -> Record:
    """Record how an Entry ended, take it off The Market and announce the result."""
    parties = (entry.seller, *entry.bidders)
    record = table.record(
        how, changes, subject=entry.buyer, involving=parties, entry=entry.number, reason=reason
    )
    table.market.end(replace(entry, ended_by=record.number))
    table.timers.clear(entry.number, Task.RESOLVE, Task.WARN)
    table.cards.mark_stale(entry.escrow)
    table.to_review |= entry.parties
    table.post(Result(entry.escrow))
    return record
