"""Keeps the name that the books have for a person the one that they go by on Discord."""

from collections.abc import Iterable

from actions.core.table import Table
from rules.core.books import Account, Holder
from rules.core.people import Person
from rules.core.spelling import is_visible
from rules.core.values import one_line
from storage.core import games
from storage.core.connection import Sql
from storage.stores import Stores


def remember(table: Table, user_id: int, name: str) -> Person:
    """The person with this id, added or renamed if need be."""
    known = table.people.find(user_id)
    if known and known.name == _stored(name):
        return known
    person = table.people.upsert(user_id, _stored(name))
    if known:
        redraw_cards_of(table, person)
    return person


def remember_caller(table: Table) -> None:
    assert table.caller, "the bot is not a person"
    table.actor = remember(table, table.user_id, table.caller.name)
    if table.caller.picked:
        remember_new_names(table)


def remember_new_names(table: Table) -> None:
    for user_id, name in renamed(table):
        remember(table, user_id, name)


def renamed(table: Table) -> list[tuple[int, str]]:
    """Only Discord knows, so only an interaction can say. One from a DM has no name to give."""
    caller = table.caller
    if not (caller and caller.interaction_id and caller.name):
        return []
    return [
        (user_id, name)
        for user_id, name in {**dict(caller.picked), caller.user_id: caller.name}.items()
        if (known := table.people.find(user_id)) and known.name != _stored(name)
    ]


def people_among(sql: Sql, server_id: int, user_ids: Iterable[int]) -> dict[int, Person]:
    """Those of these users whom the server's books have a name for."""
    game = games.current(sql, server_id)
    if not game:
        return {}
    people = Stores(sql, game).people
    return {one: person for one in user_ids if one < 2**63 and (person := people.find(one))}


def redraw_cards_of(table: Table, person: Person) -> None:
    player = table.players.find(person.number)
    for number in player.entries if player else ():
        table.cards.mark_stale(Account(Holder.ENTRY, number))
    opportunity = table.opportunities.current()
    if opportunity and person in opportunity.bids:
        table.cards.mark_stale(opportunity.escrow)


def _stored(name: str) -> str:
    name = one_line(name)[:40]
    return name if is_visible(name) else "Unnamed"
