"""A player's own Atomic Actions: coming, going and keeping house."""

import hmac
from dataclasses import replace

from actions import market, opportunities, views
from actions.action import atomic
from actions.table import Table
from rules import players as rules
from rules.books import FIRM
from rules.log import Deed, Record
from rules.players import Notify, Person, Player, Standing
from rules.refusal import Refusal
from storage import erasure, people, players
from storage import market as stored_market
from storage import opportunities as stored_opportunities
from storage.outbox import Topic


@atomic()
def join(table: Table) -> views.Profile:
    if players.find(table.sql, table.game, table.person.number):
        raise Refusal("You have already joined this dynasty. `/profile` shows what you hold.")
    table.check_running()
    forgotten = enrol(table, table.person)
    changes = rules.join(table.person, table.settings, table.genes(), forgotten=forgotten)
    table.announce(Topic.NEWS, FIRM, table.record(Deed.JOIN, changes).number)
    return views.of_player(table, table.me())


@atomic()
def idle(table: Table) -> views.Profile:
    player = table.active_player()
    table.announce(Topic.NEWS, FIRM, table.record(Deed.IDLE).number)
    go_idle(table, player, Standing.SELF_IDLED)
    return views.of_player(table, table.me())


@atomic()
def unidle(table: Table) -> None:
    player = table.me()
    table.check_running()
    rules.check_return(player, table.settings, table.time)
    players.set_standing(table.sql, table.game, player.person, Standing.ACTIVE, None)
    table.announce(Topic.NEWS, FIRM, table.record(Deed.UNIDLE).number)


@atomic()
def notify(table: Table, mode: Notify) -> Notify:
    people.set_notify(table.sql, table.game.server_id, table.me().person.number, mode)
    return mode


def discard(table: Table, bacterium: int) -> Record:
    return table.record(Deed.DISCARD, rules.discard(table.active_player(), bacterium))


def forget(table: Table) -> Record:
    """D7. It works in a Hiatus, and for someone who never joined: a reason may name them."""
    record = table.record(Deed.FORGET)
    if player := players.find(table.sql, table.game, table.person.number):
        # Forgetting starts no wait of its own: they may join again at once.
        go_idle(table, player, player.standing if player.idle else Standing.FIRM_IDLED)
        players.set_forgotten_hash(table.sql, table.game, player.person, _hash(table, table.person))
        if entry := stored_market.selling(table.sql, table.game, player.person):
            table.touch_card(entry.escrow)
    erasure.erase_person(table.sql, table.game.server_id, table.user_id)
    return record


def enrol(table: Table, person: Person) -> bool:
    """Seat a player with nothing. True if they were forgotten in this dynasty (D7)."""
    player = Player(person)
    former = players.forgotten(table.sql, table.game, _hash(table, person))
    if former:
        players.set_forgotten_hash(table.sql, table.game, former.person, None)
        waits_until = rules.returns_at(former, table.settings) or table.time
        if former.standing is Standing.SUSPENDED or waits_until > table.time:
            player = replace(player, standing=former.standing, idled_at=former.idled_at)
    players.add(table.sql, table.game, player)
    return former is not None


def go_idle(table: Table, player: Player, standing: Standing) -> None:
    """P5. A frozen item is past its deadline, so a bid on it stays (T1)."""
    since = player.idled_at if player.idle else table.time
    players.set_standing(table.sql, table.game, player.person, standing, since)
    for number in player.market_bids:
        if not (entry := table.entry(number)).frozen:
            market.recall(table, entry, player.person)
    opportunity = stored_opportunities.current(table.sql, table.game)
    if opportunity and not opportunity.frozen and player.person in opportunity.bids:
        opportunities.return_bid(table, opportunity, player.person)


def _hash(table: Table, person: Person) -> str:
    return hmac.digest(table.game.secret.encode(), str(person.user_id).encode(), "sha256").hex()
