"""A player's own Atomic Actions: joining, idling, notices, discarding and being forgotten."""

import hmac
from dataclasses import replace
from typing import NamedTuple

from actions import opportunities, profiles
from actions.core import lookups, naming, permissions
from actions.core.action import atomic
from actions.core.table import Table
from actions.house import trades
from actions.market import sales
from actions.previews import Preview, await_confirm, preview
from actions.season import league, research
from rules import players as rules
from rules.channel import News
from rules.core.books import Holder
from rules.core.limits import MAX_FORMER_PLAYERS
from rules.core.people import Notify, Person
from rules.core.refusal import Refusal
from rules.core.sentences import N_
from rules.core.settings import AGAR, WEALTH
from rules.house.records import Lapse
from rules.log import Deed, Record
from rules.players import Player, Standing
from storage.core import erasure


@atomic()
def join(table: Table) -> profiles.Profile:
    if table.game.next_season_at:
        former = table.players.forgotten(keyed_hash(table, table.user_id))
        league.sign_up(table, table.players.find(table.person.number) or former)
        return profiles.Profile(table.game, Player(table.person), selling=None, bid=0)
    if table.players.find(table.person.number):
        step = N_("`/profile` shows what you hold.")
        raise Refusal("You have already joined this dynasty.", step)
    forgotten = enrol(table, table.person)
    changes = rules.join(table.person, table.settings, table.genes(), forgotten=forgotten)
    permissions.check_may_join(table.caller, table.game, table.now)
    permissions.check_running(table.game)  # last: its refusal says that waiting is enough
    table.publish(News, table.record(Deed.JOIN, changes))
    return profiles.of_player(table, table.player(table.user_id))


@atomic()
def idle(table: Table) -> profiles.Profile:
    player = table.active_player()
    table.publish(News, table.record(Deed.IDLE))
    go_idle(table, player, Standing.SELF_IDLED)
    after = table.player(table.user_id)
    returned = {one: back for one in (AGAR, WEALTH) if (back := after.has(one) - player.has(one))}
    return replace(profiles.of_player(table, after), returned=returned)


@atomic()
def unidle(table: Table) -> None:
    player = table.player(table.user_id)
    # In a Hiatus, do not tell an active player that they can act, nor in a break an idle one to wait.
    if not player.idle or table.game.next_season_at:
        permissions.check_running(table.game)
    rules.check_return(player, table.settings, table.time)
    permissions.check_running(table.game)
    set_standing(table, player.person, Standing.ACTIVE)
    table.publish(News, table.record(Deed.UNIDLE))


def _listener(table: Table) -> Person:
    """Return the caller if notices can reach them: a player, or one who has signed up (L3)."""
    return table.person if table.plays_next(table.user_id) else table.player(table.user_id).person


@atomic()
def notify(table: Table, mode: Notify) -> Notify:
    table.people.set_notify(_listener(table), mode)
    return mode


class Notices(NamedTuple):
    mode: Notify
    new_items: bool  # whether they are mentioned on each new Entry and Opportunity


@atomic()
def choose_notices(table: Table, mode: Notify | None, new_items: bool | None) -> Notices:
    """Change the caller's notification choices. None leaves a choice as it is."""
    person = _listener(table)
    if mode is not None:
        notify(mode).work(table)
    if new_items is not None:
        table.people.set_new_items(person, new_items)
    return Notices(mode or person.notify, table.people.wants_new_items(person))


def discard(table: Table, bacterium: int) -> Record:
    return table.record(Deed.DISCARD, rules.discard(table.active_player(), bacterium))


def forget(table: Table) -> Record:
    """Erase the caller, even in a Hiatus, and even a non-player, whom a reason may name (D7)."""
    record = table.record(Deed.FORGET)
    if player := table.players.find(table.person.number):
        # Forgetting starts no wait of its own: they may join again at once.
        go_idle(table, player, player.standing if player.idle else Standing.FIRM_IDLED)
        table.players.set_forgotten_hash(player.person, keyed_hash(table, table.user_id))
        naming.redraw_cards_of(table, player.person)
        trades.lapse_all(table, Lapse.FORGOTTEN, table.offers.open_of(table.person))
    table.wakeup.erased = (table.person.number, table.user_id)
    erasure.erase_person(table.sql, table.game.server_id, table.user_id)
    return record


def enrol(table: Table, person: Person) -> bool:
    """Add a player who holds nothing. Return whether they were forgotten in this dynasty (D7)."""
    player = Player(person)
    former = table.players.forgotten(keyed_hash(table, person.user_id))
    if former:
        if table.players.count_former() > MAX_FORMER_PLAYERS:
            raise Refusal(
                "This dynasty has over {limit:,} former {players}, so whoever has been forgotten in "
                "it cannot join it again.",
                N_("{The Firm} can start the next with `/firm new-dynasty`."),
                limit=MAX_FORMER_PLAYERS,
            )
        table.players.set_forgotten_hash(former.person, None)
        waits_until = rules.returns_at(former, table.settings) or table.time
        if former.standing is Standing.SUSPENDED or waits_until > table.time:
            player = replace(player, standing=former.standing, idled_at=former.idled_at)
    target = former.target if former else None  # being forgotten deals no new Target (G1)
    if table.settings.research and not target:
        target = research.new_target(table, person)
    table.players.add(replace(player, target=target))
    _redraw_demand(table)
    for rule, moment in table.house_rules.ready_at(former.person).items() if former else ():
        table.house_rules.set_ready_at(person, rule, moment)
    return former is not None


def go_idle(table: Table, player: Player, standing: Standing) -> None:
    """Idle a player and return their bids (P5), except on frozen items, which are overdue (T1)."""
    since = player.idled_at if player.idle else table.time
    set_standing(table, player.person, standing, since)
    for number in player.market_bids:
        if not (entry := lookups.entry(table, number)).frozen:
            sales.recall(table, entry, player.person)
    opportunity = table.opportunities.current()
    if opportunity and not opportunity.frozen and player.person in opportunity.bids:
        opportunities.return_bid(table, opportunity, player.person)


def set_standing(
    table: Table, person: Person, standing: Standing, since: int | None = None
) -> None:
    table.players.set_standing(person, standing, since)
    _redraw_demand(table)


def _redraw_demand(table: Table) -> None:
    """Redraw the Entries' cards, which say how many active players could research each Bacterium (G2)."""
    if table.settings.research:
        table.cards.mark_open_stale([Holder.ENTRY])


def keyed_hash(table: Table, user_id: int | None) -> str:
    """Return the hash by which a forgotten user is recognised, while the game keeps its key (D7)."""
    return hmac.digest(table.game.secret.encode(), str(user_id).encode(), "sha256").hex()


@atomic()
def preview_discard(table: Table, bacterium: int) -> Preview:
    return preview(table, Deed.DISCARD, discard, bacterium=bacterium)


@atomic()
def forget_me(table: Table) -> str:
    return await_confirm(table, Deed.FORGET, {})
