"""Stopping the clock (D1), and starting over (D8)."""

from dataclasses import replace
from functools import partial

from actions import opportunities
from actions.core import timing
from actions.core.action import atomic
from actions.core.table import Table, new_seed
from actions.firm.settings import decree
from actions.house import trades
from actions.market import sales
from actions.schedule import settling
from actions.season import victory
from rules.channel import Standings
from rules.core.clock import When
from rules.core.refusal import Refusal
from rules.core.values import read_reason
from rules.firm import records
from rules.log import Deed, Record
from storage.core import games

_ENDED = "The dynasty has ended."


@atomic(firm=True)
def pause(table: Table, reason: str) -> Record:
    """What waits past its deadline with `auto_settle` off goes on waiting: it may be in dispute."""
    reason = read_reason(reason)
    if table.game.paused_at is not None:
        raise Refusal(
            "The game is in Hiatus already, since {since}.",
            "`/firm resume` ends it.",
            since=When(table.game.paused_at),
        )
    timing.stop_the_clock(table, table.now)
    return decree(table, Deed.PAUSE, reason)


@atomic(firm=True)
def resume(table: Table) -> Record:
    if table.game.paused_at is None:
        raise Refusal("The game is not in Hiatus, so there is nothing to resume.")
    length = max(table.now - table.game.paused_at, 0)  # the host's clock may have been set back
    table.save_game(replace(table.game, paused_at=None))
    table.timers.resume(length)
    timing.set_last_day(table, table.game.last_day and table.game.last_day + length)
    table.wakeup.due(table.now)
    opportunity = table.opportunities.current()
    if opportunity and opportunity.reminded and length and opportunity.closes_at > table.now:
        opportunity = replace(opportunity, reminded=False)  # T3: it has a new closing time
        table.opportunities.save(opportunity)
        timing.time_opportunity(table, opportunity)
    record = decree(table, records.Resumed(length), None)
    if table.settings.auto_settle:  # it may have been turned on during the Hiatus
        settling.settle_overdue(table)
    else:  # T2: what had not been posted by the Hiatus was left out
        settling.announce_overdue(table)
    return record


def new_dynasty(table: Table, name: str, winner: int | None = None) -> Record:
    table.players.reaching_all()
    old, suspended = table.game, table.players.suspended()
    while settling.settle_overdue(table):  # a victory stops it, but here the rest is due too
        pass
    sales.cancel_all(table, _ENDED)
    if opportunity := table.opportunities.current():
        opportunities.cancel(table, opportunity, _ENDED)
    trades.lapse_with_the_dynasty(table)
    if winner is not None:
        victory.name_winner(table, table.player(winner).person)
    table.record(Deed.END_DYNASTY)
    table.post(Standings())
    table.timers.clear_all()
    table.confirmations.clear()
    table.players.drop_forgotten_hashes()
    table.save_game(replace(table.game, ended_at=table.now, paused_at=None, secret=""))

    house_rules, seeds = table.house_rules.all(), partial(new_seed, table.chance)
    table.game = games.start(table.sql, old.server_id, name, old.settings, table.now, seeds)
    for rule in house_rules:
        table.house_rules.put(rule)
    timing.time_payday(table, after=table.now)
    timing.start_last_day(table)
    started = records.DynastyStarted(
        table.game.dynasty, [person.number for person in suspended], old.paused_at is not None
    )
    return decree(table, started, None, involving=suspended)
