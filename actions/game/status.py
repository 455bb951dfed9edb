"""Queries for what players look at. They are open to every member, and change nothing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from actions.core import lookups, timing
from actions.core.action import query
from actions.core.table import Table
from actions.season import victory
from rules.core import draws
from rules.core.game import Game
from rules.core.limits import LONGEST_NAME, MOST_AMOUNT, MOST_FOR_THE_LEAD
from rules.core.refusal import Refusal
from rules.core.sentences import Sentence
from rules.core.settings import AGAR
from rules.core.values import check_range, fold, length
from rules.house.house_rules import HouseRule
from rules.house.records import MayRoll
from rules.house.trades import Offer
from rules.log import Deed, Record
from rules.market.risks import Risk, Stake, at_risk
from rules.market.sales import Entry
from rules.opportunities import Opportunity
from rules.players import Person, Player
from rules.season import research
from rules.season.victory import SCORE
from storage.channel.outbox import Backlog
from storage.core import games
from storage.core.connection import Sql
from storage.hosting.audit import Audit
from storage.market.browsing import Bookmark as Bookmark
from storage.market.browsing import Filter as Filter
from storage.market.browsing import Listing as Listing
from storage.market.browsing import Sale as Sale
from storage.market.browsing import Sort as Sort
from storage.stores import Stores

ENTRIES_A_PAGE = 10
RECORDS_A_PAGE = 8
LINES_A_RECORD = 40
_PAST_DYNASTIES = 10
_TOP = Bookmark(0, 0)


@dataclass(frozen=True, slots=True)
class EntryView:
    game: Game
    entry: Entry
    ending: Record | None
    wanted_by: int | None = None  # G2: to how many active players it is of use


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
    risks: Sequence[Risk] = ()
    returned: Mapping[str, int] = field(default_factory=dict)  # from bids, by going idle just now
    own: bool = True  # whether it is the asker's
    score: int | None = None  # None in a game that keeps none
    best_score: int | None = None  # None in a game too large to look for it at each view
    bids: Sequence[Stake] = ()  # on The Market, those that end first at the top


@dataclass(frozen=True, slots=True)
class MarketPage:
    game: Game
    wanted: Filter
    page: int
    listings: list[Listing]
    more: bool
    earlier: bool = False  # whether there are Entries before these
    start: Bookmark = _TOP  # the page is what comes after it
    agar: int | None = None  # the asker's, if they may act now
    commitments: Mapping[int, str] = field(default_factory=dict)  # of those open to their bid


@dataclass(frozen=True, slots=True)
class HistoryPage:
    person: Person | None
    entry: int | None
    records: list[Record]  # nearest first, going the way that was asked
    older: bool  # whether that way is into the past
    more: bool
    turned: bool  # whether there is a page to go back to
    balances: Mapping[int, Mapping[str, int]] = field(default_factory=dict)  # after each record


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
    by_score: bool = False
    own: Rank | None = None  # the asker's

    def leaders(self, count: int) -> list[Rank]:
        """The first few who have anything, idle or not, and always the first who is active."""
        scoring = [rank for rank in self.ranks if rank.total]
        first_active = [rank for rank in scoring if not rank.idle][:1]
        return list(dict.fromkeys(scoring[:count] + first_active))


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
    now: int = 0
    scores: Leaderboard | None = None  # None in a game that keeps none
    winners: Sequence[Person] = ()
    past: Sequence[tuple[Game, Sequence[Person]]] = ()  # ended dynasties, with their winners


@dataclass(frozen=True, slots=True)
class Gamestate:
    game: Game
    players: list[Player]
    entries: list[Entry]
    opportunity: Opportunity | None
    house_rules: Sequence[HouseRule] = ()
    offers: Sequence[Offer] = ()
    winners: Sequence[Person] = ()
    scores: Mapping[int, int] = field(default_factory=dict)  # by each player's number


def of_entry(stores: Stores, entry: Entry) -> EntryView:
    if entry.ended_by:
        return EntryView(stores.game, entry, stores.log.get(entry.ended_by))
    letters = research.letters_in(entry.bacterium.name)
    wanted_by = stores.players.count_wanting(letters) if stores.game.settings.research else None
    return EntryView(stores.game, entry, None, wanted_by)


def of_opportunity(stores: Stores, opportunity: Opportunity) -> OpportunityView:
    ending = stores.log.get(opportunity.ended_by) if opportunity.ended_by else None
    return OpportunityView(stores.game, opportunity, ending)


def of_player(stores: Stores, player: Player) -> Profile:
    opportunity, settings = stores.opportunities.current(), stores.game.settings
    (stakes,) = stores.stakes.of([player])
    return Profile(
        stores.game,
        player,
        selling=stores.market.find(player.selling) if player.selling else None,
        bid=opportunity.bids.get(player.person, 0) if opportunity else 0,
        risks=at_risk(player, stakes, settings),
        bids=sorted((one for one in stakes if one.as_bidder), key=lambda one: one.ends_at),
        score=stores.players.score(player.person) if settings.keeps_score else None,
        best_score=stores.players.best_score(settings.scored)
        if settings.has_goal and not stores.players.are_more_than(MOST_FOR_THE_LEAD)
        else None,
    )


def of_resource(stores: Stores, resource: str | None) -> Leaderboard:
    """By Score if no Resource is given. Equal totals share a place."""
    summed = [resource] if resource else stores.game.settings.scored
    ranks: list[Rank] = []
    totals = sorted(stores.players.totals(summed), key=lambda one: -(one.balance + one.held))
    for index, (person, idle, balance, held) in enumerate(totals, start=1):
        place = ranks[-1].place if ranks and ranks[-1].total == balance + held else index
        ranks.append(Rank(place, person, idle, balance + held, held))
    return Leaderboard(stores.game, resource or SCORE, ranks, by_score=not resource)


def of_game(sql: Sql, game: Game) -> Gamestate:
    stores = Stores(sql, game)
    entries, opportunity = stores.market.open_entries(), stores.opportunities.current()
    players = stores.players.everyone()
    return Gamestate(
        game,
        players,
        entries,
        opportunity,
        stores.house_rules.all(),
        stores.offers.open(),
        victory.winners(stores),
        stores.players.all_scores([player.person.number for player in players]),
    )


@query()
def game(table: Table) -> Game:
    return table.game


@query(firm=True)
def game_as_firm(table: Table) -> Game:
    return table.game


@query()
def profile(table: Table, user_id: int) -> Profile:
    return replace(of_player(table, table.player(user_id)), own=user_id == table.user_id)


@query()
def entry(table: Table, number: int, mark: str = "") -> EntryView:
    return of_entry(table, lookups.entry(table, number, mark))


@query()
def opportunity(table: Table, number: int | None = None, mark: str = "") -> OpportunityView:
    return of_opportunity(table, lookups.opportunity(table, number, mark))


@query()
def browse(table: Table, wanted: Filter, page: int = 0, past: Bookmark | None = None) -> MarketPage:
    """The open Entries beyond a Bookmark or, as the first release's buttons ask, on a `page`."""
    _check_search(wanted.search)
    if wanted.max_price is not None:
        check_range(wanted.max_price, 1, MOST_AMOUNT, Sentence("The highest Price"))
    asker = table.people.find(table.user_id)

    def beyond(listing: Listing, *, backwards: bool) -> Bookmark | None:
        edge = Bookmark(listing.number, listing.ends_at, backwards)
        nearest = table.listings.browse(wanted, asker, 1, past=edge)
        return Bookmark(nearest[0].number, nearest[0].ends_at) if nearest else None

    found = table.listings.browse(wanted, asker, ENTRIES_A_PAGE, page * ENTRIES_A_PAGE, past)
    if past and past.backwards:
        found.reverse()
    if not found and (page or past):  # the Market has shrunk since the button was made
        page, past, found = 0, None, table.listings.browse(wanted, asker, ENTRIES_A_PAGE)
    more = bool(found and beyond(found[-1], backwards=False))
    before = beyond(found[0], backwards=True) if page or past else None
    shown = MarketPage(table.game, wanted, page, found, more, bool(before), before or _TOP)
    player = table.find_player(table.user_id)
    if not player or player.idle or table.game.paused_at is not None:
        return shown
    seeds = table.market.seeds(
        one.number
        for one in found
        if one.bidding or one.seller != asker or table.settings.self_bidding
    )
    commitments = {number: draws.commitment(seed) for number, seed in seeds.items()}
    return replace(shown, agar=player.has(AGAR), commitments=commitments)


