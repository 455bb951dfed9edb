"""Sets the timers that follow from an Entry, an Opportunity or a setting."""

from dataclasses import replace

from actions.table import Table
from rules import clock
from rules.market import Entry
from rules.opportunities import Opportunity
from storage.stores import Stores
from storage.timers import Task, Timer

# Full dishes cost a player something, so their warning stays even when reminders are off.
_WARNING_MINUTES = 60


def time_entry(table: Table, entry: Entry) -> None:
    set_timer(table, Task.RESOLVE, entry.number, entry.due_at)
    _time_warning(table, entry)


def time_opportunity(table: Table, opportunity: Opportunity) -> None:
    set_timer(table, Task.CLOSE, opportunity.number, opportunity.closes_at)
    _time_reminder(table, opportunity)


def time_payday(table: Table, after: int) -> None:
    table.timers.clear(0, Task.PAYDAY)
    if table.settings.payday_hours:
        # Not `set_timer`: a missed payday keeps its place among the deadlines around it.
        moment = after + clock.hours(table.settings.payday_hours)
        table.timers.put(Timer(Task.PAYDAY, 0, moment, moment))


def start_last_day(table: Table) -> None:
    """G4: `goal_days` from now."""
    days = table.settings.goal_days
    time_last_day(table, table.time + clock.hours(24 * days) if days else None)


def time_last_day(table: Table, moment: int | None) -> None:
    table.save_game(replace(table.game, last_day=moment))
    table.timers.clear(0, Task.VICTORY)
    if moment is not None:
        set_timer(table, Task.VICTORY, 0, moment)


def stop_the_clock(table: Table, at: int) -> None:
    """D1: start a Hiatus."""
    table.save_game(replace(table.game, paused_at=at))
    table.timers.pause()
    table.cards.touch_open()


def next_payday(table: Stores) -> int | None:
    timer = table.timers.find(Task.PAYDAY) if table.game.settings.payday_hours else None
    return timer.due_at if timer else None


def time_reminders(table: Table) -> None:
    """After a change of `reminder_minutes`."""
    for entry in table.market.open_entries():
        if not entry.frozen:
            _time_warning(table, entry)
    opportunity = table.opportunities.current()
    if opportunity and not opportunity.frozen:
        _time_reminder(table, opportunity)


def set_timer(table: Table, task: Task, number: int, deadline: int) -> None:
    # A deadline that is past already is due now. That way it is not taken for an outage (D2).
    table.timers.put(Timer(task, number, max(deadline, table.time), deadline))


def _time_warning(table: Table, entry: Entry) -> None:
    lead = (table.settings.reminder_minutes or _WARNING_MINUTES) * clock.MINUTE
    set_timer(table, Task.WARN, entry.number, entry.ends_at - lead)


def _time_reminder(table: Table, opportunity: Opportunity) -> None:
    table.timers.clear(opportunity.number, Task.REMIND)
    if table.settings.reminder_minutes and not opportunity.reminded:
        lead = table.settings.reminder_minutes * clock.MINUTE
        set_timer(table, Task.REMIND, opportunity.number, opportunity.closes_at - lead)
