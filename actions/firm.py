"""The Firm's Atomic Actions on the game, its settings and its players. Each is announced (P7)."""

import itertools
from dataclasses import replace
from typing import Any

from actions import settling, timing
from actions.action import Action, atomic
from actions.players import go_idle
from actions.table import Table, is_storable, missing
from rules import firm as rules
from rules import settings as setting_rules
from rules.books import FIRM, Changes
from rules.log import UNDOABLE, Deed, Record
from rules.players import Person, Player, Standing
from rules.refusal import Refusal
from rules.undo import reverse
from rules.values import read_bacterium_name, read_label, read_reason
from storage import games, log, opportunities, players
from storage.outbox import Topic


def set_up(channel_id: int, role_id: int | None = None, *, no_role: bool = False) -> Action[Record]:
    """Start the game, or move it. The Firm role stays unless it is changed or dropped."""
    return replace(_set_up(channel_id, role_id, no_role), founds_in=channel_id)


@atomic(firm=True)
def _set_up(table: Table, channel_id: int, role_id: int | None, no_role: bool) -> Record:
    if role_id and no_role:
        raise Refusal("You gave both a role and `no_role`. Give one of them.")
    role_id = None if no_role else role_id or table.game.firm_role_id
    games.place(table.sql, table.game.server_id, channel_id, role_id)
    table.touch_open_cards()  # a card that finds itself in the old channel is posted anew
    first = not log.last_number(table.sql, table.game)
    return decree(table, Deed.SETUP, None, channel=channel_id, role=role_id, first=first)


@atomic(firm=True)
def set_setting(table: Table, name: str, value: str, reason: str | None = None) -> Record:
    name = setting_rules.setting_name(name)
    in_use = players.resources_held(table.sql, table.game)
    opportunity = opportunities.current(table.sql, table.game)
    if opportunity:
        in_use |= opportunity.rewards.keys()
        table.touch_card(opportunity.escrow)  # it shows what the Purchaser would pay
    old = getattr(table.settings, name)
    table.save_game(settings=setting_rules.change(table.settings, name, value, in_use))
    new = getattr(table.settings, name)
    if new != old:
        timing.follow_setting(table, name)
    reason = reason if reason and reason.strip() else None
    record = decree(table, Deed.SET, reason, name=name, old=old, new=new)
    if name == "auto_settle" and new and not old:
        settling.settle_ready(table)  # at once: a timer for now would slip if the clock went back
    return record


@atomic(firm=True)
def grant(
    table: Table, resource: str, amount: int, reason: str, user_id: int | None = None
) -> Record:
    resource = table.settings.resource(resource)
    chosen, subject = _chosen(table, user_id)
    changes = rules.grant(chosen, resource, amount)
    return decree(table, Deed.GRANT, reason, changes, subject, resource=resource, amount=amount)


@atomic(firm=True)
def add_bacterium(
    table: Table, reason: str, user_id: int | None = None, name: str | None = None
) -> Record:
    names = table.genes() if name is None else itertools.repeat(read_bacterium_name(name))
    chosen, subject = _chosen(table, user_id)
    changes = rules.add_bacterium(chosen, names, table.settings)
    return decree(table, Deed.ADD_BACTERIUM, reason, changes, subject)


@atomic(firm=True)
def remove_bacterium(table: Table, bacterium: int, reason: str) -> Record:
    owner = players.holder_of(table.sql, table.game, bacterium) if is_storable(bacterium) else None
    changes = rules.remove_bacterium(owner, bacterium)
    return decree(table, Deed.REMOVE_BACTERIUM, reason, changes, owner.person if owner else None)


@atomic(firm=True)
def add_dish(table: Table, label: str, reason: str, user_id: int | None = None) -> Record:
    chosen, subject = _chosen(table, user_id)
    return decree(table, Deed.ADD_DISH, reason, rules.add_dish(chosen, read_label(label)), subject)


@atomic(firm=True)
def remove_dish(table: Table, user_id: int, label: str, reason: str) -> Record:
    player = table.player(user_id)
    changes = rules.remove_dish(player, read_label(label))
    return decree(table, Deed.REMOVE_DISH, reason, changes, player.person)


@atomic(firm=True)
def idle_player(table: Table, user_id: int, reason: str, suspend: bool = False) -> Record:
    player = table.player(user_id)
    if player.standing is Standing.SUSPENDED or (player.idle and not suspend):
        raise Refusal(
            "{player} is idle already. `suspend` keeps them so, "
            "and `/firm unidle` brings them back.",
            player=player.person,
        )
    record = decree(
        table, Deed.SUSPEND if suspend else Deed.FIRM_IDLE, reason, subject=player.person
    )
    go_idle(table, player, Standing.SUSPENDED if suspend else Standing.FIRM_IDLED)
    return record


@atomic(firm=True)
def unidle_player(table: Table, user_id: int, reason: str) -> Record:
    player = table.player(user_id)
    if not player.idle:
        raise Refusal("{player} is not idle, so there is nothing to do.", player=player.person)
    players.set_standing(table.sql, table.game, player.person, Standing.ACTIVE, None)
    return decree(table, Deed.FIRM_UNIDLE, reason, subject=player.person)


def undo(table: Table, action: int, reason: str) -> Record:
    """D5."""
    last = log.last_number(table.sql, table.game)
    if not 1 <= action <= last:
        raise missing("action", action, last, "/history")
    done = log.get(table.sql, table.game, action)
    if done.deed not in UNDOABLE:
        raise Refusal(
            "Action #{action} is not one of the Firm's grants or changes to Bacteria or dishes, "
            "and only those can be undone. Draws never are. `/firm grant` can make amends.",
            action=action,
        )
    if not done.changes:
        raise Refusal(
            "That import only enrolled members, and they stay. `/firm idle` sets one aside."
        )
    if earlier := log.undone_by(table.sql, table.game, action):
        raise Refusal(
            "Action #{action} was undone by action #{earlier}, and that happens once. "
            "`/history` shows both.",
            action=action,
            earlier=earlier,
        )
    affected = {number: table.holdings(done.people[number]) for number in done.changes.players}
    staying = len(done.detail.get("enrolled", ()))
    changes = reverse(done.changes, affected, table.settings)
    return decree(table, Deed.UNDO, reason, changes, done.subject, undoes=action, staying=staying)


def decree(
    table: Table,
    deed: Deed,
    reason: str | None,
    changes: Changes | None = None,
    subject: Person | None = None,
    **detail: Any,
) -> Record:
    """Record something done as the Firm, and announce it with its reason."""
    changes = changes or Changes()
    if changes and not subject:
        detail["players"] = len(changes.players)
    reason = None if reason is None else read_reason(reason)
    record = table.record(deed, changes, subject=subject, reason=reason, **detail)
    table.announce(Topic.FIRM, FIRM, record.number)
    return record


def _chosen(table: Table, user_id: int | None) -> tuple[list[Player], Person | None]:
    """One player, or else every active one."""
    if user_id is not None:
        player = table.player(user_id)
        return [player], player.person
    active = [player for player in players.everyone(table.sql, table.game) if not player.idle]
    if not active:
        raise Refusal("There is no active player yet. Name one, or wait for a `/join`.")
    return active, None
