"""Runs due timers: settling sales and Opportunities, reminders, retries and grace (T1–T4, D2)."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace

from actions import opportunities
from actions.core import lookups, timing
from actions.core.action import Lock, atomic
from actions.core.table import Table
from actions.house import trades
from actions.market import browsing, risks, sales
from actions.schedule import aftermath
from actions.schedule.season_end import count_grace_from, idle_departed
from actions.season import victory
from rules import opportunities as opportunity_rules
from rules import schedule
from rules.channel import Frozen, News, Ready, Reminder
from rules.core import clock
from rules.core.books import FIRM, Account, Holder
from rules.house.records import Lapse
from rules.log import Deed
from rules.market import records
from rules.market import sales as market_rules
from storage.core.connection import is_disk_error
from storage.core.timers import Task, Timer

log = logging.getLogger("whitemarket")

Handler = Callable[[Table, Timer], None]

_TIMERS_PER_SLICE = 20  # so that a game with much to settle shares the writer with the others
_ROWS_PER_SLICE = 2000  # a slice ends early once it has changed this many
_RETRY_MINUTES = (1, 5, 15, 60)


def catch_up(table: Table, timed_work: Mapping[Task, Handler]) -> bool:
    """Run the first few due timers in order. Return False if none was due."""
    max_changes = table.sql.total_changes + _ROWS_PER_SLICE
    for done in range(_TIMERS_PER_SLICE):
        timer = table.timers.first_due(table.now)
        if not timer or table.sql.total_changes > max_changes:
            return done > 0
        _attempt(table, timer, timed_work[timer.task])
        if table.departed and victory.at_the_goal(table, table.settings, table.involved):
            idle_departed(table)
        victory.look_for_winner(table, timer.due_at)  # as if on time, however late the bot is
        if table.game.paused_at is not None:
            count_grace_from(table, table.game.paused_at)
        aftermath.follow_up(table)
        if timer.task is Task.RULE:  # it can be as much work as an Act for all, yet change no row
            break
    return True


@atomic(lock=Lock.ENTRY)
def resolve_sale(table: Table, number: int, /) -> browsing.EntryView:
    entry = lookups.entry(table, number)
    if entry.is_open:
        table.check_player_or_firm()
        market_rules.check_due(entry, table.time)
        settle_now(table, Task.RESOLVE, number, entry.due_at)
    return browsing.of_entry(table, lookups.entry(table, number))


@atomic(lock=Lock.OPPORTUNITY)
def close_opportunity(table: Table) -> opportunities.OpportunityView:
    opportunity = lookups.opportunity(table)
    if opportunity.is_open:
        table.check_player_or_firm()
        opportunity_rules.check_due(opportunity, table.time)
        settle_now(table, Task.CLOSE, opportunity.number, opportunity.closes_at)
    return opportunities.of_opportunity(table, lookups.opportunity(table))


def _deadlines(table: Table) -> list[Timer]:
    end_dates = table.market.end_dates().items()
    items = [(market_rules.due_at(end), Task.RESOLVE, number) for number, end in end_dates]
    if opportunity := table.opportunities.current():
        items.append((opportunity.closes_at, Task.CLOSE, opportunity.number))
    return [Timer(task, number, at, at) for at, task, number in sorted(items)]


def overdue(table: Table) -> list[Timer]:
    """Return, in order, the deadlines that passed unsettled while `auto_settle` was off."""
    return [timer for timer in _deadlines(table) if timer.deadline <= table.time]


def settle_overdue(table: Table) -> bool:
    """Settle overdue items in order. Return True if a victory stopped it, leaving the rest to wait."""
    victory_before, running = table.game.victory, table.timers.running()
    for timer in _deadlines(table):
        if timer.deadline <= table.time and table.game.victory == victory_before:
            settle_now(table, timer.task, timer.number, timer.deadline)
            victory.look_for_winner(table, table.time)
        elif (timer.task, timer.number) not in running:
            # Its timer fired before a victory or before the clock was set back, so set it again.
            timing.set_timer(table, timer.task, timer.number, timer.deadline)
    return table.game.victory != victory_before


def announce_overdue(table: Table) -> None:
    for timer in overdue(table):
        # An item that has a timer is frozen, or is about to be announced anyway.
        if not table.timers.find(timer.task, timer.number):
            _announce_ready(table, timer)


def _announce_ready(table: Table, timer: Timer) -> None:
    holder = Holder.ENTRY if timer.task is Task.RESOLVE else Holder.OPPORTUNITY
    table.post(Ready(Account(holder, timer.number)))


def settle_now(table: Table, task: Task, number: int, deadline: int) -> None:
    timer = table.timers.find(task, number)  # a frozen item has one, which counts its failures
    _attempt(table, timer or Timer(task, number, deadline, deadline), _settle)


def _attempt(table: Table, timer: Timer, handler: Handler) -> None:
    """Run one timer's handler. A failure rolls back only this item, to be retried later (T4)."""
    game = table.game
    try:
        with table.sql.savepoint():
            table.timers.clear(timer.number, timer.task)
            handler(table, timer)
    except Exception as error:
        if is_disk_error(error):
            raise  # not this item's fault, and what follows it must not go first
        table.game = game
        _freeze(table, timer, error)