@query(heavy=True)
def prices(table: Table, search: str = "") -> list[Sale]:
    _check_search(search)
    return table.listings.sales(search)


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
        person = table.people.find(user_id) or table.player(user_id).person
    if entry is not None:
        lookups.entry(table, entry)
    who = person.number if person else None
    start = 2**62 if past is None else past
    numbers = table.log.numbers(who, entry, start, RECORDS_A_PAGE + 1, older=older)
    records = [
        table.log.get(number, who, LINES_A_RECORD + 1) for number in numbers[:RECORDS_A_PAGE]
    ]
    return HistoryPage(
        person,
        entry,
        records,
        older,
        more=len(numbers) > RECORDS_A_PAGE,
        turned=past is not None,
        balances=_balances(table, who, numbers) if who and numbers else {},
    )


def _balances(table: Table, number: int, actions: list[int]) -> dict[int, dict[str, int]]:
    """What a player had after each action, of what it changed. Worked backwards from today."""
    player = table.players.find(number)
    balances, after = dict(player.resources) if player else {}, {}
    gains = table.ledger.gains_since(number, min(actions) - 1)
    for action in sorted(gains, reverse=True):
        after[action] = {resource: balances.get(resource, 0) for resource in gains[action]}
        balances |= {one: after[action][one] - gain for one, gain in gains[action].items()}
    return after


