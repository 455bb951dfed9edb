"""Queries for autocomplete. A choice that would be refused is offered too, with the reason."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from actions.core import lookups, permissions
from actions.core.action import query
from actions.core.table import Table
from actions.game import status
from actions.house import house_rules
from actions.market import sales
from rules.core import matching
from rules.core.books import Bacterium
from rules.core.matching import Known
from rules.core.refusal import Refusal
from rules.core.settings import AGAR
from rules.firm import holdings, undo
from rules.house.house_rules import HouseRule
from rules.log import UNDOABLE, Deed, Record
from rules.market import sales as market_rules
from rules.players import Person, Player, own_bacterium
from rules.season import research
from storage.market.browsing import Filter, Listing

T = TypeVar("T")
Held = tuple[Person, Bacterium, str]  # by whom, and in which dish

MOST = 25
_RECENT = 500  # an older Entry or action can still be given by its number


class Use(Enum):
    """What an Entry is being chosen for."""

    BID = auto()
    RECALL = auto()
    RESOLVE = auto()
    MEND = auto()  # by the Firm
    VIEW = auto()


class Suggestion(NamedTuple, Generic[T]):
    number: int
    thing: T | None  # None for a number that was typed, and is not among the choices
    refusal: Refusal | None


@query()
def entries(table: Table, typed: str, use: Use) -> list[Suggestion[Listing]]:
    if use is Use.MEND:
        permissions.check_firm(table.caller, table.game)
    listings = table.listings.latest(_RECENT) if use is Use.VIEW else _open(table)
    exact = matching.number(typed)
    if exact and all(listing.number != exact for listing in listings):
        listings += [one for one in table.listings.latest(1, up_to=exact) if one.number == exact]
    player = table.find_player(table.user_id)
    listings.sort(key=lambda listing: not _suits(table, player, listing, use))

    def trial(number: int) -> None:
        entry = lookups.entry(table, number)
        if use is Use.BID:
            sales.try_bid(table, entry, table.active_player())
        elif use is Use.RECALL:
            market_rules.recall_bid(entry, table.active_player().person)
        elif use is Use.RESOLVE and entry.is_open:
            table.check_player_or_firm()
            market_rules.check_due(entry, table.time)
        elif use is Use.MEND:
            market_rules.check_open(entry)

    return _suggest(
        typed, listings, lambda one: Known(one.bacterium.name, one.number, one.seller.name), trial
    )


@query()
def my_bacteria(table: Table, typed: str, to_list: bool = False) -> list[Suggestion[Held]]:
    def trial(number: int) -> None:
        player = table.active_player()
        if to_list:
            sales.try_listing(table, player, number, price=1, seed="")
        own_bacterium(player, number)

    return _suggest(typed, _held_by(table.player(table.user_id)), _known, trial)


@query()
def to_research(table: Table, typed: str) -> list[Suggestion[Held]]:
    """The most valuable first."""
    player = table.player(table.user_id)
    held = sorted(
        _held_by(player),
        key=lambda one: -research.worth(one[1].name, player.target or "", table.settings),
    )
    return _suggest(
        typed, held, _known, lambda n: research.research(table.active_player(), n, table.settings)
    )


@query(firm=True)
def anyones_bacteria(table: Table, typed: str) -> list[Suggestion[Held]]:
    def trial(number: int) -> None:
        holdings.remove_bacterium(table.players.holder_of(number), number)

    return _suggest(typed, table.players.bacteria_in_dishes(), _known, trial)


@query(firm=True)
def to_undo(table: Table, typed: str) -> list[Suggestion[Record]]:
    def trial(number: int) -> None:
        undo.check_undoable(lookups.record(table, number, most=1), table.log.undone_by(number))

    return _suggest(typed, undoable().work(table), _known_record, trial)


@query()
def rolls(table: Table, typed: str) -> list[Suggestion[Record]]:
    def trial(number: int) -> None:
        status.draw(None, None, action=number).work(table)

    deeds = (Deed.ROLL, Deed.ACT, Deed.FIRM_ACT, Deed.DO)
    numbers = table.log.not_undone(deeds, 10 * _RECENT, MOST, rolled=True)
    rolled = [table.log.get(number, most=0) for number in numbers]
    return _suggest(typed, rolled, _known_record, trial)


@query()
def rules_to_use(table: Table) -> list[tuple[HouseRule, Refusal | None]]:
    """The house rules that have steps, with those that the caller can perform now first."""

    def refusal(rule: HouseRule, player: Player) -> Refusal | None:
        def trial(it: int | None) -> None:
            house_rules.try_rule(table, player, rule, it).check([player])

        # Which Bacterium is yet to be chosen, so it is enough that any would do.
        held = [one.number for _, one, _ in _held_by(player)] if rule.takes_a_bacterium else []
        refusals = [_refusal(trial, it) for it in held[:MOST]] or [_refusal(trial, None)]
        return refusals[0] if all(refusals) else None

    rules = [rule for rule in table.house_rules.all() if rule.steps]
    try:
        player = table.active_player()
    except Refusal as unable:
        return [(rule, unable) for rule in rules]
    found = [(rule, refusal(rule, player)) for rule in rules]
    return sorted(found, key=lambda pair: bool(pair[1]))


@query()
def last_opportunity(table: Table) -> int:
    return table.opportunities.last_number()


@query(firm=True)
def empty_dishes(table: Table, user_id: int) -> list[str]:
    player = table.player(user_id)
    return [label for label in player.labels if not player.dishes[label]]


@query(firm=True)
def undoable(table: Table) -> list[Record]:
    numbers = table.log.not_undone(UNDOABLE, 10 * _RECENT, MOST)
    records = (table.log.get(number, most=1) for number in numbers)
    return [record for record in records if record.changes]


def _suggest(
    typed: str, things: Iterable[T], known_by: Callable[[T], Known], trial: Callable[[int], object]
) -> list[Suggestion[T]]:
    """A typed number always comes first, so that Enter cannot take another that contains it."""
    best = matching.best(typed, things, known_by)[:MOST]
    found: list[tuple[int, T | None]] = [(known_by(one).number or 0, one) for one in best]
    exact = matching.number(typed)
    if exact is not None and exact < 2**53 and (not found or found[0][0] != exact):
        found = [(exact, None), *found[: MOST - 1]]
    return [Suggestion(number, thing, _refusal(trial, number)) for number, thing in found]


def _refusal(trial: Callable[[T], object], choice: T) -> Refusal | None:
    try:
        trial(choice)
    except Refusal as refusal:
        return refusal
    return None


def _known_record(record: Record) -> Known:
    people = (person.name for person in record.people.values())
    return Known(record.reason or "", record.number, " ".join([record.deed, *people]))


def _open(table: Table) -> list[Listing]:
    return table.listings.browse(Filter(), table.people.find(table.user_id))


def _suits(table: Table, player: Player | None, listing: Listing, use: Use) -> bool:
    """A quick guess at what would not be refused, to put it first."""
    if use is Use.BID:
        return bool(
            player
            and not (player.idle or listing.bidding)
            and listing.price <= player.has(AGAR)
            and (table.settings.self_bidding or listing.seller != player.person)
        )
    if use is Use.RESOLVE:
        return table.time > listing.ends_at
    return listing.bidding or use is not Use.RECALL


def _held_by(player: Player) -> list[Held]:
    return [
        (player.person, held, label) for label in player.labels for held in player.dishes[label]
    ]


def _known(held: Held) -> Known:
    person, bacterium, _ = held
    return Known(bacterium.name, bacterium.number, person.name)


# The first release's queries, which give only what could be used. Programs may rely on them.


@query()
def _suiting(table: Table, use: Use) -> list[Listing]:
    player = table.player(table.user_id) if use is Use.BID else None
    return [listing for listing in _open(table) if _suits(table, player, listing, use)]


entries_to_bid_on = partial(_suiting, Use.BID)
entries_to_recall = partial(_suiting, Use.RECALL)
entries_to_resolve = partial(_suiting, Use.RESOLVE)
open_entries = query(firm=True)(_open)


@query()
def recent_entries(table: Table) -> list[Listing]:
    return table.listings.latest(_RECENT)


@query()
def own_bacteria(table: Table, to_list: bool = False) -> list[Held]:
    player = table.player(table.user_id)
    return [] if player.idle or (to_list and player.selling) else _held_by(player)


@query(firm=True)
def all_bacteria(table: Table, search: str) -> list[Held]:
    return matching.best(search, table.players.bacteria_in_dishes(), _known)[:MOST]
