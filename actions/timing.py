"""Sets the timers that follow from an Entry, an Opportunity or a setting."""

from actions.table import Table
from rules import clock
from rules.market import Entry
from rules.opportunities import Opportunity
from storage import market, opportunities, timers
from storage.timers import Task

# Full dishes cost a player something, so their warning stays even when reminders are off.
_WARNING_MINUTES = 60


def time_entry(table: Table, entry: Entry) -> None:
    table.set_timer(Task.RESOLVE, entry.number, entry.due_at)
    _time_warning(table, entry)


def time_opportunity(table: Table, opportunity: Opportunity) -> None:
    table.set_timer(Task.CLOSE, opportunity.number, opportunity.closes_at)
    _time_reminder(table, opportunity)


def time_payday(table: Table, after: int) -> None:
    timers.clear(table.sql, table.game, 0, Task.PAYDAY)
    if table.settings.payday_hours:
        # Not `set_timer`: a missed payday keeps its place among the deadlines around it.
        moment = after + clock.hours(table.settings.payday_hours)
        table.put_timer(timers.Timer(Task.PAYDAY, 0, moment, moment))


def follow_setting(table: Table, name: str) -> None:
    """Bring the timers in line with a setting that has just changed."""
    if name == "payday_hours":
        time_payday(table, table.time)
    settling_now = name == "auto_settle" and table.settings.auto_settle
    if settling_now or name == "reminder_minutes":
        for entry in market.open_entries(table.sql, table.game):
            if not entry.frozen:
                (time_entry if settling_now else _time_warning)(table, entry)
        opportunity = opportunities.current(table.sql, table.game)
        if opportunity and not opportunity.frozen:
            (time_opportunity if settling_now else _time_reminder)(table, opportunity)


def _time_warning(table: Table, entry: Entry) -> None:
    lead = (table.settings.reminder_minutes or _WARNING_MINUTES) * clock.MINUTE
    table.set_timer(Task.WARN, entry.number, entry.ends_at - lead)


def _time_reminder(table: Table, opportunity: Opportunity) -> None:
    timers.clear(table.sql, table.game, opportunity.number, Task.REMIND)
    if table.settings.reminder_minutes and not opportunity.reminded:
        lead = table.settings.reminder_minutes * clock.MINUTE
        table.set_timer(Task.REMIND, opportunity.number, opportunity.closes_at - lead)