@query()
def record(table: Table, number: int) -> Record:
    """One action, with all that it changed."""
    return lookups.record(table, number)


@query()
def leaderboard(table: Table, resource: str | None = None) -> Leaderboard:
    """G3: with a goal it is by Score, unless told otherwise. "" is Score even if a Resource is so named."""
    settings = table.settings
    if resource is None:
        resource = "" if settings.has_goal else AGAR
    by_score = not resource or (
        fold(resource) == fold(SCORE) and not settings.find_resource(resource)
    )
    return _with_own(table, of_resource(table, None if by_score else settings.resource(resource)))


def _with_own(table: Table, board: Leaderboard) -> Leaderboard:
    own = next((rank for rank in board.ranks if rank.person.user_id == table.user_id), None)
    return replace(board, own=own)


@query()
def status(table: Table) -> Status:
    active, idle = table.players.census()
    past = games.past(table.sql, table.game.server_id, _PAST_DYNASTIES)
    return Status(
        table.game,
        active,
        idle,
        open_entries=table.market.count_open(),
        opportunity=table.opportunities.current(),
        payday_at=timing.payday_to_come(table),
        actions=table.log.last_number(),
        backlog=table.outbox.backlog(),
        now=table.time,
        scores=_with_own(table, of_resource(table, None)) if table.settings.keeps_score else None,
        winners=victory.winners(table),
        past=[(one, victory.winners(Stores(table.sql, one))) for one in past],
    )


@query()
def draw(
    table: Table,
    entry: int | None,
    opportunity: int | None,
    dynasty: int | None = None,
    action: int | None = None,
) -> Entry | Opportunity | Record:
    """D9: the item or the roll whose draw is to be checked. With no number, the latest."""
    lookups.turn_to_dynasty(table, dynasty)
    if [entry, opportunity, action].count(None) < 2:
        raise Refusal(
            "One draw at a time.", "Give only one of `entry`, `opportunity` and `action`."
        )
    if entry is not None:
        return lookups.entry(table, entry)
    if opportunity is not None:
        return lookups.opportunity(table, opportunity)
    if action is not None:
        return _draw_of(table, lookups.record(table, action, most=0))
    sold, opened = table.market.last_sold(), table.opportunities.latest()
    number = max(sold.ended_by or 0 if sold else 0, table.game.last_roll or 0)
    record = table.log.get(number, most=0) if number else None
    if opened and not (record and record.at > opened.opened_at):
        return opened
    if not record:
        raise Refusal("Nothing has been drawn yet.", "`/game status` shows the next commitments.")
    return _draw_of(table, record)


def _draw_of(table: Table, record: Record) -> Entry | Opportunity | Record:
    if isinstance(facts := record.facts, MayRoll) and facts.seed:
        return replace(record, people={**record.people, **table.people.numbered(facts.rolled_for)})
    if record.deed is Deed.RESOLVE and record.entry:
        return lookups.entry(table, record.entry)
    if record.deed is Deed.OPEN:
        return lookups.opportunity(table, record.opportunity)
    raise Refusal(
        "Action #{number} drew nothing.", "`/history` shows which did.", number=record.number
    )


@query(heavy=True)
def gamestate(table: Table, dynasty: int | None = None) -> Gamestate:
    lookups.turn_to_dynasty(table, dynasty)
    return of_game(table.sql, table.game)


@query(heavy=True)
def whole_log(table: Table, dynasty: int | None = None) -> tuple[Game, Iterator[Record]]:
    """The records are read as they are used, so use them in `then`."""
    lookups.turn_to_dynasty(table, dynasty)
    return table.game, table.log.everything()


@query(firm=True, heavy=True)
def audit(table: Table) -> list[str]:
    return audit_books(table.sql, table.game.server_id)


def audit_books(sql: Sql, server_id: int | None = None) -> list[str]:
    """What is wrong in every dynasty of one server, or of all."""
    return [
        f"Server {game.server_id}, dynasty {game.dynasty}: {fault.plain(game.settings.names)}"
        for game in (games.get(sql, game_id) for game_id in games.ids(sql, server_id))
        for fault in Audit(Stores(sql, game)).faults()
    ]


def _check_search(search: str) -> None:
    # It travels in a button's id, where an emoji may count as two.
    if length(search) > LONGEST_NAME:
        raise Refusal(
            "A search takes at most {longest} characters, and this counts as {length:,}.",
            "Search for part of the name.",
            longest=LONGEST_NAME,
            length=length(search),
        )
