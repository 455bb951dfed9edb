"""Queries for autocomplete: each offers only what the asker could use."""

from actions.action import query
from actions.table import Table
from rules.books import Bacterium
from rules.log import UNDOABLE, Record
from rules.players import Person
from rules.settings import AGAR
from storage import log, market, opportunities, players
from storage.market import Filter, Listing

MOST = 25
_RECENT = 500  # an older Entry or action can still be given by its number


def _open(table: Table) -> list[Listing]:
    return market.browse(table.sql, table.game, Filter(), table.find_person(table.user_id), -1)


@query()
def entries_to_bid_on(table: Table) -> list[Listing]:
    player = table.player(table.user_id)
    return [
        listing
        for listing in _open(table)
        if not player.idle
        and not listing.bidding
        and listing.price <= player.has(AGAR)
        and (table.settings.self_bidding or listing.seller != player.person)
    ]


@query()
def entries_to_recall(table: Table) -> list[Listing]:
    return [listing for listing in _open(table) if listing.bidding]


@query()
def entries_to_resolve(table: Table) -> list[Listing]:
    return [listing for listing in _open(table) if table.time > listing.ends_at]


@query(firm=True)
def open_entries(table: Table) -> list[Listing]:
    return _open(table)


@query()
def recent_entries(table: Table) -> list[Listing]:
    return market.latest(table.sql, table.game, _RECENT)


@query()
def last_opportunity(table: Table) -> int:
    return opportunities.last_number(table.sql, table.game)


@query()
def own_bacteria(table: Table, to_list: bool = False) -> list[tuple[Person, Bacterium, str]]:
    player = table.player(table.user_id)
    unable = player.idle or (to_list and market.selling(table.sql, table.game, player.person))
    dishes = () if unable else player.labels
    return [(player.person, held, label) for label in dishes for held in player.dishes[label]]


@query(firm=True)
def all_bacteria(table: Table, search: str) -> list[tuple[Person, Bacterium, str]]:
    return players.bacteria_in_dishes(table.sql, table.game, search, MOST)


@query(firm=True)
def empty_dishes(table: Table, user_id: int) -> list[str]:
    player = table.player(user_id)
    return [label for label in player.labels if not player.dishes[label]]


@query(firm=True)
def undoable(table: Table) -> list[Record]:
    numbers = log.not_undone(table.sql, table.game, UNDOABLE, 10 * _RECENT, MOST)
    records = (log.get(table.sql, table.game, number, most=1) for number in numbers)
    return [record for record in records if record.changes]
