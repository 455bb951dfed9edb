"""Queries for what players look at. They are open to every member, and change nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from actions.action import query
from actions.table import Table
from rules.game import Game
from rules.limits import LONGEST_NAME, MOST_AMOUNT
from rules.log import Record
from rules.market import Entry
from rules.opportunities import Opportunity
from rules.players import Person, Player
from rules.refusal import Refusal
from rules.values import check_range, length
from storage import audit as stored_audit
from storage import games, log, market, opportunities, outbox, players, timers
from storage.connection import Sql
from storage.market import Filter as Filter
from storage.market import Listing as Listing
from storage.market import Sale as Sale
from storage.market import Sort as Sort
from storage.outbox import Backlog

ENTRIES_A_PAGE = 10
RECORDS_A_PAGE = 8
LINES_A_RECORD = 40


@dataclass(frozen=True, slots=True)
class EntryView:
    game: Game
    entry: Entry
    ending: Record | None


@dataclass(frozen=True, slots=True)
class OpportunityView:
    game: Game
    opportunity: Opportunity
    ending: Record | None


@dataclass(frozen=True, slots=True)
class Profile:
    game: Game
    player: Player
    selling: Entry | None
    bid: int  # on the open Opportunity


@dataclass(frozen=True, slots=True)
class MarketPage:
    game: Game
    wanted: Filter
    page: int
    listings: list[Listing]
    more: bool


@dataclass(frozen=True, slots=True)
class HistoryPage:
    person: Person | None
    entry: int | None
    records: list[Record]  # nearest first, going the way that was asked
    older: bool  # whether that way is into the past
    more: bool
    turned: bool  # whether there is a page to go back to


class Rank(NamedTuple):
    place: int
    person: Person
    idle: bool
    total: int
    held: int


@dataclass(frozen=True, slots=True)
class Leaderboard:
    game: Game
    resource: str
    ranks: list[Rank]


@dataclass(frozen=True, slots=True)
class Status:
    game: Game
    active: int
    idle: int
    open_entries: int
    opportunity: Opportunity | None
    payday_at: int | None
    actions: int
    backlog: Backlog


@dataclass(frozen=True, slots=True)
class Gamestate:
    game: Game
    players: list[Player]
    entries: list[Entry]
    opportunity: Opportunity | None


def of_entry(sql: Sql, game: Game, entry: Entry) -> EntryView:
    return EntryView(game, entry, log.get(sql, game, entry.ended_by) if entry.ended_by else None)


def of_opportunity(sql: Sql, game: Game, opportunity: Opportunity) -> OpportunityView:
    ending = log.get(sql, game, opportunity.ended_by) if opportunity.ended_by else None
    return OpportunityView(game, opportunity, ending)


def of_player(table: Table, player: Player) -> Profile:
    opportunity = opportunities.current(table.sql, table.game)
    bid = opportunity.bids.get(player.person, 0) if opportunity else 0
    return Profile(table.game, player, market.selling(table.sql, table.game, player.person), bid)


def of_resource(sql: Sql, game: Game, resource: str) -> Leaderboard:
    """Equal totals share a place."""
    ranks: list[Rank] = []
    totals = sorted(players.totals(sql, game, resource), key=lambda row: -(row[2] + row[3]))
    for index, (person, idle, balance, held) in enumerate(totals, start=1):
        place = ranks[-1].place if ranks and ranks[-1].total == balance + held else index
        ranks.append(Rank(place, person, idle, balance + held, held))
    return Leaderboard(game, resource, ranks)


def of_game(sql: Sql, game: Game) -> Gamestate:
    entries = market.open_entries(sql, game)
    return Gamestate(game, players.everyone(sql, game), entries, opportunities.current(sql, game))


@query()
def game(table: Table) -> Game:
    return table.game


@query(firm=True)
def game_as_firm(table: Table) -> Game:
    return table.game


@query()
def profile(table: Table, user_id: int) -> Profile:
    return of_player(table, table.player(user_id))


@query()
def entry(table: Table, number: int, mark: str = "") -> EntryView:
    return of_entry(table.sql, table.game, table.entry(number, mark))


@query()
def opportunity(table: Table, number: int | None = None, mark: str = "") -> OpportunityView:
    return of_opportunity(table.sql, table.game, table.opportunity(number, mark))


@query()
def browse(table: Table, wanted: Filter, page: int = 0) -> MarketPage:
    _check_search(wanted.search)
    if wanted.max_price is not None:
        check_range(wanted.max_price, 1, MOST_AMOUNT, "The highest Price")
    asker = table.find_person(table.user_id)

    def listings(page: int) -> list[Listing]:
        offset = page * ENTRIES_A_PAGE
        return market.browse(table.sql, table.game, wanted, asker, ENTRIES_A_PAGE + 1, offset)

    found = listings(page)
    if page and not found:  # the Market has shrunk since the button was made
        page, found = 0, listings(0)
    return MarketPage(table.game, wanted, page, found[:ENTRIES_A_PAGE], len(found) > ENTRIES_A_PAGE)


@query(heavy=True)
def prices(table: Table, search: str = "") -> list[Sale]:
    _check_search(search)
    return market.sales(table.sql, table.game, search)


@query()
def history(
    table: Table,
    user_id: int | None = None,
    entry: int | None = None,
    past: int | None = None,
    older: bool = True,
) -> HistoryPage:
    """The records on one side of number `past`; without it, the newest."""
    person = None
    if user_id is not None:
        # A member of the Firm has a history without being a player.
        person = table.find_person(user_id) or table.player(user_id).person
    if entry is not None:
        table.entry(entry)
    who = person.number if person else None
    start = 2**62 if past is None else past
    numbers = log.numbers(table.sql, table.game, who, entry, start, RECORDS_A_PAGE + 1, older=older)
    records = [
        log.get(table.sql, table.game, number, who, LINES_A_RECORD + 1)
        for number in numbers[:RECORDS_A_PAGE]
    ]
    return HistoryPage(
        person, entry, records, older, len(numbers) > RECORDS_A_PAGE, past is not None
    )


@query()
def leaderboard(table: Table, resource: str) -> Leaderboard:
    return of_resource(table.sql, table.game, table.settings.resource(resource))


@query()
def status(table: Table) -> Status:
    sql, game = table.sql, table.game
    payday = timers.find(sql, game, timers.Task.PAYDAY, 0)
    return Status(
        game,
        *players.census(sql, game),
        market.count_open(sql, game),
        opportunities.current(sql, game),
        payday.due_at if payday else None,
        log.last_number(sql, game),
        outbox.backlog(sql, game.server_id),
    )


@query()
def draw(
    table: Table, entry: int | None, opportunity: int | None, dynasty: int | None = None
) -> Entry | Opportunity:
    """D9. With neither number, the latest draw."""
    table.open_dynasty(dynasty)
    if entry is not None and opportunity is not None:
        raise Refusal("One draw at a time: give `entry` or `opportunity`, not both.")
    if entry is not None:
        return table.entry(entry)
    if opportunity is not None:
        return table.opportunity(opportunity)
    sold = market.last_sold(table.sql, table.game)
    opened = opportunities.latest(table.sql, table.game)
    if sold and sold.ended_by:
        sold_at = log.get(table.sql, table.game, sold.ended_by, most=0).at
        return opened if opened and opened.opened_at >= sold_at else sold
    if not opened:
        raise Refusal("Nothing has been drawn yet. `/game status` shows the next commitment.")
    return opened


@query(heavy=True)
def gamestate(table: Table, dynasty: int | None = None) -> Gamestate:
    table.open_dynasty(dynasty)
    return of_game(table.sql, table.game)


@query(heavy=True)
def whole_log(table: Table, dynasty: int | None = None) -> tuple[Game, Iterator[Record]]:
    """The records are read as they are used, so use them in `then`."""
    table.open_dynasty(dynasty)
    return table.game, log.everything(table.sql, table.game)


@query(firm=True, heavy=True)
def audit(table: Table) -> list[str]:
    return audit_books(table.sql, table.game.server_id)


def audit_books(sql: Sql, server_id: int | None = None) -> list[str]:
    """What is wrong in every dynasty of one server, or of all."""
    return [
        f"Server {game.server_id}, dynasty {game.dynasty}: {fault}"
        for game in (games.get(sql, game_id) for game_id in games.ids(sql, server_id))
        for fault in stored_audit.faults(sql, game)
    ]


def _check_search(search: str) -> None:
    # It travels in a button's id, where an emoji may count as two.
    if length(search) > LONGEST_NAME:
        raise Refusal(
            "A search takes at most {longest} characters, and this counts as {length:,}. "
            "Search for part of the name.",
            longest=LONGEST_NAME,
            length=length(search),
        )
