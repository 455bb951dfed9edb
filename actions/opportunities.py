"""The actions and queries on Opportunities. Closing one on time is in `schedule/settling.py`."""

from dataclasses import dataclass, replace

from actions.core import lookups, timing
from actions.core.action import Lock, atomic, query
from actions.core.table import Table, new_seed
from rules import opportunities as rules
from rules.channel import BidChange, BiddingClosed, Comments, Leading, News, Result
from rules.core.books import Changes
from rules.core.game import Game
from rules.core.people import Person
from rules.core.refusal import Refusal
from rules.core.settings import WEALTH, Settings
from rules.core.values import read_reason
from rules.firm import records
from rules.log import Facts, Record
from rules.opportunities import Opportunity
from storage.core.timers import Task
from storage.stores import Stores

# Which Opportunity a button was made for: its number, and the start of its commitment.
Target = tuple[int, str]


@dataclass(frozen=True, slots=True)
class Position:
    """Where one player stands in an Opportunity."""

    opportunity: Opportunity
    wealth: int
    most_bid: int
    rebate: int  # what the Purchaser would get back now
    too_late: bool = False  # whether, after a Raise now, it would close too late to count
    least_raise: int = 1  # the lowest total that would take the lead


@atomic(lock=Lock.OPPORTUNITY)
def open_opportunity(table: Table, after: Target | None = None) -> Opportunity:
    table.check_player_or_firm()
    if after:
        lookups.opportunity(table, *after)
    player = table.find_player(table.user_id)
    return open_next(table, as_firm=not player or player.idle)


def open_next(table: Table, *, as_firm: bool = False) -> Opportunity:
    last = table.opportunities.latest()
    opportunity = rules.open_next(last, table.game.next_seed, table.settings, table.time)
    table.save_game(replace(table.game, next_seed=new_seed(table.chance)))
    table.opportunities.add(opportunity)
    record = table.record(
        rules.Opened(opportunity.rewards, opportunity.seed), opportunity=opportunity.number
    )
    timing.schedule_opportunity(table, opportunity)
    if as_firm:  # the card names nobody, and the Firm's actions must be announced (P7)
        table.publish(News, record)
    table.post_card(opportunity.escrow)
    return opportunity


@atomic(lock=Lock.OPPORTUNITY)
def raise_bid(table: Table, total: int | str, target: Target | None = None) -> Position:
    """Raise the caller's Bid to `total`, which is text when it comes from the form."""
    player = table.active_player()
    before = lookups.opportunity(table, *target) if target else lookups.opportunity(table)
    if isinstance(total, str):
        rules.check_can_raise(before, player, table.settings)  # before any total is suggested
        rules.check_can_go_higher(before, player, table.settings)
        total = rules.read_total(total, before, player, table.settings)
    opportunity, changes = rules.raise_bid(before, player, total, table.settings, table.time)
    table.record(rules.BidChanged(total), changes, subject=player.person, opportunity=before.number)
    _change_bid(table, before, opportunity, player.person)
    wealth = player.has(WEALTH) - changes.payments[0].amount
    most = rules.most_bid(before, player)
    return Position(opportunity, wealth, most, opportunity.rebate(table.settings))


@query()
def position(table: Table, target: Target) -> Position:
    """Return where the caller stands, or refuse if they may not Raise at all."""
    player = table.active_player()
    opportunity = lookups.opportunity(table, *target)
    rules.check_can_raise(opportunity, player, table.settings)
    most = rules.most_bid(opportunity, player)
    too_late = table.game.is_too_late(opportunity.closes_after_a_raise(table.time))
    rebate = opportunity.rebate(table.settings)
    return Position(
        opportunity,
        player.has(WEALTH),
        most,
        rebate,
        too_late,
        opportunity.least_raise(table.settings),
    )


