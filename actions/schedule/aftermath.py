"""What follows every action or settlement, in the same transaction."""

from actions import opportunities
from actions.core.table import Table
from actions.house import trades
from actions.market import risks
from actions.season import league, victory
from rules.core import clock
from rules.house.records import Lapse
from rules.market.risks import Risk


def follow_up(table: Table) -> list[Risk]:
    """Check for a winner, lapsed offers and an Opportunity to open. Return the risks to report."""
    victory.look_for_winner(table, table.time)  # first, as it names the latest record as its cause
    league.stop_waiting(table)
    if renamed := table.renamed:
        table.renamed = set()
        trades.lapse_all(table, Lapse.RENAMED, table.offers.open_naming(renamed))
    if _is_time_to_open(table):
        with table.as_the_bot():
            opportunities.open_next(table)
    return risks.review(table)


def _is_time_to_open(table: Table) -> bool:
    """Return whether to open an Opportunity (G5). After an outage, overdue work goes first."""
    return (
        table.settings.auto_open
        and table.game.paused_at is None
        and not table.opportunities.is_one_open()
        and not _would_outlive_the_season(table)
        and not table.timers.is_one_due(table.now)
        and table.players.is_one_active()
    )


def _would_outlive_the_season(table: Table) -> bool:
    end = table.game.hard_end
    return end is not None and table.now + clock.hours(table.settings.opportunity_hours) > end
