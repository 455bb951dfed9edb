"""Actions that show a preview first, and happen only when their Confirm button is pressed."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from actions import players
from actions.core import lookups, permissions
from actions.core.action import atomic
from actions.core.table import Table
from actions.firm import dynasty, roster, settings
from actions.market import risks
from actions.schedule import settling
from actions.season import victory
from rules.core import clock
from rules.core.books import FIRM, Account
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.sentences import Sentence, counted
from rules.core.values import read_name
from rules.firm.roster import Row
from rules.house.steps import bacteria_in
from rules.log import Deed, Record
from rules.market.risks import Risk
from rules.players import Person, Player
from storage.core import scratch
from storage.core.confirmations import Pending

LIFETIME_MINUTES = 15

_ON_CONFIRM: dict[Deed, Callable[..., Record]] = {
    Deed.DISCARD: players.discard,
    Deed.FORGET: players.forget,
    Deed.UNDO: settings.undo,
    Deed.STYLE: settings.style,
    Deed.IMPORT: roster.import_roster,
    Deed.START_DYNASTY: dynasty.new_dynasty,
}
_BY_PLAYERS = (Deed.DISCARD, Deed.FORGET)


@dataclass(frozen=True, slots=True)
class Preview:
    token: str
    record: Record  # as it would be written
    after: Mapping[int, Player]  # those whom it changes, as they would be
    notes: Sequence[Sentence] = ()
    risks: Sequence[Risk] = ()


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


Rehearsal, Succession = Preview, DynastyPreview  # their names in the first release


@atomic()
def discard(table: Table, bacterium: int) -> Preview:
    return _preview(table, Deed.DISCARD, bacterium=bacterium)


@atomic(firm=True, on_a_copy=True)
def undo(table: Table, action: int, reason: str) -> Preview:
    scratch.copy_records(table, [action] if lookups.is_storable(action) else [])
    return _preview(table, Deed.UNDO, action=action, reason=reason)


@atomic(firm=True, on_a_copy=True)
def import_roster(
    table: Table,
    rows: Sequence[Row],
    members: Mapping[str, str],
    reason: str,
    current: Mapping[str, Sequence[str]] | None = None,
) -> Preview:
    plain_rows = [{name: getattr(row, name) for name in Row.__match_args__} for row in rows]
    return _preview(
        table, Deed.IMPORT, rows=plain_rows, members=members, reason=reason, current=current
    )


@atomic(firm=True, on_a_copy=True)
def style(table: Table, name: str) -> Preview:
    return _preview(table, Deed.STYLE, name=name)


@atomic()
def forget_me(table: Table) -> str:
    return _await_confirm(table, Deed.FORGET, {})


@atomic(firm=True, on_a_copy=True)
def new_dynasty(table: Table, name: str, winner: int | None = None) -> DynastyPreview:
    name = read_name(name, Sentence("A dynasty's name"))
    return DynastyPreview(
        _await_confirm(
            table, Deed.START_DYNASTY, {"name": name, "winner": winner}, _dynasty_effect(table)
        ),
        table.game,
        name,
        open_entries=table.market.count_open(),
        open_opportunity=table.opportunities.current() is not None,
        overdue=len(settling.overdue(table)),
        suspended=table.players.suspended(),
        winner=None if winner is None else table.player(winner).person,
        won_by=victory.winners(table),
        numbered_rules=[one.name for one in table.house_rules.all() if any(bacteria_in(one.steps))],
    )


@atomic()
def confirm(table: Table, token: str) -> Record:
    pending = table.confirmations.take(token)
    if not pending or table.now > pending.expires_at:
        raise Refusal(
            "That Confirm button has been used, is more than {minutes} minutes old, or was withdrawn by "
            "newer previews, by a new dynasty or by someone's being forgotten.",
            "`/history` shows what was done; run the command again for a new one.",
            minutes=LIFETIME_MINUTES,
        )
    if pending.user_id != table.user_id:
        raise Refusal("Only the person who asked can confirm this.", "Run the command yourself.")
    if pending.deed not in _BY_PLAYERS:
        permissions.check_firm(table.caller, table.game)
    effect = _dynasty_effect(table) if pending.deed is Deed.START_DYNASTY else None
    request = json.loads(pending.request)
    record = _ON_CONFIRM[pending.deed](table, **request["arguments"])
    if request["effect"] and request["effect"] != (effect or _effect(record)):
        raise Refusal(
            "The game has moved on since that preview, so this would no longer do what it showed.",
            "Nothing was changed. Run the command again for a fresh one.",
        )
    table.notes.clear()  # the preview had them
    return record


def _preview(table: Table, deed: Deed, **arguments: Any) -> Preview:
    """Do it and roll it back, so that a preview can never differ from the real thing."""
    trial = Table(table.sql, table.game, table.now, table.chance, table.caller)
    trial.actor = table.actor
    with table.sql.savepoint(keep=False):
        record = _ON_CONFIRM[deed](trial, **arguments)
        after = trial.players.numbered(record.changes.players)
        at_risk = risks.review(trial)
        if winners := victory.at_the_goal(trial, trial.settings, trial.involved):
            trial.notes.append(
                counted(
                    "⚠️ This takes {who} to the goal, which wins the game.",
                    "⚠️ This takes {who} and {more:,} more to the goal, and they share the victory.",
                    len(winners),
                    who=trial.people.numbered(winners[:1])[winners[0]],
                    more=len(winners) - 1,
                )
            )
    token = _await_confirm(table, deed, arguments, _effect(record))
    return Preview(token, record, after, trial.notes, at_risk)


def _await_confirm(table: Table, deed: Deed, arguments: dict[str, Any], effect: str = "") -> str:
    token = table.chance.randbytes(12).hex()
    expires_at = table.now + LIFETIME_MINUTES * clock.MINUTE
    request = json.dumps({"arguments": arguments, "effect": effect})
    table.confirmations.add(Pending(token, table.user_id, deed, expires_at, request))
    return token


def _dynasty_effect(table: Table) -> str:
    """What the preview of a new dynasty warns of."""
    overdue = [timer[:2] for timer in settling.overdue(table)]
    suspended = [person.number for person in table.players.suspended()]
    return json.dumps([overdue, suspended, table.game.paused_at, table.settings.joining])


def _effect(record: Record) -> str:
    """A digest of what a record changes, without the numbers that others may take meanwhile."""

    def who(account: Account) -> object:
        return account == FIRM or (record.people[account.number].user_id, account.dish)

    lines = (
        [
            (resource, amount, who(a), who(b))
            for resource, amount, a, b, _ in record.changes.payments
        ],
        [(new.name if a == FIRM else new, who(a), who(b)) for new, a, b in record.changes.moves],
        [(record.people[player].user_id, *rest) for player, *rest in record.changes.dishes],
        *([record.changes.renames] if record.changes.renames else []),
    )
    if record.deed is Deed.STYLE:
        return json.dumps(record.detail)
    return hashlib.sha256(repr(lines).encode()).hexdigest()