def _freeze(table: Table, timer: Timer, error: Exception) -> None:
    """Schedule a retry. On the first failure, also freeze the item and announce that."""
    minutes = _RETRY_MINUTES[min(timer.failures, len(_RETRY_MINUTES) - 1)]
    later = (table.now if timer.task is Task.NEXT_SEASON else table.time) + minutes * clock.MINUTE
    table.timers.put(timer._replace(due_at=later, failures=timer.failures + 1))
    what = f"Server {table.game.server_id}: could not {timer.task} #{timer.number}"
    if timer.failures:
        log.warning("%s (%r). Next try in %d min.", what, error, minutes)
        return
    log.error("%s. Next try in %d min.", what, minutes, exc_info=error)
    if timer.task is Task.RESOLVE:
        about = Account(Holder.ENTRY, timer.number)
        table.market.freeze(timer.number)
        table.record(Deed.FREEZE, entry=timer.number)
        table.to_review.update(table.stakes.holders())  # Entries may now end out of order
    elif timer.task is Task.CLOSE:
        about = Account(Holder.OPPORTUNITY, timer.number)
        table.opportunities.freeze(timer.number)
        table.record(Deed.FREEZE, opportunity=timer.number)
    elif timer.task in (Task.PAYDAY, Task.NEXT_SEASON):
        about = FIRM
    else:
        return
    table.cards.mark_stale(about)
    table.post(Frozen(about))


def reach_deadline(table: Table, timer: Timer) -> None:
    if timer.failures:
        _settle(table, timer)
    elif until := _grace_until(table, timer):
        _grant_grace(table, timer, until)
    elif table.settings.auto_settle:
        _settle(table, timer)
    else:  # someone must settle it by command (T2)
        _announce_ready(table, timer)


def _settle(table: Table, timer: Timer) -> None:
    if timer.task is Task.RESOLVE:
        entry = lookups.entry(table, timer.number)
        table.sql.expect_players(len(entry.parties))
        parties = {one.person: one for one in table.players.numbered(entry.parties).values()}
        entry, changes = market_rules.resolve_sale(entry, parties, table.settings)
        sales.end(table, entry, changes, records.Resolved(entry.status, entry.revealed_seed))
    else:
        opportunity = lookups.opportunity(table, timer.number)
        opportunities.close(table, opportunity, opportunity_rules.Closed)


def _grace_until(table: Table, timer: Timer) -> int | None:
    """Return the new deadline for one that passed during an outage, if it gets grace (D2)."""
    if not (table.settings.grace_hours and table.now - timer.due_at > clock.OUTAGE):
        return None
    until, end = table.now + clock.hours(table.settings.grace_hours), table.game.hard_end
    if end is None or until <= end:
        return until
    # Nothing outlives a league's season, and a close at its very end would reward sniping (L4).
    return end if timer.task is Task.RESOLVE and end > table.now else None


def _grant_grace(table: Table, timer: Timer, until: int) -> None:
    if timer.task is Task.RESOLVE:
        entry = replace(lookups.entry(table, timer.number), ends_at=until)
        record = sales.move_end_date(table, entry, schedule.GraceGiven(until))
    else:
        opportunity = lookups.opportunity(table, timer.number).closing(until)
        table.opportunities.save(opportunity)
        timing.schedule_opportunity(table, opportunity)
        table.cards.mark_stale(opportunity.escrow)
        record = table.record(schedule.GraceGiven(until), opportunity=timer.number)
    table.publish(News, record)


def remind(table: Table, timer: Timer) -> None:
    """Announce that an Opportunity will soon close (T3)."""
    opportunity = lookups.opportunity(table, timer.number)
    if table.now < opportunity.closes_at:
        table.opportunities.save(replace(opportunity, reminded=True))
        table.post(Reminder(opportunity.escrow, [opportunity.closes_at]))


def warn(table: Table, timer: Timer) -> None:
    """Warn once more, near the End Date, of the risks that still stand (T5)."""
    entry = lookups.entry(table, timer.number)
    if table.now < entry.ends_at:
        table.to_review |= entry.parties
        risks.review(table, remind_of=entry.number)


def lapse_offer(table: Table, timer: Timer) -> None:
    trades.lapse(table, lookups.offer(table, timer.number), Lapse.TIME)
