"""The timed work of `digest`: the day's story, and the roundups (L6)."""

from actions.core import gathering, timing
from actions.core.table import Table
from rules import digest as rules
from rules.channel import Story
from rules.core import clock
from rules.log import Deed
from storage.core.timers import Task, Timer


def restart(table: Table) -> None:
    """Start or stop the daily posts, as a dynasty begins or `digest` changes."""
    gathering.round_up(table, table.now)
    table.timers.clear(0, Task.STORY)
    if table.settings.digest:
        table.digests.set_told(table.log.last_number())
        timing.set_timer(table, Task.STORY, 0, table.time + clock.DAY)


def tell_story(table: Table, timer: Timer) -> None:
    """Post the story of all that has happened since the last one, if anything has."""
    next_due = rules.next_story(timer.deadline, table.now)
    if timer.due_at < table.now and table.timers.is_one_due(table.now):
        # After an outage all else goes first. A deadline in the future also loses every tie (T1).
        table.timers.put(Timer(Task.STORY, 0, table.now, next_due))
        return
    timing.set_timer(table, Task.STORY, 0, next_due)
    end = table.game.season_ends_at
    if end is not None and end <= table.now:  # the victory is about to tell it
        return
    after, last = table.digests.told(), table.log.last_number()
    closes = (table.log.get(n, most=0) for n in table.digests.numbers(after, last, Deed.CLOSE))
    if rules.PLAY & table.digests.count_deeds(after, last).keys() or any(
        close.subject for close in closes
    ):
        table.digests.set_told(last)
        table.post(Story(items=[after, last]))


def round_up(table: Table, timer: Timer) -> None:
    gathering.round_up(table, table.now)
