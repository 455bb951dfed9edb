"""Actions that show a preview first, and happen only when their Confirm button is pressed."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from actions import dynasty, firm, players, roster
from actions.action import atomic
from actions.table import Table
from rules import clock
from rules.books import FIRM, Account
from rules.game import Game
from rules.log import Deed, Record
from rules.players import Player
from rules.refusal import Refusal
from rules.roster import Row
from rules.values import read_name
from storage import confirmations, log, market, opportunities
from storage.confirmations import Pending

LIFETIME_MINUTES = 15

_ON_CONFIRM: dict[Deed, Callable[..., Record]] = {
    Deed.DISCARD: players.discard,
    Deed.FORGET: players.forget,
    Deed.UNDO: firm.undo,
    Deed.IMPORT: roster.import_roster,
    Deed.START_DYNASTY: dynasty.new_dynasty,
}
_BY_PLAYERS = (Deed.DISCARD, Deed.FORGET)


@dataclass(frozen=True, slots=True)
class Rehearsal:
    token: str
    record: Record  # as it would be written
    after: Mapping[int, Player]  # those whom it changes, as they would be


@dataclass(frozen=True, slots=True)
class Succession:
    token: str
    game: Game
    name: str
    open_entries: int
    open_opportunity: bool


@atomic()
def discard(table: Table, bacterium: int) -> Rehearsal:
    return _rehearse(table, Deed.DISCARD, bacterium=bacterium)


@atomic(firm=True)
def undo(table: Table, action: int, reason: str) -> Rehearsal:
    return _rehearse(table, Deed.UNDO, action=action, reason=reason)


@atomic(firm=True)
def import_roster(
    table: Table, rows: Sequence[Row], members: Mapping[str, str], reason: str
) -> Rehearsal:
    plain_rows = [asdict(row) for row in rows]
    return _rehearse(table, Deed.IMPORT, rows=plain_rows, members=members, reason=reason)


@atomic()
def forget_me(table: Table) -> str:
    return _await_confirm(table, Deed.FORGET, {})


@atomic(firm=True)
def new_dynasty(table: Table, name: str) -> Succession:
    name = read_name(name, "A dynasty's name")
    return Succession(
        _await_confirm(table, Deed.START_DYNASTY, {"name": name}),
        table.game,
        name,
        market.count_open(table.sql, table.game),
        opportunities.current(table.sql, table.game) is not None,
    )


@atomic()
def confirm(table: Table, token: str) -> Record:
    pending = confirmations.take(table.sql, table.game, token)
    if not pending or table.now > pending.expires_at:
        raise Refusal(
            "That Confirm button has been used, is more than {minutes} minutes old, or was withdrawn by "
            "a new dynasty or by someone's being forgotten. "
            "`/history` shows what was done; run the command again for a new one.",
            minutes=LIFETIME_MINUTES,
        )
    if pending.user_id != table.user_id:
        raise Refusal("Only the person who asked can confirm this. Run the command yourself.")
    if pending.deed not in _BY_PLAYERS:
        table.check_firm()
    record = _ON_CONFIRM[pending.deed](table, **pending.request["arguments"])
    previewed = pending.request["effect"]
    if previewed and previewed != _effect(log.get(table.sql, table.game, record.number)):
        raise Refusal(
            "The game has moved on since that preview, so this would no longer do what it showed. "
            "Nothing was changed. Run the command again for a fresh one."
        )
    return record


def _rehearse(table: Table, deed: Deed, **arguments: Any) -> Rehearsal:
    """Do it and roll it back, so that a preview can never differ from the real thing."""
    stage = Table(table.sql, table.game, table.now, table.chance, table.caller)
    with table.sql.savepoint(keep=False):
        stage.meet_caller()
        record = log.get(table.sql, table.game, _ON_CONFIRM[deed](stage, **arguments).number)
        after = {number: stage.holdings(record.people[number]) for number in record.changes.players}
    return Rehearsal(_await_confirm(table, deed, arguments, _effect(record)), record, after)


def _await_confirm(table: Table, deed: Deed, arguments: dict[str, Any], effect: str = "") -> str:
    token = table.chance.randbytes(12).hex()
    request = {"arguments": arguments, "effect": effect}
    expires_at = table.now + LIFETIME_MINUTES * clock.MINUTE
    confirmations.add(
        table.sql, table.game, token, Pending(table.user_id, deed, request, expires_at)
    )
    return token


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
    )
    return hashlib.sha256(repr(lines).encode()).hexdigest()
