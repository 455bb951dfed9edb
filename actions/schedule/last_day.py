"""What happens at the moment when a season ends (G4, L4)."""

from actions import opportunities
from actions.core import lookups
from actions.core.table import Table
from actions.market import sales
from actions.schedule import season_end, settling
from actions.season import research, victory
from rules.log import SEASON_ENDED
from storage.core.timers import Task, Timer


def decide(table: Table, timer: Timer) -> None:
    """Name the winner. In a league, everything that is still open or unresearched comes first."""
    season_end.idle_departed(table)
    if table.game.hard_end:
        if _resolve_an_entry(table):
            table.timers.put(timer)  # one at a time, so that a large game shares the writer
            return
        _end_the_opportunity(table)
        if table.settings.research:
            research.research_what_is_left(table)
    # A retry keeps the last day's time. One that passed under a withdrawn victory is due later.
    victory.end_last_day(table, timer.deadline if timer.failures else timer.due_at)


def _resolve_an_entry(table: Table) -> bool:
    """Resolve the open Entry that ends first. Return False if there was none."""
    if not (number := table.market.first_to_end()):
        return False
    settling.settle_now(table, Task.RESOLVE, number, table.now)
    if (entry := lookups.entry(table, number)).is_open:  # it froze, and the season cannot wait
        sales.cancel(table, entry, SEASON_ENDED)
    return True


def _end_the_opportunity(table: Table) -> None:
    """Close it if its time is up. Otherwise cancel it: closing would hand it to the last to raise."""
    opportunity = table.opportunities.current()
    if opportunity and not table.game.is_too_late(opportunity.closes_at):
        settling.settle_now(table, Task.CLOSE, opportunity.number, opportunity.closes_at)
    if opportunity := table.opportunities.current():
        opportunities.cancel(table, opportunity, SEASON_ENDED)
