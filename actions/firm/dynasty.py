"""Pausing and resuming the game, and starting a new dynasty (D1, D8)."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from actions import opportunities
from actions.core import timing
from actions.core.action import atomic
from actions.core.decrees import record_and_announce
from actions.core.table import Table, new_seed
from actions.house import scheduled, trades
from actions.market import sales
from actions.previews import await_confirm
from actions.schedule import digest, settling
from actions.season import league, victory
from rules.channel import Standings
from rules.core.clock import DAY, When
from rules.core.game import SEASON_NAME, Game
from rules.core.people import Person
from rules.core.refusal import Refusal
from rules.core.sentences import N_, Sentence
from rules.core.values import read_name, read_reason
from rules.firm import records
from rules.house.steps import bacteria_in
from rules.log import DYNASTY_ENDED, Deed, Record
from storage.core import games
from storage.core.timers import Timer


@atomic(firm=True)
def pause(table: Table, reason: str) -> Record:
    """Start a Hiatus. Overdue items awaiting manual settlement stay open, as they may be disputed."""
    reason = read_reason(reason)
    if table.game.next_season_at:
        return record_and_announce(table, league.hold(table), reason)
    if table.game.paused_at is not None:
        step, since = N_("`/firm resume` ends it."), When(table.game.paused_at)
        raise Refusal("The game is in Hiatus already, since {since}.", step, since=since)
    timing.stop_the_clock(table, table.now)
    return record_and_announce(table, Deed.PAUSE, reason)


@atomic(firm=True)
def resume(table: Table) -> Record:
    if table.game.next_season_at:
        return record_and_announce(table, league.go_on(table), None)
    if table.game.paused_at is None:
        raise Refusal("The game is not in Hiatus, so there is nothing to resume.")
    length = max(table.now - table.game.paused_at, 0)  # the host's clock may have been set back
    table.save_game(replace(table.game, paused_at=None))
    table.timers.resume(length)
    timing.set_last_day(table, table.game.last_day and table.game.last_day + length)
    table.wakeup.due(table.now)
    opportunity = table.opportunities.current()
    if opportunity and opportunity.reminded and length and opportunity.closes_at > table.now:
        opportunity = replace(opportunity, reminded=False)  # remind again of the new time (T3)
        table.opportunities.save(opportunity)
        timing.schedule_opportunity(table, opportunity)
    record = record_and_announce(table, records.Resumed(length), None)
    if table.settings.auto_settle:  # it may have been turned on during the Hiatus
        settling.settle_overdue(table)
    else:  # post the overdue notices that were skipped during the Hiatus (T2)
        settling.announce_overdue(table)
    return record


def begin_next_season(table: Table, timer: Timer) -> None:
    """End a league's break, unless nobody would play: then the first to sign up does (L3)."""
    if table.players.next_season():
        new_dynasty(table, str(Sentence(SEASON_NAME, number=table.game.dynasty + 1)))
    else:
        table.save_game(replace(table.game, next_season_at=table.game.paused_at))


def new_dynasty(table: Table, name: str, winner: int | None = None) -> Record:
    table.sql.expect_players(table.players.count())
    old, is_league = table.game, bool(table.settings.break_hours)
    playing = table.players.next_season() if is_league else {}
    staying, suspended = (
        (table.players.suspensions(), []) if is_league else ([], table.players.suspended())
    )
    while settling.settle_overdue(table):  # a victory interrupts it, so repeat until all is settled
        pass
    table.game = replace(table.game, ended_at=table.now)
    sales.cancel_all(table, DYNASTY_ENDED)
    if opportunity := table.opportunities.current():
        opportunities.cancel(table, opportunity, DYNASTY_ENDED)
    trades.lapse_with_the_dynasty(table)
    if winner is not None:
        victory.name_winner(table, table.player(winner).person)
    table.record(Deed.END_DYNASTY)
    table.post(Standings())
    table.timers.clear_all()
    table.confirmations.clear()
    table.players.drop_forgotten_hashes()
    table.save_game(replace(table.game, paused_at=None, next_season_at=None, secret=""))

    house_rules, seeds = table.house_rules.all(), partial(new_seed, table.chance)
    table.game = games.start(table.sql, old.server_id, name, old.settings, table.now, seeds)
    # The hash by which a forgotten player stays suspended needs the key that it was made with.
    secret = old.secret if any(keyed_hash for _, keyed_hash in staying) else table.game.secret
    table.save_game(replace(table.game, style=old.style, secret=secret))
    for rule in house_rules:
        table.house_rules.put(rule)
        scheduled.schedule(table, rule, after=table.time)
    digest.restart(table)
    timing.schedule_payday(table, after=table.now)
    days = table.settings.goal_days
    timing.set_last_day(table, table.time + days * DAY if days else None)
    started = records.DynastyStarted(
        table.game.dynasty,
        [person.number for person in suspended],
        old.paused_at is not None and not old.next_season_at,
        len(playing),
    )
    return record_and_announce(
        table, started, None, league.seat(table, playing, staying), involving=suspended
    )


@dataclass(frozen=True, slots=True)
class DynastyPreview:
    token: str
    game: Game
    name: str
    open_entries: int
    open_opportunity: bool
    overdue: int = 0  # of those, how many would be settled and not cancelled
    suspended: Sequence[Person] = ()
    winner: Person | None = None  # named by hand
    won_by: Sequence[Person] = ()  # as things stand
    numbered_rules: Sequence[str] = ()  # house rules that name a Bacterium by its number


@atomic(firm=True, on_a_copy=True)
def preview_new_dynasty(table: Table, name: str, winner: int | None = None) -> DynastyPreview:
    name = read_name(name, Sentence("A dynasty's name"))
    arguments = {"name": name, "winner": winner}
    return DynastyPreview(
        await_confirm(table, Deed.START_DYNASTY, arguments, dynasty_effect(table)),
        table.game,
        name,
        open_entries=table.market.count_open(),
        open_opportunity=table.opportunities.current() is not None,
        overdue=len(settling.overdue(table)),
        suspended=[] if table.settings.break_hours else table.players.suspended(),
        winner=None if winner is None else table.player(winner).person,
        won_by=victory.winners(table),
        numbered_rules=[one.name for one in table.house_rules.all() if any(bacteria_in(one.steps))],
    )


def dynasty_effect(table: Table) -> str:
    """Serialise what a new dynasty's preview warns of, so that Confirm can tell if it changed."""
    overdue = [timer[:2] for timer in settling.overdue(table)]
    suspended = [person.number for person in table.players.suspended()]
    return json.dumps([overdue, suspended, table.game.paused_at, table.settings.joining])
