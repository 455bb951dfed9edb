"""Stopping the clock (D1), and starting over (D8)."""

from dataclasses import replace

from actions import market, opportunities, settling, timing
from actions.action import atomic
from actions.firm import decree
from actions.table import Table, new_seed
from rules.clock import When
from rules.log import Deed, Record
from rules.refusal import Refusal
from rules.values import read_reason
from storage import games, players, timers
from storage import market as stored_market
from storage import opportunities as stored_opportunities
from storage.outbox import Topic

_ENDED = "The dynasty has ended."


@atomic(firm=True)
def pause(table: Table, reason: str) -> Record:
    reason = read_reason(reason)
    if table.game.paused_at is not None:
        raise Refusal(
            "The game is in Hiatus already, since {since}. `/firm resume` ends it.",
            since=When(table.game.paused_at),
        )
    settling.settle_ready(table)
    table.save_game(paused_at=table.now)
    timers.pause(table.sql, table.game)
    table.touch_open_cards()
    return decree(table, Deed.PAUSE, reason)


@atomic(firm=True)
def resume(table: Table) -> Record:
    if table.game.paused_at is None:
        raise Refusal("The game is not in Hiatus, so there is nothing to resume.")
    length = max(table.now - table.game.paused_at, 0)  # the host's clock may have been set back
    table.save_game(paused_at=None)
    timers.resume(table.sql, table.game, length)
    table.wakeup.due(table.now)
    table.touch_open_cards()
    opportunity = stored_opportunities.current(table.sql, table.game)
    if opportunity and opportunity.reminded and length and opportunity.closes_at > table.now:
        opportunity = replace(opportunity, reminded=False)  # T3: it has a new closing time
        stored_opportunities.save(table.sql, table.game, opportunity)
        timing.time_opportunity(table, opportunity)
    return decree(table, Deed.RESUME, None, later_ms=length)


def new_dynasty(table: Table, name: str) -> Record:
    sql, old = table.sql, table.game
    settling.settle_ready(table)
    for entry in stored_market.open_entries(sql, old):
        market.cancel(table, entry, _ENDED)
    if opportunity := stored_opportunities.current(sql, old):
        opportunities.cancel(table, opportunity, _ENDED)
    table.record(Deed.END_DYNASTY)
    table.announce(Topic.STANDINGS)
    timers.clear(sql, old, 0, timers.Task.PAYDAY)
    players.drop_forgotten_hashes(sql, old)
    table.save_game(ended_at=table.now, paused_at=None, secret="")

    seeds = new_seed(table.chance), new_seed(table.chance)
    table.game = games.start(sql, old.server_id, name, old.settings, table.now, *seeds)
    timing.time_payday(table, after=table.now)
    return decree(table, Deed.START_DYNASTY, None, dynasty=table.game.dynasty)
