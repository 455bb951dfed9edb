"""What the bot does as a season ends: the notice, the roll call and the last day (G4)."""

from dataclasses import replace

from actions import players
from actions.core import lookups, timing
from actions.core.table import Table
from rules import schedule
from rules.channel import News, SeasonEnding
from rules.log import Deed
from rules.players import Standing
from storage.core.timers import Timer


def count_grace_from(table: Table, paused_at: int) -> None:
    """Recount recent grace from `paused_at`, after a victory in an outage has backdated the Hiatus.

    Otherwise the resume would add the outage to those deadlines a second time.
    """
    for record in table.log.since(paused_at, Deed.GRACE) if table.settings.grace_hours else ():
        until = paused_at + schedule.GraceGiven.of(record).until - record.at
        if record.entry:
            entry = replace(lookups.entry(table, record.entry), ends_at=until)
            table.market.set_end_date(entry)
            timing.schedule_entry(table, entry)
        else:
            opportunity = replace(lookups.opportunity(table, record.opportunity), closes_at=until)
            table.opportunities.save(opportunity)
            timing.schedule_opportunity(table, opportunity)


def idle_departed(table: Table) -> None:
    """Idle those who have left the server, so that they cannot win (G4)."""
    for user_id in table.departed:
        if (player := table.find_player(user_id)) and not player.idle:
            table.publish(News, table.record(Deed.LEFT, subject=player.person))
            players.go_idle(table, player, Standing.FIRM_IDLED)


def announce(table: Table, timer: Timer) -> None:
    idle_departed(table)
    if (end := table.game.season_ends_at) and table.now < end:
        table.post(SeasonEnding(items=[end]))
