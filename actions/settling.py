"""What happens when time is up: T1–T4, and the outages and paydays of D2 and D3."""

import logging
from collections.abc import Callable
from dataclasses import replace

from actions import market, opportunities, timing, views
from actions.action import Lock, atomic
from actions.table import Table
from rules import clock
from rules import market as market_rules
from rules import opportunities as opportunity_rules
from rules import players as player_rules
from rules.books import FIRM, Account, Holder
from rules.log import Deed
from rules.market import Entry
from rules.players import Person, Player
from storage import market as stored_market
from storage import opportunities as stored_opportunities
from storage import players, timers
from storage.connection import is_disk_error
from storage.outbox import Topic
from storage.timers import Task, Timer

log = logging.getLogger("whitemarket")

_SLICE = 20  # so that a game with much to settle shares the writer with the others
_RETRY_MINUTES = (1, 5, 15, 60)


def catch_up(table: Table) -> bool:
    """Do the first few things that are due, in order. False if nothing was."""
    for done in range(_SLICE):
        timer = timers.first_due(table.sql, table.game, table.now)
        if not timer:
            return done > 0
        _attempt(table, timer, _DUTIES[timer.duty])
    return True


@atomic(lock=Lock.ENTRY)
def resolve_sale(table: Table, number: int, /) -> views.EntryView:
    entry = table.entry(number)
    if entry.is_open:
        table.check_player_or_firm()
        market_rules.check_due(entry, table.time)
        _settle_now(table, Task.RESOLVE, number, entry.due_at)
    return views.of_entry(table.sql, table.game, table.entry(number))


@atomic(lock=Lock.OPPORTUNITY)
def close_opportunity(table: Table) -> views.OpportunityView:
    opportunity = table.opportunity()
    if opportunity.is_open:
        table.check_player_or_firm()
        opportunity_rules.check_due(opportunity, table.time)
        _settle_now(table, Task.CLOSE, opportunity.number, opportunity.closes_at)
    return views.of_opportunity(table.sql, table.game, table.opportunity())


def settle_ready(table: Table) -> None:
    """Settle what has been left waiting past its deadline while `auto_settle` was off."""
    entries = stored_market.open_entries(table.sql, table.game)
    deadlines = [(entry.due_at, Task.RESOLVE, entry.number) for entry in entries]
    if opportunity := stored_opportunities.current(table.sql, table.game):
        deadlines.append((opportunity.closes_at, Task.CLOSE, opportunity.number))
    for deadline, duty, number in sorted(deadlines):
        if deadline <= table.time:
            _settle_now(table, duty, number, deadline)


def _settle_now(table: Table, duty: Task, number: int, deadline: int) -> None:
    timer = timers.find(table.sql, table.game, duty, number)
    _attempt(table, timer or Timer(duty, number, deadline, deadline), _settle)


def _attempt(table: Table, timer: Timer, duty: Callable[[Table, Timer], None]) -> None:
    """T4: a failure undoes only this item, which is tried again later."""
    try:
        with table.sql.savepoint():
            timers.clear(table.sql, table.game, timer.number, timer.duty)
            duty(table, timer)
    except Exception as error:
        if is_disk_error(error):
            raise  # not this item's fault, and what follows it must not go first
        _freeze(table, timer, error)


def _freeze(table: Table, timer: Timer, error: Exception) -> None:
    minutes = _RETRY_MINUTES[min(timer.failures, len(_RETRY_MINUTES) - 1)]
    later = table.time + minutes * clock.MINUTE
    table.put_timer(timer._replace(due_at=later, failures=timer.failures + 1))
    what = f"Server {table.game.server_id}: could not {timer.duty} #{timer.number}"
    if timer.failures:
        log.warning("%s (%r). Next try in %d min.", what, error, minutes)
        return
    log.error("%s. Next try in %d min.", what, minutes, exc_info=error)
    if timer.duty is Task.RESOLVE:
        about = Account(Holder.ENTRY, timer.number)
        stored_market.freeze(table.sql, table.game, timer.number)
        table.record(Deed.FREEZE, entry=timer.number)
    elif timer.duty is Task.CLOSE:
        about = Account(Holder.OPPORTUNITY, timer.number)
        stored_opportunities.freeze(table.sql, table.game, timer.number)
        table.record(Deed.FREEZE, opportunity=timer.number)
    elif timer.duty is Task.PAYDAY:
        about = FIRM
    else:
        return
    table.touch_card(about)
    table.announce(Topic.FROZEN, about)