@query()
def position_to_lead(table: Table, target: Target) -> Position:
    """Return the caller's `position`, or refuse if no total would give them the lead."""
    found = position(target).work(table)
    if found.most_bid < found.least_raise:
        player = table.active_player()
        rules.check_can_go_higher(found.opportunity, player, table.settings)
        why = rules.totals_that_lead(found.opportunity, player, table.settings)
        raise Refusal("You cannot take the lead.", why)
    return found


@atomic(firm=True, lock=Lock.OPPORTUNITY)
def cancel_opportunity(table: Table, reason: str) -> Record:
    return cancel(table, lookups.opportunity(table), read_reason(reason))


@atomic(firm=True, lock=Lock.OPPORTUNITY)
def close_early(table: Table, reason: str) -> Record:
    return close(table, lookups.opportunity(table), rules.ClosedEarly, read_reason(reason))


def return_bid(
    table: Table,
    before: Opportunity,
    person: Person,
    how: Facts | None = None,
    reason: str | None = None,
) -> Record:
    opportunity, changes = rules.return_bid(before, person, table.time)
    how = how or rules.BidChanged(0)
    record = table.record(how, changes, subject=person, opportunity=before.number, reason=reason)
    _change_bid(table, before, opportunity, person)
    if _lead_terms(before, table.settings) != _lead_terms(opportunity, table.settings):
        tell_leader(table, opportunity)
    return record


def tell_leader(table: Table, opportunity: Opportunity) -> None:
    if opportunity.purchaser:
        table.post(Leading(opportunity.escrow, [opportunity.purchaser.number]))


def _lead_terms(opportunity: Opportunity, settings: Settings) -> tuple[object, ...]:
    """Return what the leader was told on taking the lead. If it changes, they are told again."""
    return opportunity.purchaser, opportunity.price(settings), opportunity.closes_at


def close(
    table: Table, before: Opportunity, how: type[rules.Closed], reason: str | None = None
) -> Record:
    opportunity, changes = rules.close(before, table.settings)
    table.post(BiddingClosed(opportunity.escrow))
    return _end(table, opportunity, changes, how(table.game.next_commitment), reason)


def cancel(table: Table, before: Opportunity, reason: str) -> Record:
    opportunity, changes = rules.cancel(before)
    how = records.Cancelled(next_commitment=table.game.next_commitment)
    return _end(table, opportunity, changes, how, reason)


def _change_bid(table: Table, before: Opportunity, after: Opportunity, person: Person) -> None:
    bid = after.bids.get(person, 0)
    table.opportunities.save_bid(after, person)
    if after.closes_at != before.closes_at:
        table.opportunities.save(after)
        if after.closes_at > table.time:  # else the bot has said already that it can be closed
            timing.schedule_opportunity(table, after)
    leader = before.purchaser
    outbid = leader.number if bid and leader and leader != person else None
    table.post(Comments(after.escrow, [BidChange(person.number, bid, outbid)]))
    table.cards.mark_stale(after.escrow)


def _end(
    table: Table, opportunity: Opportunity, changes: Changes, how: Facts, reason: str | None
) -> Record:
    number = opportunity.number
    purchaser = opportunity.purchaser if isinstance(how, rules.Closed) else None
    record = table.record(how, changes, subject=purchaser, opportunity=number, reason=reason)
    table.opportunities.save(replace(opportunity, ended_by=record.number))
    table.timers.clear(number, Task.CLOSE, Task.REMIND)
    table.cards.mark_stale(opportunity.escrow)
    table.post(Result(opportunity.escrow))
    return record


@query()
def last_opportunity(table: Table) -> int:
    return table.opportunities.last_number()


@dataclass(frozen=True, slots=True)
class OpportunityView:
    game: Game
    opportunity: Opportunity
    ending: Record | None


def of_opportunity(stores: Stores, opportunity: Opportunity) -> OpportunityView:
    ending = stores.log.get(opportunity.ended_by) if opportunity.ended_by else None
    return OpportunityView(stores.game, opportunity, ending)


@query()
def opportunity(table: Table, number: int | None = None, mark: str = "") -> OpportunityView:
    return of_opportunity(table, lookups.opportunity(table, number, mark))
