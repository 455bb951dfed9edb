"""Sets the timers that follow from an Entry, an Opportunity or a setting."""

from dataclasses import replace

from actions.core import gathering, lookups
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


def move_end_date(table: Table, entry: Entry) -> None:
    table.market.set_end_date(entry)
    schedule_entry(table, entry)
    table.cards.mark_stale(entry.escrow)
    table.to_review |= entry.parties  # their Entries may now end in another order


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
    if end := table.game.hard_end:
        for number in (one for one, ends_at in table.market.end_dates().items() if ends_at > end):
            move_end_date(table, replace(lookups.entry(table, number), ends_at=end))
    table.cards.mark_open_stale()  # a card says whether it ends too late to count


def stop_the_clock(table: Table, at: int) -> None:
    """Start a Hiatus at the given moment (D1)."""
    table.save_game(replace(table.game, paused_at=at))
    gathering.round_up(table, table.now)
    table.timers.pause()
    table.cards.mark_open_stale()


def start_break(table: Table, ended_at: int) -> None:
    """In a league, stop play and count down to the next season. Otherwise do nothing (L3)."""
    if hours := table.settings.break_hours:
        if table.game.paused_at is None:
            stop_the_clock(table, ended_at)
        else:  # as after an undo. The Firm is mending something, so it gets a whole break
            ended_at = table.now
        set_next_season(table, ended_at + clock.hours(hours))


def set_next_season(table: Table, moment: int | None, held_at: int | None = None) -> None:
    """Set, hold or cancel the countdown to the next season."""
    table.save_game(replace(table.game, next_season_at=moment, break_held_at=held_at))
    table.timers.clear(0, Task.NEXT_SEASON)
    if moment is not None and held_at is None:
        set_timer(table, Task.NEXT_SEASON, 0, moment)


def next_payday(table: Stores) -> int | None:
    timer = table.timers.find(Task.PAYDAY) if table.game.settings.payday_hours else None
    return timer.due_at if timer else None


def payday_to_come(stores: Stores) -> int | None:
    """Return the time of the next payday, or None if the season ends first."""
    moment, game = next_payday(stores), stores.game
    is_off = not moment or game.is_over or game.is_too_late(moment) or moment == game.hard_end
    return None if is_off else moment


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
