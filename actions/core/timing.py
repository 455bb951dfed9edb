"""Sets the timers that follow from an Entry, an Opportunity or a setting."""

from dataclasses import replace

from actions.core.table import Table
from rules.core import clock
from rules.market.sales import Entry
from rules.opportunities import Opportunity
from storage.core.timers import Task, Timer
from storage.stores import Stores

# Full dishes cost a player something, so their warning stays even when reminders are off.
_WARNING_MINUTES = 60
# The timers of a season's end, and how long before that end each is due.
BEFORE_THE_END = {Task.ENDING: clock.DAY, Task.ROLL_CALL: 10 * clock.MINUTE, Task.VICTORY: 0}


def schedule_entry(table: Table, entry: Entry) -> None:
    set_timer(table, Task.RESOLVE, entry.number, entry.due_at)
    _schedule_warning(table, entry)


def schedule_opportunity(table: Table, opportunity: Opportunity) -> None:
    set_timer(table, Task.CLOSE, opportunity.number, opportunity.closes_at)
    _schedule_reminder(table, opportunity)


def schedule_payday(table: Table, after: int) -> None:
    table.timers.clear(0, Task.PAYDAY)
    if table.settings.payday_hours:
        # Not `set_timer`: a missed payday keeps its place among the deadlines around it.
        moment = after + clock.hours(table.settings.payday_hours)
        table.timers.put(Timer(Task.PAYDAY, 0, moment, moment))


def set_last_day(table: Table, moment: int | None) -> None:
    """Change when the season ends, and reset its timers. Nothing else may set `last_day` (G4)."""
    table.save_game(replace(table.game, last_day=moment))
    table.timers.clear(0, *BEFORE_THE_END)
    if (end := table.game.season_ends_at) is not None:
        for task, lead in BEFORE_THE_END.items():
            set_timer(table, task, 0, end - lead)
    table.cards.mark_open_stale()  # a card says whether it ends too late to count


def stop_the_clock(table: Table, at: int) -> None:
    """Start a Hiatus at the given moment (D1)."""
    table.save_game(replace(table.game, paused_at=at))
    table.timers.pause()
    table.cards.mark_open_stale()


def next_payday(table: Stores) -> int | None:
    timer = table.timers.find(Task.PAYDAY) if table.game.settings.payday_hours else None
    return timer.due_at if timer else None


def payday_to_come(stores: Stores) -> int | None:
    """Return the time of the next payday, or None if the season ends first."""
    moment = next_payday(stores)
    return None if not moment or stores.game.is_over or stores.game.is_too_late(moment) else moment


def schedule_reminders(table: Table) -> None:
    """Reset every warning and reminder timer, after `reminder_minutes` has changed."""
    for entry in table.market.open_entries():
        if not entry.frozen:
            _schedule_warning(table, entry)
    opportunity = table.opportunities.current()
    if opportunity and not opportunity.frozen:
        _schedule_reminder(table, opportunity)


def set_timer(table: Table, task: Task, number: int, deadline: int) -> None:
    """Set a timer. A past deadline is due now, so that it is not mistaken for an outage (D2)."""
    table.timers.put(Timer(task, number, max(deadline, table.time), deadline))


def _schedule_warning(table: Table, entry: Entry) -> None:
    lead = (table.settings.reminder_minutes or _WARNING_MINUTES) * clock.MINUTE
    set_timer(table, Task.WARN, entry.number, entry.ends_at - lead)


def _schedule_reminder(table: Table, opportunity: Opportunity) -> None:
    table.timers.clear(opportunity.number, Task.REMIND)
    if table.settings.reminder_minutes and not opportunity.reminded:
        lead = table.settings.reminder_minutes * clock.MINUTE
        set_timer(table, Task.REMIND, opportunity.number, opportunity.closes_at - lead)