def _deadline(table: Table, timer: Timer) -> None:
    if timer.failures:
        _settle(table, timer)
    elif table.settings.grace_hours and table.now - timer.due_at > clock.OUTAGE:
        _grant_grace(table, timer)
    elif table.settings.auto_settle:
        _settle(table, timer)
    else:  # T2
        holder = Holder.ENTRY if timer.duty is Task.RESOLVE else Holder.OPPORTUNITY
        table.announce(Topic.READY, Account(holder, timer.number))


def _settle(table: Table, timer: Timer) -> None:
    if timer.duty is Task.RESOLVE:
        entry = table.entry(timer.number)
        outcome = market_rules.resolve_sale(entry, _parties(table, entry), table.settings)
        market.end(table, *outcome, Deed.RESOLVE)
    else:
        opportunities.close(table, table.opportunity(timer.number), Deed.CLOSE)


def _grant_grace(table: Table, timer: Timer) -> None:
    """D2: nobody could bid while the bot was down."""
    until = table.now + clock.hours(table.settings.grace_hours)
    if timer.duty is Task.RESOLVE:
        entry = replace(table.entry(timer.number), ends_at=until)
        record = market.move_end_date(table, entry, Deed.GRACE)
    else:
        opportunity = table.opportunity(timer.number).closing(until)
        stored_opportunities.save(table.sql, table.game, opportunity)
        timing.time_opportunity(table, opportunity)
        table.touch_card(opportunity.escrow)
        record = table.record(Deed.GRACE, opportunity=timer.number, until=until)
    table.announce(Topic.NEWS, FIRM, record.number)


def _remind(table: Table, timer: Timer) -> None:
    """T3."""
    opportunity = table.opportunity(timer.number)
    if table.now < opportunity.closes_at:
        stored_opportunities.save(table.sql, table.game, replace(opportunity, reminded=True))
        table.announce(Topic.REMINDER, opportunity.escrow, opportunity.closes_at)


def _warn(table: Table, timer: Timer) -> None:
    entry = table.entry(timer.number)
    left = entry.ends_at - table.now
    if left <= 0:
        return
    outcome, _ = market_rules.resolve_sale(entry, _parties(table, entry), table.settings)
    doomed = entry.seller if outcome.status is market_rules.Status.DESTROYED else None
    warnings = [
        [person.number, person == doomed, person in outcome.dropped]
        for person in dict.fromkeys((entry.seller, *entry.bidders))
        if (person == doomed or person in outcome.dropped)
        and stored_market.warn(table.sql, table.game, entry, person)
    ]
    if warnings:
        table.announce(Topic.WARNING, entry.escrow, *warnings)
    # Dishes can fill up to the last minute, so look again as the End Date nears.
    if left > clock.MINUTE:
        table.set_timer(Task.WARN, entry.number, entry.ends_at - left // 4)


def _payday(table: Table, timer: Timer) -> None:
    """D3."""
    settings = table.settings
    changes = player_rules.payday(players.everyone(table.sql, table.game), settings, table.genes())
    if changes:
        record = table.record(
            Deed.PAYDAY,
            changes,
            agar=settings.payday_agar,
            wealth=settings.payday_wealth,
            bacteria=settings.payday_bacteria,
        )
        table.announce(Topic.NEWS, FIRM, record.number)
    timing.time_payday(table, after=timer.deadline)


def _parties(table: Table, entry: Entry) -> dict[Person, Player]:
    return {person: table.holdings(person) for person in (entry.seller, *entry.bidders)}


_DUTIES = {
    Task.RESOLVE: _deadline,
    Task.CLOSE: _deadline,
    Task.WARN: _warn,
    Task.REMIND: _remind,
    Task.PAYDAY: _payday,
}
