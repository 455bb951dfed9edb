"""The Atomic Actions on Opportunities. Closing one on time is in `settling`."""

from dataclasses import dataclass, replace

from actions import timing
from actions.action import Lock, atomic, query
from actions.table import Table, new_seed
from rules import opportunities as rules
from rules import players as player_rules
from rules.books import FIRM, Changes
from rules.log import Deed, Record
from rules.opportunities import Opportunity
from rules.players import Person
from rules.settings import WEALTH
from rules.values import read_reason
from storage import opportunities, timers
from storage.outbox import Topic
from storage.timers import Task

# Which Opportunity a button was made for: its number, and the start of its commitment.
Target = tuple[int, str]


@dataclass(frozen=True, slots=True)
class Position:
    """Where one player stands in an Opportunity."""

    opportunity: Opportunity
    wealth: int
    most_bid: int
    rebate: int  # what the Purchaser would get back now


@atomic(lock=Lock.OPPORTUNITY)
def open_opportunity(table: Table, after: Target | None = None) -> Opportunity:
    table.check_player_or_firm()
    if after:
        table.opportunity(*after)
    last = opportunities.latest(table.sql, table.game)
    opportunity = rules.open_next(last, table.game.next_seed, table.settings, table.time)
    table.save_game(next_seed=new_seed(table.chance))
    opportunities.add(table.sql, table.game, opportunity)
    record = table.record(
        Deed.OPEN,
        opportunity=opportunity.number,
        rewards=opportunity.rewards,
        seed=opportunity.seed,
    )
    timing.time_opportunity(table, opportunity)
    player = table.find_player(table.user_id)
    if not player or player.idle:  # so it was done as the Firm (P7), and the post names nobody
        table.announce(Topic.NEWS, FIRM, record.number)
    table.post_card(opportunity.escrow)
    return opportunity


@atomic(lock=Lock.OPPORTUNITY)
def raise_bid(table: Table, total: int | str, target: Target | None = None) -> Position:
    """The `total` is text when it comes from the form."""
    player = table.active_player()
    before = table.opportunity(*target) if target else table.opportunity()
    if isinstance(total, str):
        total = rules.read_total(total, before, player)
    opportunity, changes = rules.raise_bid(before, player, total, table.settings, table.time)
    _change_bid(table, before, opportunity, player.person, changes)
    wealth = player.has(WEALTH) - changes.payments[0].amount
    most = rules.most_bid(before, player)
    return Position(opportunity, wealth, most, opportunity.rebate(table.settings))


@query()
def position(table: Table, target: Target) -> Position:
    """For the Raise form. Refuses someone who may not Raise at all."""
    player = table.player(table.user_id)
    table.check_running()
    player_rules.check_active(player)
    opportunity = table.opportunity(*target)
    rules.check_can_raise(opportunity, player, table.settings)
    most = rules.most_bid(opportunity, player)
    return Position(opportunity, player.has(WEALTH), most, opportunity.rebate(table.settings))


@atomic(firm=True, lock=Lock.OPPORTUNITY)
def cancel_opportunity(table: Table, reason: str) -> Record:
    return cancel(table, table.opportunity(), read_reason(reason))


@atomic(firm=True, lock=Lock.OPPORTUNITY)
def close_early(table: Table, reason: str) -> Record:
    return close(table, table.opportunity(), Deed.CLOSE_EARLY, read_reason(reason))


def return_bid(table: Table, before: Opportunity, person: Person) -> None:
    opportunity, changes = rules.return_bid(before, person, table.time)
    _change_bid(table, before, opportunity, person, changes)


def close(table: Table, before: Opportunity, deed: Deed, reason: str | None = None) -> Record:
    opportunity, changes = rules.close(before, table.settings)
    table.announce(Topic.BIDDING_CLOSED, opportunity.escrow)
    return _end(table, opportunity, changes, deed, reason, opportunity.purchaser)


def cancel(table: Table, before: Opportunity, reason: str) -> Record:
    return _end(table, *rules.cancel(before), Deed.CANCEL, reason, None)


def _change_bid(
    table: Table, before: Opportunity, after: Opportunity, person: Person, changes: Changes
) -> None:
    bid = after.bids.get(person, 0)
    table.record(Deed.RAISE, changes, subject=person, opportunity=after.number, bid=bid)
    opportunities.save_bid(table.sql, table.game, after, person)
    if after.closes_at != before.closes_at:
        opportunities.save(table.sql, table.game, after)
        if after.closes_at > table.time:  # else it could be closed before, and that has been said
            timing.time_opportunity(table, after)
    leader = before.purchaser
    outbid = leader.number if bid and leader and leader != person else None
    table.announce(Topic.COMMENTS, after.escrow, [person.number, bid, outbid])
    table.touch_card(after.escrow)


def _end(
    table: Table,
    opportunity: Opportunity,
    changes: Changes,
    deed: Deed,
    reason: str | None,
    purchaser: Person | None,
) -> Record:
    record = table.record(
        deed,
        changes,
        subject=purchaser,
        opportunity=opportunity.number,
        reason=reason,
        next_commitment=table.game.next_commitment,
    )
    opportunities.save(table.sql, table.game, replace(opportunity, ended_by=record.number))
    timers.clear(table.sql, table.game, opportunity.number, Task.CLOSE, Task.REMIND)
    table.touch_card(opportunity.escrow)
    table.announce(Topic.RESULT, opportunity.escrow)
    return record
